import { expect, type Page } from "@playwright/test";
import { accessible, button, downloaded, editing, panel, pick, press, search, test } from "./fixtures";
import { mutate } from "./server";

const withFilter = (filter: object) => `/companies?${new URLSearchParams({ filter: JSON.stringify(filter) })}`;
const filterOf = (page: Page) => JSON.parse(new URL(page.url()).searchParams.get("filter") ?? "null");
const chips = (page: Page) => page.getByRole("group", { name: "Filters" }).getByRole("button");

test("clearing the date of the news leaves no filter behind", async ({ page }) => {
  await page.goto(withFilter({ mentionedIn: { since: "2020-01-01" } }));
  await expect(chips(page)).toHaveText(["In the news since 1 Jan 2020 ×"]);
  await page.getByLabel("In the news since", { exact: true }).fill("");
  await press(page, "Apply");
  await expect(chips(page)).toHaveCount(0);
  expect(filterOf(page)).toEqual({});
  await expect(button(page, "Apply")).toBeFocused();
});

test("a typed range goes along with a tick, and no number is rounded", async ({ page }) => {
  await page.goto(withFilter({ revenue: { min: 1234567 } }));
  await page.getByLabel("Staff min").fill("100");
  await page.getByLabel("Staff max").fill("5");
  const tick = page.getByRole("group", { name: "Industry" }).getByRole("checkbox").first();
  await tick.click();
  await expect(page.getByLabel("Staff max")).toHaveJSProperty("validationMessage", "The maximum is below the minimum.");
  await page.getByLabel("Staff max").fill("");
  await tick.click();
  await expect(chips(page)).toHaveText([/^Industry/, "Staff 100 or more ×", "Revenue $1,234,567 or more ×"]);
  expect(filterOf(page)).toMatchObject({ headcount: { min: 100 }, revenue: { min: 1234567 } });
  await accessible(page);
});

test("every part of a filter is shown, with names for keys", async ({ page }) => {
  const job = { status: ["FORMER"], asOf: "2015", company: { keys: ["lanternfish"] } };
  await page.goto(withFilter({ job, mentionedIn: { text: "chief", mentions: ["Person:dana"] } }));
  await expect(chips(page)).toHaveText([
    "Job ended, in 2015, at a company (named Lanternfish Energy) ×",
    "Story says chief ×",
    "In the news with Dana Quillfeather ×",
  ]);
});

editing("a rare industry can be found, and an empty result names the filter to blame", async ({ page, server }) => {
  const common = ["A", "B", "C", "D", "E", "F", "G"].map((letter) => `Trade ${letter}`);
  await mutate(server, "mutation ($inputs: [CompanyInput!]!) { upsertCompanies(inputs: $inputs) { id } }", {
    inputs: [
      { key: "a", name: "Ardwick", industries: common, headcount: 900 },
      { key: "b", name: "Brenlow", industries: common, headcount: 900 },
      { key: "z", name: "Zorvex", industries: ["Zeppelin Repair"], headcount: 3 },
    ],
  });
  await page.goto(withFilter({ headcount: { min: 100 } }));
  await page.getByLabel("Find industries").fill("zepp");
  await page.getByRole("checkbox", { name: "Zeppelin Repair" }).click();
  await page.getByLabel("Find industries").fill("");
  await expect(page.getByRole("checkbox", { name: "Zeppelin Repair" })).toBeChecked();
  await expect(button(page, "2 without the “Industry” filter")).toBeVisible();
  await press(page, "1 without the “Staff” filter");
  await expect(panel(page, "Companies").locator("td[data-label=Company]")).toHaveText(["Zorvex"]);
});

test("an ad ID in any shape is looked up or called invalid, and goes nowhere else", async ({ page }) => {
  const seen: string[] = [];
  page.on("request", (request) => request.postData()?.includes("query AdId") || seen.push(request.postData() ?? ""));
  page.on("framenavigated", (frame) => seen.push(frame.url()));
  const invalid = "not one valid ad ID";
  await page.goto("/");
  for (const [text, answer] of [
    ["5f0c2a9e 7b1d 4c3e 9a64 d2e8f1b07c35", "Robin Ashgrell"],
    ["5f0c2a9e-7b1d-4c3e-9a64-d2e8f1bO7c35", invalid],
    ["ad id: {5F0C2A9E_7B1D_4C3E_9A64_D2E8F1B07C35}", "Robin Ashgrell"],
    ["5f0c2a9e7b1d4c3e9a64d2e8f1b07c3", invalid],
    ["5f0c 2a9e 7b1d 4c3e 9a64 d2e8 f1b0 7c35", "Robin Ashgrell"],
    ["5f0c2a9e-7b1d-4c3e-9a64-d2e8f1b07c355", invalid],
  ] as const) {
    await search(page, text);
    await expect(page.locator("main"), text).toContainText(answer);
    seen.push(await page.title());
  }
  const mistyped = "5f0c2a9e 7b1d 4c3e 9a64 d2e8f1b07c3x";
  await page.goto("/people");
  await page.getByRole("combobox", { name: "Company" }).fill(mistyped);
  await page.getByLabel("Name", { exact: true }).fill(mistyped);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert").filter({ hasText: "looks like an ad ID" })).toBeVisible();
  await page.goto("/companies");
  await page.getByLabel("Find industries").fill(mistyped);
  await page.getByLabel("Name", { exact: true }).fill(mistyped);
  await page.keyboard.press("Enter");
  await search(page, "companies with revenue between 1,000,000,000 and 5,000,000,000");
  await expect(chips(page)).toHaveText(["Revenue $1,000,000,000 to $5,000,000,000 ×"]);
  expect(seen.filter((text) => /5f0c/i.test(text))).toEqual([]);
});

test("a question with an e-mail address enters no address", async ({ page }) => {
  await page.goto("/");
  await search(page, "pat@example.com");
  await expect(panel(page, "Companies")).toContainText("Lanternfish");
  await page.getByLabel("Staff max").fill("1000");
  await press(page, "Apply");
  await expect(panel(page, "Companies").locator("td[data-label=Company]")).toHaveText(["Northwind Logistics"]);
  await expect(page).toHaveURL("/search");
  await expect(page).toHaveTitle("Search · Interlock");
  await expect(page.locator("a[href*='example.com']")).toHaveCount(0);
});

editing(
  "people are found by one job's title, seniority and company, which their rows show",
  async ({ page, server }) => {
    await mutate(
      server,
      `mutation {
      upsertCompanies(inputs: [{ key: "a", name: "Ardwick", domain: "ardwick.example" }, { key: "b", name: "Brenlow" }]) { id }
      upsertPeople(inputs: [{ key: "ada", name: "Ada Zorvex" }, { key: "bo", name: "Bo Quill" }]) { id }
      upsertEmployments(inputs: [
        { person: "ada", company: "a", title: "Chief Technology Officer", start: "2010", end: "2014" }
        { person: "ada", company: "b", title: "Adviser", start: "2015", current: true }
        { person: "bo", company: "b", title: "VP of Sales", start: "2016", current: true }
      ]) { key }
    }`,
    );
    const rows = panel(page, "People").locator("tbody tr");
    await page.goto("/people");
    await page.getByLabel("Seniority").selectOption("Vice president");
    await expect(rows).toHaveText([/Bo Quill.*VP of Sales at Brenlow 2016–now$/]);
    await page.getByLabel("Title").fill("CTO");
    await page.keyboard.press("Enter");
    await press(page, "1 without the seniority filter");
    await page.reload();
    await expect(rows).toHaveText(["Ada ZorvexChief Technology Officer at Ardwick 2010–2014"]);
    expect(await downloaded(page, button(page, "CSV"))).toContain(
      "Ada Zorvex,ada,Chief Technology Officer,Ardwick,ardwick.example,2010,2014,false,1,",
    );
    await accessible(page);
    await pick(page, "Company", "Brenlow");
    await expect(button(page, "2 without the title filter")).toBeVisible();
  },
);

test("a question about people or look-alikes says how it was understood", async ({ page }) => {
  await page.goto("/search?q=who+is+the+CTO+of+Harbourlight+Retail");
  await expect(page.getByText("Understood as")).toContainText(/CTO.*Harbourlight Retail/);
  await expect(page.getByRole("row", { name: /Sam Okonvale/ })).toContainText(
    "Chief Technology Officer at Harbourlight",
  );
  await search(page, "companies like Northwind Logistics with over 9000000 employees");
  await expect(page.getByText("Understood as")).toContainText("Like Northwind Logistics: staff 9,000,001 or more");
  await expect(panel(page, "Most alike")).toContainText("none fits the rest of the question");
});

test("a phone number enters no address, and an amount does", async ({ page }) => {
  await page.goto("/");
  for (const number of ["+1 202 555 0192", "(202) 555-0192", "020 7946 0192"]) {
    await search(page, number);
    await expect(page.locator("h1")).toHaveText(number);
    expect(page.url() + (await page.title())).not.toContain("0192");
  }
  await search(page, "revenue above 1 000 000 000 in 2010 2015");
  await expect(page).toHaveURL(/q=revenue/);
});

test("typing over a pick is one step in the history", async ({ page }) => {
  await page.goto("/path?from=Company:northwind&to=Company:harbourlight");
  const from = page.getByRole("combobox", { name: "From" });
  await expect(from).toHaveValue("Northwind Logistics");
  await from.clear();
  await from.pressSequentially("Southquay");
  await from.press("Enter");
  await expect(page).toHaveURL(/southquay/);
  await page.goBack();
  await page.goBack();
  await expect(from).toHaveValue("Northwind Logistics");
});
