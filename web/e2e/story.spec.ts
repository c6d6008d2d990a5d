import { expect, type Page } from "@playwright/test";
import { accessible, button, editing, failing, panel, pick, press, save } from "./fixtures";
import { mutate, seed } from "./server";

const namesakes = `
  upsertCompanies(inputs: [{ key: "k", name: "Kestwick Marine" }, { key: "o", name: "Oakhollow Mills" }]) { id }
  upsertPeople(inputs: [
    { key: "a", name: "Ada Zorvex", addEmployer: "k" }, { key: "b", name: "Ada Zorvex", addEmployer: "o" }
  ]) { id }
  upsertStories(inputs: [{ key: "s", title: "A ruling", body: "The case was heard by Ada Zorvex today." }]) { id }`;

const rows = (page: Page, name: string) => panel(page, name).getByRole("listitem");
const people = (names: string[]) =>
  `upsertPeople(inputs: [${names.map((name, i) => `{ key: "p${i}", name: "${name}" }`)}]) { id }`;
const story = (body: string) => `upsertStories(inputs: [{ key: "s", title: "A meeting", body: "${body}" }]) { id }`;

editing("a settled name stays with its bearer when the text names the other's employer", async ({ page, server }) => {
  await seed(server, namesakes);
  await page.goto("/story?key=s");
  await expect(panel(page, "Which Ada Zorvex?")).toContainText("The case was heard by Ada Zorvex today.");
  await accessible(page);
  await press(rows(page, "Which Ada Zorvex?").filter({ hasText: "Kestwick" }), "This one");
  const link = page.locator(".prose mark").getByRole("link", { name: "Ada Zorvex" });
  await expect(link).toHaveAttribute("href", "/person?key=a");
  await expect(page.locator(".receipt")).toBeFocused();

  await press(page, "Edit");
  await save(page, { Text: "The case was heard by Ada Zorvex of Oakhollow Mills." });
  await expect(page.locator(".prose mark")).toHaveText(["Ada Zorvex", "Oakhollow Mills"]);
  await expect(link).toHaveAttribute("href", "/person?key=a");

  await press(rows(page, "Mentions").filter({ hasText: "settled by an editor" }), "Reopen");
  await expect(link).toHaveAttribute("href", "/person?key=b");
});

editing("a name settled on no one stays so, until it is reopened", async ({ page, server }) => {
  await seed(server, namesakes);
  await page.goto("/story?key=s");
  await press(page, "None of these");
  await expect(page.locator("mark")).toHaveCount(0);
  await press(page, "Undo");
  await press(page, "None of these");
  await expect(page.locator("mark")).toHaveCount(0);

  await seed(server, `upsertPeople(inputs: [{ key: "c", name: "Ada Zorvex" }]) { id }`);
  await page.reload();
  await expect(panel(page, "Mentions")).toContainText("linked to no one");
  await expect(page.locator("mark")).toHaveCount(0);
  await page.reload();
  await press(rows(page, "Linked to no one").filter({ hasText: "Ada Zorvex" }), "Reopen");
  await expect(rows(page, "Which Ada Zorvex?")).toContainText(["Kestwick Marine", "Oakhollow Mills", "key c"]);
});

editing("a name with too many bearers to list is settled by picking one", async ({ page, server }) => {
  await seed(server, people(Array(101).fill("Ada Zorvex")) + story("The case was heard by Ada Zorvex today."));
  await page.goto("/story?key=s");
  await pick(page, "Who is meant", "Ada Zorvex");
  await press(page, "This one");
  await expect(page.locator(".prose mark a")).toHaveText("Ada Zorvex");
  await expect(rows(page, "Mentions")).toContainText(["settled by an editor"]);
});

editing("a double click, a double tap or a held key gives one verdict", async ({ page, server }) => {
  const names = ["Ada Zorvex", "Bo Quillane", "Cy Harnwick", "Di Fenmarrow", "Ed Okonvale"];
  await seed(server, people(names) + story(`We met ${names.join(", then ")}.`));
  await page.clock.install();
  await page.goto("/story?key=s");
  const block = button(rows(page, "Mentions").first(), "Block");

  // The second click comes only when the next row has moved under the pointer and takes verdicts.
  await block.click();
  await expect(rows(page, "Mentions")).toHaveCount(4);
  await expect(block).toBeEnabled();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });

  await block.focus();
  await page.keyboard.down("Enter");
  await expect(rows(page, "Mentions").first()).toContainText("Cy Harnwick");
  await expect(rows(page, "Mentions").first()).toBeFocused();
  await block.focus();
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");

  // A second tap is not counted as one, and is known only by how soon it comes.
  await expect(block).toBeEnabled();
  await page.clock.pauseAt(Date.now() + 60_000);
  await block.click();
  await expect(async () => {
    await page.clock.runFor(1);
    expect(await page.locator("aside [aria-busy=false] li").allTextContents()).toContainEqual(
      expect.stringMatching(/Cy Harnwick.*Unblock/),
    );
  }).toPass({ intervals: [100] });
  await page.mouse.down();
  await page.mouse.up();
  await page.clock.resume();
  await expect(block).toBeEnabled();
  await expect(rows(page, "Blocked")).toContainText(names.slice(0, 3));
  expect((await mutate(server, `{ story(key: "s") { blockedMentions { id } } }`)).story.blockedMentions).toHaveLength(
    3,
  );

  await press(rows(page, "Blocked").first(), "Unblock");
  await expect(rows(page, "Mentions").first()).toContainText("Ada Zorvex");
});

editing("suggested and cited mentions are shown as such, and any link can be pinned", async ({ page, server }) => {
  await seed(
    server,
    `upsertCompanies(inputs: [{ key: "post", name: "Zorvane Daily Post", industries: ["Newspapers"] }]) { id }
    upsertPeople(inputs: [{ key: "a", name: "Ada Zorvex", linking: WITH_EVIDENCE }, { key: "b", name: "Bo Quillane" }]) { id }
    ${story("It rained. Prices will rise, Ada Zorvex told the Zorvane Daily Post.")}`,
  );
  await page.goto("/story?key=s");
  await expect(rows(page, "Mentions")).toContainText(["only cited as a source"]);
  const suggestion = panel(page, "Is this Ada Zorvex?");
  await expect(suggestion.getByRole("blockquote")).toHaveText(
    "Prices will rise, Ada Zorvex told the Zorvane Daily Post.",
  );
  const mend = await failing(page, "SetMention");
  await press(suggestion, "Link");
  await expect(page.getByRole("alert")).toBeInViewport();
  await mend();
  await press(suggestion, "Link");
  await expect(page.locator(".prose mark.person")).toHaveText("Ada Zorvex");

  await pick(page, "Pin a link", "Bo Quillane");
  await press(panel(page, "Add a link"), "Pin");
  await expect(rows(page, "Mentions").filter({ hasText: "Bo Quillane" })).toContainText("Pinned by an editor");
});

editing("a story with more mentions than one page holds has them all highlighted", async ({ page, server }) => {
  const letters = [..."bcdfghjklmnprstvwxzaeiou"];
  const names = letters.flatMap((a) => letters.map((b) => `Ada Zor${a}${b}vex`)).slice(0, 510);
  await seed(server, people(names) + story(names.map((name) => `We met ${name}.`).join(" ")));
  await page.goto("/story?key=s");
  await expect(page.locator(".prose mark a")).toHaveCount(510);
  await expect(panel(page, "Mentions")).toContainText("100 of 510");
});
