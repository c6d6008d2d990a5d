import { expect, type Page } from "@playwright/test";
import { accessible, button, csv, editing, failing, panel, press, test } from "./fixtures";
import { mutate, seed } from "./server";

const depths = (page: Page) => page.locator("td[data-label=Depth]");

async function seedStories(server: string) {
  const stories = [
    ...Array.from({ length: 12 }, (_, i) => ({
      key: `deal-${i + 1}`,
      title: `Deal number ${i + 1}`,
      body: `It rained. Quillmarsh Freight sold ${i + 1} barges to Tarnwick Mills. Nobody minded.`,
      published: `2020-03-${10 + i}T18:00:00Z`,
    })),
    {
      key: "visit",
      title: "A visit",
      body: "Odile Fenwhistle came by. She toured Quillmarsh Freight.",
      published: "2021-05-01",
    },
    { key: "prize", title: "A prize", body: "Odile Fenwhistle praised Brackenfold Looms.", published: "2022-01-01" },
  ];
  await mutate(server, `mutation($stories: [StoryInput!]!) { upsertStories(inputs: $stories) { key } }`, { stories });
  await seed(
    server,
    `upsertCompanies(inputs: [
      { key: "q", name: "Quillmarsh Freight" }, { key: "t", name: "Tarnwick Mills" }, { key: "b", name: "Brackenfold Looms" }
    ]) { key }
    upsertMinisters(inputs: [{ key: "o", name: "Odile Fenwhistle" }]) { key }`,
  );
}

editing("all the stories of a connection open, dated and with their sentences", async ({ page, server }) => {
  await seedStories(server);
  await page.goto("/company?key=q&view=Through+stories");
  const [{ Evidence = "", ...first } = {}] = (await csv(page, panel(page, "Connections through stories"))).rows;
  expect(first).toMatchObject({ Name: "Tarnwick Mills", Stories: "12", Latest: "2020-03-21" });
  expect(Evidence.split("; ")).toHaveLength(12);

  await press(page, "12 stories");
  const shared = panel(page, "Stories of Quillmarsh Freight and Tarnwick Mills");
  await press(shared, "Show more");
  await expect(shared.getByRole("listitem")).toHaveCount(12);
  await page.reload();
  await expect(shared.getByRole("listitem").last()).toHaveText(
    "Deal number 1 10 Mar 2020Quillmarsh Freight sold 1 barges to Tarnwick Mills.",
  );
  await expect(shared.getByRole("listitem").last().locator("mark")).toHaveText([
    "Quillmarsh Freight",
    "Tarnwick Mills",
  ]);
  expect((await csv(page, shared)).rows[11]).toMatchObject({
    Published: "2020-03-10T18:00:00Z",
    Sentence: "Quillmarsh Freight sold 1 barges to Tarnwick Mills.",
  });
  await accessible(page);

  await press(page, "2");
  await press(page, "Read");
  await expect(page.getByRole("blockquote")).toHaveText([
    "She toured Quillmarsh Freight.",
    "Odile Fenwhistle came by.",
    "Odile Fenwhistle praised Brackenfold Looms.",
  ]);
});

editing("a shared story says when it is weak evidence", async ({ page, server }) => {
  await seed(
    server,
    `upsertCompanies(inputs: [
      { key: "q", name: "Quillmarsh Freight" }, { key: "g", name: "Tarnwick Gazette", industries: ["Newspapers"] }
    ]) { key }
    upsertStories(inputs: [
      { key: "told", title: "Slow", body: "Trade is slow, Quillmarsh Freight told the Tarnwick Gazette.", published: "2021-01-01" }
      { key: "sale", title: "Sale", body: "Quillmarsh Freight bought a newspaper.", published: "2020-01-01" }
    ]) { key }
    setMention(story: "sale", entity: "Company:g", verdict: PINNED) { key }`,
  );
  await page.goto("/company?key=q&view=Through+stories");
  await press(page, "1 story");
  await expect(page.locator(".evidence li")).toContainText([
    "Only credits Tarnwick Gazette as a source, so it is not counted.",
    "Linked to Tarnwick Gazette by an editor or an import",
  ]);
});

editing("connections through stories are filtered by dates and types", async ({ page, server }) => {
  await seedStories(server);
  await page.goto("/company?key=q&view=Through+stories");
  const names = page.locator("td[data-label=Name]");
  await expect(names).toHaveText(["Tarnwick Mills", "Odile Fenwhistle"]);
  await page.getByRole("checkbox", { name: "Ministers" }).click();
  await expect(names).toHaveText(["Odile Fenwhistle"]);

  await page.getByLabel("From", { exact: true }).pressSequentially("03112020");
  await page.getByLabel("To", { exact: true }).fill("2020-03-13");
  await expect(page.locator(".empty").first()).toContainText(
    "only ministers, stories from 11 Mar 2020 to 13 Mar 2020.1 of other types1 without the last date",
  );
  await page.getByRole("checkbox", { name: "Companies" }).click();
  await press(page, "3 stories");
  await page.reload();
  await expect(page.getByLabel("From", { exact: true })).toHaveValue("2020-03-11");
  await expect(page.locator(".evidence a")).toHaveText(["Deal number 4", "Deal number 3", "Deal number 2"]);

  await page.getByLabel("To", { exact: true }).fill("2019-01-01");
  await expect(page.getByText("The period ends before it begins.")).toBeVisible();
  await press(page, "2 without the last date");
  await expect(names).toHaveCount(2);
  await expect(page.getByLabel("To", { exact: true })).toHaveValue("");
});

editing("colleagues carry their jobs, and a filter that hides them is named", async ({ page, server }) => {
  await seed(
    server,
    `upsertCompanies(inputs: [{ key: "q", name: "Quillmarsh", domain: "quillmarsh.example" }]) { key }
    upsertPeople(inputs: [{ key: "a", name: "Ada Thornquist" }, { key: "b", name: "Bo Larkspindle" }]) { key }
    upsertEmployments(inputs: [
      { person: "a", company: "q", title: "Pilot", start: "2001", end: "2004" }
      { person: "b", company: "q", title: "Purser", start: "2010-02", end: "2012" }
    ]) { key }`,
  );
  await page.goto("/person?key=a&view=Colleagues");
  const colleagues = panel(page, "Colleagues");
  await expect(colleagues.getByRole("row").last()).toHaveText(
    /Bo Larkspindle.*Purser 2010–2012.*Quillmarsh quillmarsh.example.*Ada Thornquist \(Pilot, 2001–2004\)/,
  );
  expect(await csv(page, colleagues)).toMatchObject({
    name: "Colleagues of Ada Thornquist.csv",
    rows: [
      {
        Colleague: "Bo Larkspindle",
        Job: "Purser",
        At: "Quillmarsh",
        Domain: "quillmarsh.example",
        Start: "2010-02",
        End: "2012",
        Reason: "Ada Thornquist (Pilot, 2001–2004) and Bo Larkspindle (Purser, 2010–2012) at Quillmarsh",
      },
    ],
  });
  await accessible(page);
  await page.getByLabel("Only at the same time").click();
  await expect(colleagues).toContainText(/“Only at the same time” leaves no one.*1 at any time/);
  await press(page, "2");
  await expect(colleagues.locator(".empty")).toHaveText("No colleague is known at this depth.");
});

test("similar companies carry their facts, and the file has plain numbers and every trait", async ({ page, demo }) => {
  const { company } = await mutate(
    demo,
    `{ company(key: "northwind") { similarCompanies(first: 1) {
      score company { domain city headcount revenue } sharedTraits { name } sharedWords
    } } }`,
  );
  const [{ score, company: best, sharedTraits, sharedWords }] = company.similarCompanies;
  await page.goto("/company?key=northwind&view=Similar+companies");
  const similar = panel(page, "Similar companies");
  await expect(similar.getByRole("row").nth(1)).toContainText(best.domain + best.city);
  const { name, rows } = await csv(page, similar);
  expect(name).toBe("Northwind Logistics - Similar companies.csv");
  expect(rows[0]).toMatchObject({
    Domain: best.domain,
    Staff: `${best.headcount}`,
    Revenue: `${best.revenue}`,
    Likeness: `${score}`,
    "In common": sharedTraits.map((trait: { name: string }) => trait.name).join("; "),
    "Shared words": sharedWords.join("; "),
  });
});

test("a look-alike that shares no trait shows its words or its meaning", async ({ page }) => {
  await page.route("**/graphql", async (route) => {
    const response = await route.fetch();
    const reasons: Record<string, unknown> = { sharedTraits: [], sharedWords: ["cold", "ports"], closeInMeaning: true };
    const json: unknown = JSON.parse(await response.text(), (name, value: unknown) => reasons[name] ?? value);
    await route.fulfill({ response, json });
  });
  await page.goto("/company?key=northwind&view=Similar+companies");
  const best = panel(page, "Similar companies").getByRole("row").nth(1);
  await expect(best).toContainText("“cold”, “ports” · Close in meaning");
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

for (const operation of ["ColleaguesEnd", "Colleagues"])
  test(`when ${operation} fails, the last view stays and is not passed off as the new depth`, async ({ page }) => {
    await page.goto("/person?key=pat&view=Colleagues");
    await expect(depths(page)).toHaveCount(12);
    const mend = await failing(page, operation);
    await button(page, "2").press("Enter");
    await expect(page.getByText("Below is the earlier view")).toBeVisible();
    await expect(button(page, "2")).toBeFocused();
    await expect(page.locator("[inert] .canvas")).toBeVisible();
    await expect(page.locator("[inert] td[data-label=Depth]")).toHaveCount(12);
    await expect(button(panel(page, "Colleagues"), "CSV")).toBeHidden();
    await accessible(page);
    await mend();
    await button(page, "Try again").press("Enter");
    await expect(depths(page)).toHaveText(Array(12).fill("2"));
    await expect(page.locator("[inert]")).toHaveCount(0);
    await expect(panel(page, "Colleagues")).toBeFocused();
  });

test("the focus goes to the first new row, also after a failure, and to a new page's heading", async ({ page }) => {
  await page.goto("/person?key=pat&view=Colleagues");
  const colleagues = panel(page, "Colleagues");
  const names = colleagues.locator("td:first-child a");
  await button(colleagues, "Show more").press("Enter");
  await expect(names.nth(12)).toBeFocused();
  const mend = await failing(page, "Colleagues");
  await button(colleagues, "Show more").press("Enter");
  await expect(page.getByRole("alert")).toBeVisible();
  await expect(names).toHaveCount(24);
  await mend();
  await button(page, "Try again").press("Enter");
  await expect(names.nth(24)).toBeFocused();
  const name = await names.nth(24).innerText();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 1, name })).toBeFocused();
});

test("two changes at once both hold, and a new tab drops only the old one's parameters", async ({ page }) => {
  await page.goto("/company?key=northwind&view=Through+stories&rows.Jobs=20");
  await expect(page.getByRole("checkbox", { name: "People" })).toBeVisible();
  await panel(page, "Connections through stories").evaluate((element) => {
    element.querySelector<HTMLElement>("[aria-label=Depth] button:last-child")?.click();
    element.querySelector<HTMLElement>("[type=checkbox]")?.click();
  });
  await expect(page).toHaveURL(/depth=3&types=COMPANY/);
  await button(page, "Similar companies").press("Enter");
  await expect(page).toHaveURL("/company?key=northwind&rows.Jobs=20&view=Similar+companies");
  await expect(button(page, "Similar companies")).toBeFocused();
});
