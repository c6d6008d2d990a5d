import { expect } from "@playwright/test";
import { accessible, button, editing, field, panel, pick, press, save } from "./fixtures";
import { mutate } from "./server";

const seed = `mutation {
  upsertCompanies(inputs: [
    { key: "mills", name: "Zorvex Mills", products: ["Widgte", "Bolt"] }
    { key: "freight", name: "Kestwick Freight" }
    { key: "oslo", name: "Varnhagen Bank", city: "Oslo" }
    { key: "bern", name: "Varnhagen Bank", city: "Bern" }
    { key: "bern-2", name: "Varnhagen Bank", city: "Bern" }
  ]) { id }
  upsertPeople(inputs: [{ key: "p", name: "Ada Zorvex" }]) { id }
  upsertMinisters(inputs: [{ key: "m", name: "Ilka Thornquist" }]) { id }
  upsertStories(inputs: [{ key: "s", title: "Flour", body: "Profits rose at Zorvex Mills today." }]) { id }
}`;

editing("an old name stays as an alias, unless that is declined", async ({ page, server }) => {
  await mutate(server, seed);
  await page.goto("/company?key=mills");
  await press(page, "Edit");
  await field(page, "Name").fill("Quillon Foods");
  await expect(page.getByLabel("Keep “Zorvex Mills” as an alias")).toBeChecked();
  await save(page, {});
  await expect(page.locator("h1")).toHaveText("Quillon Foods");
  await press(page, "Edit");
  await field(page, "Name").fill("Quillan Foods");
  await page.getByLabel("Keep “Quillon Foods” as an alias").uncheck();
  page.once("dialog", (question) => question.accept());
  await page.reload();
  await expect(page.getByLabel("Keep “Quillon Foods” as an alias")).not.toBeChecked();
  await save(page, {});
  await expect
    .poll(() => mutate(server, `{ status { pendingJobs } company(key: "mills") { aliases stories { totalCount } } }`))
    .toEqual({ status: { pendingJobs: 0 }, company: { aliases: ["Zorvex Mills"], stories: { totalCount: 1 } } });
});

editing("a dropped product becomes a former one only if asked, and can be removed", async ({ page, server }) => {
  await mutate(server, seed);
  const former = async () =>
    (await mutate(server, `{ company(key: "mills") { formerProducts { name } } }`)).company.formerProducts;
  await page.goto("/company?key=mills");
  await press(page, "Edit");
  await field(page, "Products").fill("Widget");
  await page.getByLabel("Keep “Bolt” as a former product").check();
  await save(page, {});
  expect(await former()).toEqual([{ name: "Bolt" }]);
  await press(page, "Edit");
  await save(page, { "Former products": "" });
  expect(await former()).toEqual([]);
});

editing("a form says what is wrong in its own words, beside the field", async ({ page, server }) => {
  await mutate(server, seed);
  await page.goto("/company?key=mills");
  await press(page, "Edit");
  await field(page, "Staff").fill("1.5");
  await field(page, "Revenue in US dollars").fill("1,5");
  await field(page, "Identifiers").fill("320193");
  await press(page, "Save");
  await expect(field(page, "Staff")).toHaveAccessibleDescription("Give a whole number, such as 1,250.");
  await expect(field(page, "Staff")).toBeFocused();
  await expect(field(page, "Revenue in US dollars")).toHaveAccessibleDescription(/in digits/);
  await expect(field(page, "Identifiers")).toHaveAccessibleDescription(/a scheme, a colon and a value/);
  await accessible(page);
  await field(page, "Staff").fill("1,250");
  await field(page, "Revenue in US dollars").fill("$2,500,000.50");
  await field(page, "Identifiers").fill("CIK: 320193\nregister:a:b");
  await field(page, "Country").fill("Atlantis");
  await press(page, "Save");
  await expect(field(page, "Country")).toHaveAccessibleDescription(/Atlantis/);
  await expect(page.getByRole("dialog")).not.toContainText(/inputs?\b/);
  await save(page, { Country: "NO" });
  await expect(panel(page, "Facts")).toContainText("cik: 320193");
  const { company } = await mutate(
    server,
    `{ company(key: "mills") { headcount revenue identifiers { scheme value } } }`,
  );
  expect(company).toEqual({
    headcount: 1250,
    revenue: 2500000.5,
    identifiers: [
      { scheme: "cik", value: "320193" },
      { scheme: "register", value: "a:b" },
    ],
  });
});

editing("a picker uses what it shows", async ({ page, server }) => {
  await mutate(server, seed);
  const company = field(page, "Company");
  const employerAs = async (title: string) =>
    (await mutate(server, `{ employments(filter: { titles: ["${title}"] }) { nodes { company { key } } } }`))
      .employments.nodes;
  await page.goto("/person?key=p");

  await press(page, "Add a job");
  await field(page, "Title").fill("Clerk");
  await pick(page, "Company", "Zorvex Mills");
  await company.fill("Kestwick Freight");
  await save(page, {});
  expect(await employerAs("Clerk")).toEqual([{ company: { key: "freight" } }]);

  await press(page, "Add a job");
  await field(page, "Title").fill("Teller");
  for (const [typed, key, name] of [
    ["kestwick", "Enter", "Kestwick Freight"],
    ["zorvex mills", "Tab", "Zorvex Mills"],
  ] as const) {
    await company.fill(typed);
    await company.press(key);
    await expect(company).toHaveValue(name);
  }
  await company.fill("Kest");
  await company.press("Tab");
  await press(page, "Save");
  await expect(company).toHaveAccessibleDescription("Choose one of the suggestions.");
  await company.fill("Varnhagen Bank");
  await expect(page.getByRole("dialog").getByRole("listbox").getByRole("option")).toHaveText([
    /Bern · key bern$/,
    /Bern · key bern-2$/,
    /Oslo$/,
  ]);
  await company.press("Tab");
  await press(page, "Save");
  await expect(company).toHaveAccessibleDescription("Choose one of the suggestions.");
  await expect(company).toHaveValue("Varnhagen Bank");
  await company.press("Tab");
  await expect(page.getByRole("dialog")).toContainText("not chosen yet");
  await company.focus();
  await page.getByRole("option", { name: "Oslo" }).click();
  await save(page, {});
  expect(await employerAs("Teller")).toEqual([{ company: { key: "oslo" } }]);
});

editing("competitors and investments are added, changed and removed", async ({ page, server }) => {
  await mutate(server, seed);
  await page.goto("/company?key=mills&view=Deals");
  await press(page, "Add a competitor");
  await save(page, { Competitor: "Kestwick Freight" });
  await expect(panel(page, "Competitors")).toContainText("Kestwick Freight");
  await press(page, "Add funding");
  await save(page, { Investor: "Kestwick Freight", "Amount in US dollars": "2,000,000" });
  await expect(panel(page, "Funding received")).toContainText("$2M");
  await press(page, "Add funding");
  await field(page, "Investor").fill("Kestwick Freight");
  await field(page, "Amount in US dollars").fill("5");
  await press(page, "Save");
  await expect(page.getByRole("alert")).toContainText("One like it is on record already");
  await save(page, { Date: "2021" });
  await expect(panel(page, "Funding received").getByRole("row")).toHaveCount(3);
  await accessible(page);

  await page.goto("/company?key=freight&view=Deals");
  const dated = panel(page, "Investments made").getByRole("row").filter({ hasText: "2021" });
  await press(dated, "Edit investment");
  await save(page, { "Amount in US dollars": "5000" });
  await expect(dated).toContainText("$5K");
  await press(dated, "Edit investment");
  await press(page, "Delete");
  await press(page, "Delete for good");
  await expect(button(page, "Edit investment")).toHaveCount(1);
  await press(page, "Remove");
  await press(page.getByRole("dialog"), "Remove");
  await expect(panel(page, "Competitors")).toContainText("No competitor is on record");
});

editing("stakes and posts are added, corrected and deleted", async ({ page, server }) => {
  await mutate(server, seed);
  await page.goto("/company?key=mills&view=Owners");
  await press(page, "Add an owner");
  await field(page, "Owner").fill("Ada Zorvex");
  await field(page, "Share in per cent").fill("120");
  await press(page, "Save");
  await expect(field(page, "Share in per cent")).toHaveAccessibleDescription(/at most 100/);
  await save(page, { "Share in per cent": "12.5%" });
  await expect(panel(page, "Owners")).toContainText(/Ada Zorvex.*12\.5%/);
  await press(page, "Edit stake");
  await save(page, { Owner: "Kestwick Freight" });
  await expect(panel(page, "Owners").getByRole("listitem")).toHaveText([/Kestwick Freight.*12\.5%/]);
  await press(page, "Edit stake");
  await press(page, "Delete");
  await press(page, "Delete for good");
  await expect(panel(page, "Owners")).toContainText("No owner is on record");

  await page.goto("/minister?key=m");
  await press(page, "Add a post");
  await field(page, "Title").fill("Minister for Flour");
  await field(page, "Start").fill("2019-02-30");
  await press(page, "Save");
  await expect(field(page, "Start")).toHaveAccessibleDescription(/^Give a date/);
  await save(page, { Start: "2019-02", Organisation: "Zorvex Mills" });
  await press(page, "Edit post");
  await save(page, { End: "2021" });
  await expect(panel(page, "Posts")).toContainText("Minister for FlourZorvex Mills2019–2021");
  await press(page, "Edit");
  await save(page, { "The same person as": "Ada Zorvex" });
  await expect(panel(page, "Facts")).toContainText("Ada Zorvex");
  await press(page, "Edit post");
  await press(page, "Delete");
  await press(page, "Delete for good");
  await expect(panel(page, "Posts")).toContainText("No post is on record");
});

editing("namesakes in a list show their keys", async ({ page, server }) => {
  await mutate(server, seed);
  await page.goto("/companies");
  const names = panel(page, "Companies").locator("a.node");
  await expect(names).toHaveCount(5);
  expect((await names.allInnerTexts()).sort()).toEqual([
    "Kestwick Freight",
    "Varnhagen Bank (bern)",
    "Varnhagen Bank (bern-2)",
    "Varnhagen Bank (oslo)",
    "Zorvex Mills",
  ]);
});
