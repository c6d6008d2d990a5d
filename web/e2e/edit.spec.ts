import { expect } from "@playwright/test";
import { button, clickDrawn, downloaded, editing, field, panel, pick, press, save, test } from "./fixtures";
import { mutate } from "./server";

editing("an empty store says how to import, and records are added, edited and deleted", async ({ page }) => {
  await page.goto("/");
  await expect(panel(page, "Import your data")).toContainText("interlock import");
  const records = [
    ["Companies", "company", "Name"],
    ["Ministers", "minister", "Name"],
    ["Stories", "story", "Title"],
    ["People", "person", "Name"],
  ] as const;
  for (const [section, type, name] of records) {
    await page.getByRole("navigation", { name: "Sections" }).getByText(section).click();
    await press(page, `Add a ${type}`);
    await save(page, { Key: "../a b", [name]: `Zorvex ${type}` });
    await expect(page.locator("h1")).toHaveText(`Zorvex ${type}`);
  }
  await press(page, "Add a job");
  await pick(page, "Company", "Zorvex company");
  await save(page, { Title: "Clerk", Start: "2019" });
  await press(page, "Edit job");
  await field(page, "End").fill("2001");
  await press(page, "Save");
  await expect(page.getByRole("alert").first()).toHaveText("The job ends (2001) before it starts (2019).");
  await save(page, { End: "2021" });
  await expect(panel(page, "Career")).toContainText("Clerk2019–2021");
  await press(page, "Edit job");
  await field(page, "Title").fill("Head clerk");
  await press(page, "Delete");
  await press(page, "Keep");
  await expect(field(page, "Title")).toHaveValue("Head clerk");
  await page.keyboard.press("Escape");
  await press(page, "Discard");
  await expect(button(page, "Edit job")).toBeFocused();
  await press(page, "Edit job");
  await press(page, "Delete");
  await press(page, "Delete for good");
  await expect(panel(page, "Career")).toContainText("No job is on record");
  await press(page, "Edit");
  await press(page, "Delete");
  await press(page, "Delete for good");
  await expect(panel(page, "The graph now")).toContainText(/0\s*people/);
});

editing("users' text stays text, and two jobs at one company are two links", async ({ page, server }) => {
  const name = '<img src=x onerror="alert(1)">';
  await mutate(
    server,
    `mutation ($name: String) {
        upsertCompanies(inputs: [{ key: "c", name: "Zorvex Mills" }]) { id }
        upsertPeople(inputs: [{ key: "p", name: $name }]) { id }
        upsertEmployments(inputs: [
          { key: "a", person: "p", company: "c", title: "=1+1", start: "2001", end: "2003" }
          { key: "b", person: "p", company: "c", title: "Chair", start: "2010" }
        ]) { key }
        upsertStories(inputs: [{ key: "s", title: $name }]) { id }
      }`,
    { name },
  );
  await page.goto("/person?key=p");
  await expect(page.locator("h1")).toHaveText(name);
  for (const [job, label] of [
    ["job a", "=1+1, 2001–2003"],
    ["job b", "Chair, from 2010"],
  ] as const) {
    await clickDrawn(page, job);
    await expect(page.locator(".selection")).toContainText(label);
  }
  expect(await downloaded(page, button(panel(page, "Career"), "CSV"))).toContain(`"'=1+1"`);

  await page.goto("/story?key=s");
  await press(page, "Edit");
  await save(page, { Text: "🎉🎉 <b>Today</b> Zorvex Mills grew.", Address: "javascript:alert(1)" });
  await expect(page.locator(".prose mark")).toHaveText("Zorvex Mills");
  await expect(page.locator("article")).toContainText("Source: javascript:alert(1)");
  await expect(page.locator("main img, main b, a[href^=javascript]")).toHaveCount(0);
});

test("a long form keeps its buttons and its error in view on a phone", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await page.goto("/companies");
  await press(page, "Add a company");
  await expect(button(page, "Save")).toBeInViewport();
  await field(page, "Key").fill("northwind");
  await field(page, "Name").fill("Another");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert").filter({ hasText: "already has this key" })).toBeInViewport();
});

editing("a path names each stake and post for what it is", async ({ page, server }) => {
  await mutate(
    server,
    `mutation {
        upsertCompanies(inputs: [{key: "trade", name: "Ministry of Trade"}, {key: "acme", name: "Kestwick Freight"}]) { key }
        upsertPeople(inputs: [{key: "ilka", name: "Ilka Varnhagen"}]) { key }
        upsertMinisters(inputs: [{key: "m", name: "I. Varnhagen", person: "ilka"}]) { key }
        upsertOwnerships(inputs: [{owner: "Person:ilka", company: "acme", share: 30, start: "2010", end: "2014"}]) { key }
        upsertPosts(inputs: [{minister: "m", title: "Minister for Trade", organisation: "trade", start: "2015"}]) { key }
      }`,
  );
  await page.goto("/path?from=Company:acme&to=Company:trade");
  await expect(page.getByRole("article").getByRole("listitem")).toContainText([
    "Ilka Varnhagen — 30% stake, 2010–2014 — Kestwick Freight",
    "is the same person as",
    "Minister for Trade, from 2015",
  ]);
});
