import { expect, type Page, type Route } from "@playwright/test";
import { accessible, button, editing, failing, field, intercept, panel, press, save } from "./fixtures";
import { mutate } from "./server";

const seed = `mutation {
  upsertCompanies(inputs: [{ key: "c", name: "Zorvex Mills", industries: ["Flour", "Bread"] }]) { id }
  upsertPeople(inputs: [{ key: "p", name: "Ada Zorvex" }]) { id }
  upsertEmployments(inputs: [{ key: "j", person: "p", company: "c", title: "Clerk" }]) { key }
  upsertStories(inputs: [{ key: "s", title: "A ruling", body: "The first text." }]) { id }
}`;

async function edit(page: Page, address: string, values: Record<string, string>, opener = "Edit") {
  await page.goto(address);
  await press(page, opener);
  for (const [name, value] of Object.entries(values)) await field(page, name).fill(value);
}

editing("two editors' texts are both shown, until one is chosen", async ({ page, server }) => {
  await mutate(server, seed);
  await edit(page, "/story?key=s", { Text: "My text." });
  await mutate(
    server,
    `mutation { upsertStories(inputs: [{ key: "s", body: "Their text.", title: "Their title" }]) { id } }`,
  );
  await press(page, "Save");
  const clash = page.getByRole("group", { name: "Conflict in Text" });
  await expect(clash).toContainText("Their text.");
  await expect(clash).toBeFocused();
  await expect(field(page, "Text")).toHaveValue("My text.");
  await accessible(page);
  await press(page, "Save");
  await expect(clash).toBeFocused();
  expect(await mutate(server, `{ story(key: "s") { body } }`)).toEqual({ story: { body: "Their text." } });
  await field(page, "Text").fill("Their text. My text.");
  await press(clash, "Keep mine");
  await save(page, {});
  await expect(page.locator(".prose")).toHaveText("Their text. My text.");
  await expect(page.locator("h1")).toHaveText("Their title");
});

editing("two editors' changes to one list are both kept", async ({ page, server }) => {
  await mutate(server, seed);
  await edit(page, "/company?key=c", { Industries: "Flour\nPasta" });
  await mutate(
    server,
    `mutation { upsertCompanies(inputs: [{ key: "c", industries: ["Flour", "Bread", "Cakes"] }]) { id } }`,
  );
  await save(page, {});
  const { company } = await mutate(server, `{ company(key: "c") { industries { name } } }`);
  expect(company.industries).toEqual([{ name: "Cakes" }, { name: "Flour" }, { name: "Pasta" }]);
});

editing("a story or a job that was deleted meanwhile stays deleted", async ({ page, server }) => {
  await mutate(server, seed);
  page.on("dialog", (question) => question.accept());
  for (const [noun, address, opener, deletion] of [
    ["job", "/person?key=p", "Edit job", `deleteEmployments(keys: ["j"])`],
    ["story", "/story?key=s", "Edit", `deleteNodes(ids: ["Story:s"])`],
  ] as const) {
    await edit(page, address, { Title: "Mine" }, opener);
    await mutate(server, `mutation { ${deletion} }`);
    await press(page, "Save");
    await expect(page.getByRole("alert")).toContainText(`This ${noun} has been deleted meanwhile`);
    await expect(field(page, "Title")).toHaveValue("Mine");
    await press(page, "Cancel");
    await press(page, "Discard");
  }
  expect(await mutate(server, `{ status { stories employments } }`)).toEqual({
    status: { stories: 0, employments: 0 },
  });
});

editing("Escape asks, and a reload keeps the draft and still sees a conflict", async ({ page, server }) => {
  await mutate(server, seed);
  await edit(page, "/story?key=s", {});
  await expect(field(page, "Title")).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(button(page, "Edit")).toBeFocused();

  await press(page, "Edit");
  await field(page, "Text").fill("My text.");
  for (let i = 0; i < 5; i++) await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog", { name: "Discard your changes?" })).toBeVisible();
  await press(page, "Keep editing");
  await expect(field(page, "Text")).toHaveValue("My text.");

  await mutate(server, `mutation { upsertStories(inputs: [{ key: "s", body: "Their text." }]) { id } }`);
  const asked = page.waitForEvent("dialog").then(async (question) => (await question.accept(), question.type()));
  await page.reload();
  expect(await asked).toBe("beforeunload");
  await expect(field(page, "Text")).toHaveValue("My text.");
  await press(page, "Use theirs");
  await expect(field(page, "Text")).toHaveValue("Their text.");
  await save(page, {});
  await page.reload();
  await expect(button(page, "Edit")).toBeVisible();
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

editing("a stalled save shows progress, and then that it was made", async ({ page, server }) => {
  await page.clock.install();
  await edit(
    page,
    "/companies",
    { Key: "c", Name: "Zorvex Mills", Domain: "https://www.zorvex.example/" },
    "Add a company",
  );
  let answered = false;
  await intercept(page, "SaveCompany", (route) =>
    answered ? route.continue() : route.fetch().then(() => (answered = true)),
  );
  await press(page, "Save");
  await expect(button(page, "Saving…")).toBeVisible();
  await expect.poll(() => answered).toBe(true);
  await page.clock.fastForward(3000);
  await expect(page.getByRole("dialog")).toContainText("slow to answer");
  await page.clock.fastForward(7000);
  await expect(page.locator("h1")).toHaveText("Zorvex Mills");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect(await mutate(server, `{ status { companies } }`)).toEqual({ status: { companies: 1 } });
});

editing("a save whose answer was lost can be sent again, changed or not", async ({ page, server }) => {
  await mutate(server, seed);
  async function loseAnswer(operation: string) {
    const mend = await intercept(page, operation, (route) => route.fetch().then(() => route.abort()));
    await press(page, "Save");
    await expect(page.getByRole("alert")).toContainText("It is not known whether this was saved");
    await mend();
  }
  await edit(page, "/people", { Key: "q", Name: "Bo Zorvex" }, "Add a person");
  await loseAnswer("SavePerson");
  await save(page, { Skills: "Weaving" });
  await expect(panel(page, "Facts")).toContainText("Weaving");

  await press(page, "Add a job");
  await field(page, "Company").fill("Zorvex Mills");
  await field(page, "Title").fill("Weaver");
  await loseAnswer("SaveJob");
  await save(page, {});
  await expect(panel(page, "Career").getByText("Weaver")).toHaveCount(1);
});

editing("a save that never arrived does not pass for someone else's record", async ({ page, server }) => {
  await mutate(server, seed);
  async function loseRequest(operation: string) {
    const mend = await failing(page, operation);
    await press(page, "Save");
    await expect(page.getByRole("alert")).toContainText("It is not known whether this was saved");
    await mend();
  }
  await edit(page, "/stories", { Key: "t", Title: "Results", Text: "My text." }, "Add a story");
  await loseRequest("SaveStory");
  await mutate(
    server,
    `mutation { upsertStories(inputs: [{ key: "t", title: "Results", body: "Their text." }]) { id } }`,
  );
  await press(page, "Save");
  await expect(page.getByRole("group", { name: "Conflict in Text" })).toContainText("Their text.");
  await press(page, "Cancel");
  await press(page, "Discard");

  // The picker finds its company only after the first save.
  const held: Route[] = [];
  let holding = true;
  await intercept(page, "Search", (route) => (holding ? held.push(route) : route.continue()));
  await edit(page, "/person?key=p", { Company: "Zorvex Mills", Title: "Clerk", End: "2015" }, "Add a job");
  await expect.poll(() => held.length).toBeGreaterThan(0);
  holding = false;
  await loseRequest("SaveJob");
  await Promise.allSettled(held.map((route) => route.continue()));
  await expect(page.getByRole("dialog")).toContainText("key c");
  await press(page, "Save");
  await expect(page.getByRole("alert")).toContainText("One like it is on record already");
  await save(page, { Start: "2014" });
  await expect(panel(page, "Career")).toContainText("2014–2015");
});

editing("a record that was changed or merged meanwhile is not deleted", async ({ page, server }) => {
  await mutate(server, seed);
  for (const [meanwhile, said] of [
    [`upsertCompanies(inputs: [{ key: "c", city: "Oslo" }, { key: "k", name: "Kestwick" }]) { id }`, "has changed it"],
    [`mergeEntities(keep: "Company:k", others: ["Company:c"]) { id }`, "merged into Kestwick"],
  ] as const) {
    await edit(page, "/company?key=c", {});
    await press(page, "Delete");
    await mutate(server, `mutation { ${meanwhile} }`);
    await press(page, "Delete for good");
    await expect(page.getByRole("alert")).toContainText(said);
  }
  expect(await mutate(server, `{ status { companies } }`)).toEqual({ status: { companies: 1 } });
});
