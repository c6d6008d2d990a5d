import { expect, type Page } from "@playwright/test";
import { accessible, button, editing, failing, field, intercept, panel, pick, press, save } from "./fixtures";
import { interlock, mutate, seed, serving } from "./server";

const pairs = `
  upsertCompanies(inputs: [
    { key: "k1", name: "Kestwick Marine", domain: "kestwick.example", city: "Hull" }
    { key: "k2", name: "Kestwick Marine Ltd", domain: "kestwick.example", city: "Leeds" }
    { key: "o1", name: "Oakhollow Mills" }, { key: "o2", name: "Oakhollow Mills" }
  ]) { id }`;
const minister = `
  upsertPeople(inputs: [{ key: "p", name: "Ilka Varnhagen" }]) { id }
  upsertMinisters(inputs: [{ key: "m", name: "Ilka Varnhagen", portfolio: "Trade" }]) { id }`;
const unknownNames = `
  upsertCompanies(inputs: [{ key: "k", name: "Kestwick Marine", aliases: ["KM Lines"] }]) { id }
  upsertStories(inputs: [
    { key: "s1", title: "Ships", body: "<p>A ferry was sold to Kestwik Marine on Monday.</p> It pleased Orla Quillane." }
    { key: "s2", title: "Ports", body: "A dock was leased by Kestwik Marine today. We asked Orla Quillane about it." }
    { key: "s3", title: "Docks", body: "A crane was bought by Kestwik Marine as well." }
  ]) { id }`;

const desk = (page: Page) => panel(page, "Desk");
const question = (page: Page) => desk(page).getByRole("heading", { level: 2 }).first();
const receipt = (page: Page) => page.locator(".receipt");
const queue = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Queues" }).getByRole("button", { name });
const fact = (page: Page, name: string) => page.getByRole("row").filter({ has: page.getByRole("rowheader", { name }) });

/** Presses a key once its button takes verdicts, and waits for what the desk then says. */
async function judge(page: Page, key: string, said: string) {
  await expect(desk(page).locator(`kbd:text-is("${key.toUpperCase()}") + button`)).toBeEnabled();
  await page.keyboard.press(key);
  await expect(receipt(page)).toContainText(said);
}

editing("duplicates are compared, merged or told apart, and undo restores the queue", async ({ page, server }) => {
  await seed(server, pairs);
  const state = () =>
    mutate(server, `{ companies { nodes { key city mergedKeys } } duplicates { nodes { a { id } b { id } score } } }`);
  const before = await state();
  await page.goto("/review");
  await expect(queue(page, "Duplicates")).toHaveText("Duplicates 2");
  await expect(fact(page, "City")).toHaveText(/differs\s*Hull\s*Leeds/);
  await expect(fact(page, "Domain")).toContainText("same");
  await expect(desk(page)).toContainText("same domain");
  await accessible(page);

  await judge(page, "2", "Kestwick Marine (k1) is merged into Kestwick Marine Ltd (k2)");
  expect(await mutate(server, `{ company(key: "k1") { key } }`)).toEqual({ company: { key: "k2" } });
  await expect(fact(page, "Keys")).toHaveText(/o1\s*o2/);
  await judge(page, "d", "are different");
  await expect(question(page)).toHaveText("End of the queue");
  await expect(queue(page, "Duplicates")).toHaveText("Duplicates 0");

  await queue(page, "Unknown names").click();
  await expect(desk(page)).toContainText("No unknown name");
  await queue(page, "Duplicates").click();
  await expect(desk(page)).toContainText("No likely duplicates");
  await judge(page, "u", "Undone: Oakhollow");
  await judge(page, "u", "Undone: Kestwick");
  await expect(fact(page, "Keys")).toHaveText(/k1\s*k2/);
  await expect.poll(state).toEqual(before);
});

editing("a minister and a person are tied, and untied by undo", async ({ page, server }) => {
  await seed(server, pairs + minister);
  const state = () =>
    mutate(server, `{ minister(key: "m") { person { key } claims { field } } duplicates { totalCount } }`);
  const before = await state();
  await page.goto("/review");
  await press(page, "Ministers");
  await expect(fact(page, "Portfolio")).toContainText("Trade");
  await judge(page, "1", "is tied to");
  expect((await state()).minister.person).toEqual({ key: "p" });
  await judge(page, "u", "Undone");
  await expect.poll(state).toEqual(before);
});

editing("keys act once, on what is shown, and not while typing; the address follows", async ({ page, server }) => {
  await seed(server, pairs);
  // The address follows the desk while the search box is typed in.
  const box = page.getByRole("combobox", { name: "Search" });
  const open = await intercept(page, "DuplicateQueue", async (route) => {
    await box.focus();
    await route.continue();
  });
  await page.goto("/review");
  await expect(page).toHaveURL(/item=Company%3Ak1/);
  await open();
  await page.keyboard.type("d1j", { delay: 50 });
  await expect(box).toHaveValue("d1j");
  await desk(page).focus();
  await page.keyboard.press("j");
  await expect(page).toHaveURL(/item=Company%3Ao1/);
  await page.keyboard.press("k");
  await expect(fact(page, "Keys")).toHaveText(/k1\s*k2/);

  // The queue cannot be read any more, and the verdict does not wait for it.
  const mend = await intercept(page, "Duplicate(Queue|Count)", () => {});
  await page.keyboard.down("d");
  await expect(fact(page, "Keys")).toHaveText(/o1\s*o2/);
  await page.keyboard.down("d");
  await page.keyboard.up("d");
  await mend();
  await expect(page).toHaveURL(/item=Company%3Ao1/);
  await seed(
    server,
    `upsertCompanies(inputs: [{ key: "z1", name: "Zorvane", domain: "z.example" }, { key: "z2", name: "Zorvane", domain: "z.example" }]) { id }`,
  );
  await page.reload();
  await expect(queue(page, "Duplicates")).toHaveText("Duplicates 2");
  await expect(fact(page, "Keys")).toHaveText(/o1\s*o2/);
  await page.keyboard.press("r");
  await expect(fact(page, "Keys")).toHaveText(/z1\s*z2/);
});

editing("a long queue goes on past its first page, and an address leads into it", async ({ page, server }) => {
  const stories = Array.from(
    { length: 23 },
    (_, i) => `{ key: "s${i}", published: "${2000 + i}-01-01", title: "Ruling ${i}.", body: "We met Ada Zorvex." }`,
  );
  await seed(
    server,
    `upsertPeople(inputs: [{ key: "a", name: "Ada Zorvex" }, { key: "b", name: "Ada Zorvex" }]) { id }
    upsertStories(inputs: [${stories}]) { id }`,
  );
  await page.goto("/review?queue=mentions");
  for (let i = 22; i > 1; i--) {
    await expect(desk(page)).toContainText(`Ruling ${i}.`);
    await expect(button(page, "Skip")).toBeEnabled();
    await page.keyboard.press("j");
  }
  await expect(page).toHaveURL(/item=Story%3As1\+/);
  const address = page.url();
  await page.goto(address);
  await expect(desk(page)).toContainText("Ruling 1.");
  await judge(page, "1", "settled");
  await page.goto(address);
  await expect(desk(page)).toContainText(/no longer waits here.*Ruling 0\./);
});

editing("a verdict that fails, or meets a changed record, leaves its pair on the desk", async ({ page, server }) => {
  await seed(server, pairs);
  await page.goto("/review");
  const mend = await failing(page, "Merge");
  await judge(page, "1", "did not answer");
  await mend();
  await seed(server, `upsertCompanies(inputs: [{ key: "k2", city: "York" }]) { id }`);
  await judge(page, "1", "has changed meanwhile");
  await expect(fact(page, "City")).toContainText("York");
  await judge(page, "1", "is merged into Kestwick Marine (k1)");
});

editing("an entity's page lists what was merged into it, and parts it", async ({ page, server }) => {
  await seed(server, `${pairs} mergeEntities(keep: "Company:k1", others: ["Company:k2"]) { id }`);
  await page.goto("/company?key=k1");
  await expect(panel(page, "Merged records")).toContainText("Kestwick Marine Ltdkey k2");
  await press(page, "Part");
  await expect(panel(page, "Merged records")).toBeHidden();
  expect(await mutate(server, `{ company(key: "k2") { key } }`)).toEqual({ company: { key: "k2" } });
  await press(page, "Undo");
  await expect(panel(page, "Merged records")).toContainText("key k2");
});

editing("doubtful mentions are judged in their sentences, and undone", async ({ page, server }) => {
  await seed(
    server,
    `upsertPeople(inputs: [
      { key: "a", name: "Ada Zorvex" }, { key: "b", name: "Ada Zorvex" }, { key: "c", name: "Cy Harnwick", linking: WITH_EVIDENCE }
    ]) { id }
    upsertStories(inputs: [{ key: "s", title: "A ruling", body: "The case was heard by Ada Zorvex. We met Cy Harnwick." }]) { id }`,
  );
  const state = () =>
    mutate(
      server,
      `{ story(key: "s") { mentions { nodes { key } } blockedMentions { key } ambiguousMentions { crowded } suggestedMentions { confidence } } }`,
    );
  const before = await state();
  await page.goto("/review?queue=mentions");
  await expect(queue(page, "Doubtful mentions")).toContainText("in 1 story");
  await expect(desk(page).getByRole("blockquote")).toHaveText("The case was heard by Ada Zorvex.");
  await accessible(page);
  for (const [first, second, linked, blocked] of [
    ["2", "l", [{ key: "b" }, { key: "c" }], []],
    ["n", "b", [], [{ key: "c" }]],
  ] as const) {
    await judge(page, first, "“Ada Zorvex” is");
    await expect(question(page)).toHaveText("Is this Cy Harnwick?");
    await judge(page, second, "Cy Harnwick is");
    expect((await state()).story).toMatchObject({
      mentions: { nodes: linked },
      blockedMentions: blocked,
      ambiguousMentions: [],
    });
    await judge(page, "u", "Undone: Cy Harnwick");
    await judge(page, "u", "Undone: “Ada Zorvex”");
    expect(await state()).toEqual(before);
  }
  await seed(server, `settleMention(story: "s", text: "Ada Zorvex", entity: "Person:a") { id }`);
  await judge(page, "2", "decided meanwhile");
  expect((await state()).story.mentions.nodes).toEqual([{ key: "a" }]);
});

editing("an unknown name becomes an alias, and no one else's alias is lost", async ({ page, server }) => {
  await seed(server, unknownNames);
  const aliases = async () => (await mutate(server, `{ company(key: "k") { aliases } }`)).company.aliases.toSorted();
  await page.goto("/review?queue=names");
  await expect(question(page)).toHaveText("Who is “Kestwik Marine”?");
  await expect(desk(page)).toContainText("A ferry was sold to Kestwik Marine on Monday.");
  await accessible(page);
  const stop = await intercept(page, "SaveCompany", async (route) => {
    await mutate(server, `mutation { upsertCompanies(inputs: [{ key: "k", aliases: ["KM Lines", "KMX"] }]) { id } }`);
    await route.continue();
  });
  await judge(page, "1", "is now a name of Kestwick Marine");
  await stop();
  expect(await aliases()).toEqual(["KM Lines", "KMX", "Kestwik Marine"]);

  await pick(page, "Another record", "Kestwick Marine");
  await press(page.locator(".pick-and-judge"), "Add as alias");
  await expect(receipt(page)).toContainText("“Orla Quillane” is now a name");
  await judge(page, "u", "Undone: “Orla");
  await judge(page, "u", "Undone: “Kestwik");
  expect(await aliases()).toEqual(["KM Lines", "KMX"]);
});

editing("an unknown name is added, and undo deletes it unless it was worked on", async ({ page, server }) => {
  await seed(server, unknownNames);
  const people = async () => (await mutate(server, `{ people { nodes { name } } }`)).people.nodes;
  await page.goto("/review?queue=names");
  await expect(question(page)).toContainText("Kestwik Marine");
  await page.keyboard.press("j");
  async function add() {
    await expect(question(page)).toContainText("Orla Quillane");
    await page.keyboard.press("p");
    await expect(field(page, "Name")).toHaveValue("Orla Quillane");
    await button(page, "Save").press("k");
    await save(page, { Key: "orla" });
    await expect(question(page)).toHaveText("End of the queue");
    expect(await people()).toEqual([{ name: "Orla Quillane" }]);
  }
  await add();
  await judge(page, "u", "Undone");
  expect(await people()).toEqual([]);
  await add();
  await seed(server, `upsertEmployments(inputs: [{ person: "orla", company: "k" }]) { key }`);
  await judge(page, "u", "has been worked on since");
  expect(await people()).toHaveLength(1);
});

editing("without the write scope the desk only shows", async ({ page, server, store }) => {
  await seed(server, pairs + minister);
  const key = interlock("keys", "create", "reader", "--scopes", "read", "--store", store);
  await serving(["--store", store], async (url) => {
    await page.goto(`${url}/review?type=PERSON`);
    await field(page, "API key or token").fill(key);
    await press(page, "Continue");
    await expect(fact(page, "Portfolio")).toContainText("Trade");
    await expect(desk(page)).toContainText("need the contact scope");
    await expect(desk(page).getByRole("button")).toHaveText(["Previous", "Skip", "Start again"]);
    await page.close();
  });
});
