import { expect, type Page } from "@playwright/test";
import { accessible, button, downloaded, editing, panel, press, test } from "./fixtures";
import { mutate } from "./server";

async function lookBackTo(page: Page, date: string) {
  await page.getByLabel("On the date").fill(date);
  await page.keyboard.press("Enter");
}

const stakes = (page: Page, title = "Owners") => panel(page, title).locator(".stake");
const csvText = (page: Page, title: string) => downloaded(page, button(panel(page, title), "CSV"));

const firms = `upsertCompanies(inputs: [
  { key: "ash", name: "Ashgrell Mills" }, { key: "bry", name: "Bryndle Works" }, { key: "cor", name: "Corvex Trust" }]) { key }
  upsertPeople(inputs: [{ key: "ida", name: "Ida Quorrel" }, { key: "jon", name: "Jon Vexley" },
    { key: "kit", name: "Kit Zarrow" }, { key: "lev", name: "Lev Ombry" }]) { key }`;

test("owners are a tree with shares, today or on a date", async ({ page }) => {
  await page.goto("/company?key=northwind&view=Owners");
  await expect(stakes(page)).toHaveText([
    /Oakhollow Capital.*40%/,
    /Dana Quillfeather.*70%/,
    /Alex Fenmarrow.*30%/,
    /Southquay Freight.*25%/,
    /Oakhollow Capital.*elsewhere in this tree.*60%/,
  ]);
  await expect(panel(page, "Ultimate owners").getByRole("row", { name: "Dana" })).toContainText("38.5%");
  expect(await csvText(page, "Owners")).toContain(
    "2,Dana Quillfeather,dana,Oakhollow Capital,oakhollow,70,2010-03,,true",
  );
  await accessible(page);
  await lookBackTo(page, "2012");
  await expect(page).toHaveURL(/on=2012/);
  await expect(stakes(page).first()).toHaveText(/Harbourlight Retail.*25%/);
  await lookBackTo(page, "1990");
  await expect(panel(page, "Owners")).toContainText("Of 3 stakes on record, none is held in 1990.");
  await lookBackTo(page, "2019-02-30");
  await expect(panel(page, "Owners")).toContainText(/Write a year, a month or a day.*still for 1990/);
  await page.goto("/company?key=northwind&view=Owners&on=9999");
  await expect(panel(page, "Owners")).toContainText("That date is still to come.");
  await expect(stakes(page)).toHaveCount(0);
  await page.goto("/person?key=dana&view=Holdings");
  await expect(stakes(page, "Holdings").filter({ hasText: "Lanternfish" })).toContainText("unknown");
});

editing("a cross-holding ends the tree, and a stake of unknown standing says so", async ({ page, server }) => {
  await mutate(
    server,
    `mutation { ${firms} upsertOwnerships(inputs: [
      { owner: "Company:bry", company: "ash", share: 50.004, current: true },
      { owner: "Company:ash", company: "bry", share: 10, current: true },
      { owner: "Person:ida", company: "bry", start: "2001" }]) { key } }`,
  );
  await page.goto("/company?key=ash&view=Owners");
  await expect(stakes(page)).toHaveText([
    /Bryndle Works.*50\.004%/,
    /Ashgrell Mills.*cross-holding.*10%/,
    /Ida Quorrel.*not known to be held today.*unknown/,
  ]);
  await expect(panel(page, "Ultimate owners").getByRole("row", { name: "Ida" })).toContainText("unknown");
});

const seats = `mutation { ${firms} upsertEmployments(inputs: [
  { person: "ida", company: "ash", title: "Chair", start: "2010", end: "2015-06" },
  { person: "jon", company: "ash", title: "Director", start: "2016", current: true },
  { person: "kit", company: "ash", title: "Director" },
  { person: "lev", company: "ash", title: "Clerk", start: "2010", current: true },
  { person: "ida", company: "bry", title: "Board member", start: "2014", end: "2018" },
  { person: "kit", company: "bry", title: "Director" },
  { person: "lev", company: "cor", title: "Clerk", start: "2012", current: true }]) { key } }`;

editing("a board on a date counts the seats that cannot be placed, and shows them", async ({ page, server }) => {
  await mutate(server, seats);
  await page.goto("/company?key=ash&view=Board");
  const members = (title: string) => panel(page, title).locator("a.node");
  await expect(members("Board")).toHaveText(["Jon Vexley"]);
  await lookBackTo(page, "2015");
  await expect(members("Board")).toHaveText(["Ida Quorrel"]);
  expect(await csvText(page, "Board")).toContain("Ida Quorrel,ida,Ashgrell Mills,ash,Chair,2010,2015-06,false");
  await expect(panel(page, "Board")).toContainText("1 seat has no dates");
  await press(page, "Show");
  await page.reload();
  await expect(members("Seats that cannot be placed")).toHaveText(["Kit Zarrow"]);
  await accessible(page);
  await lookBackTo(page, "2015-07");
  await expect(panel(page, "Board")).toContainText("Of 3 seats on record, none is known to be held in 2015-07.");
  await page.goto("/company?key=cor&view=Board");
  await expect(panel(page, "Board")).toContainText("No job on record here has a board member’s title.");
});

editing("interlocks name the shared people's jobs, or the filter that hides them", async ({ page, server }) => {
  await page.goto("/interlocks");
  const list = panel(page, "Interlocks");
  await expect(list).toContainText("Nobody on record has had jobs at two companies.");
  await mutate(server, seats);
  await page.reload();
  await expect(list).toContainText("1 would with just one person shared");
  await page.getByLabel("Only at the same time").click();
  await expect(list.getByRole("row", { name: "Bryndle" })).toContainText(
    /Ida Quorrel.*Chair, 2010–2015.*Board member, 2014–2018.*Kit Zarrow.*Director, undated/,
  );
  expect(await csvText(page, "Interlocks")).toMatch(/Ashgrell Mills: Chair, 2010 to 2015-06[^]*",2,1$/);
  await accessible(page);
  await press(list, "80%");
  await expect(list).toContainText("1 would with any overlap");
  await page.goto("/company?key=ash&view=Interlocks");
  await expect(list.locator("tbody tr")).toHaveText([/Bryndle Works.*Ida Quorrel/]);
  await page.getByLabel("Board seats only").click();
  await expect(list.locator("tbody tr")).toHaveText([/Bryndle Works/, /Corvex Trust.*Lev Ombry/]);
});

editing("a minister's posts lead to the person, and through the revolving door", async ({ page, server }) => {
  const moves = panel(page, "Moves");
  async function after(mutation: string, shown: string | RegExp) {
    await mutate(server, `mutation { ${mutation} { key } }`);
    await page.goto("/revolving-door");
    await expect(moves).toContainText(shown);
  }
  await mutate(server, seats);
  await after(`upsertMinisters(inputs: [{ key: "m", name: "Dame Ida Quorrel" }])`, "No minister has a post on record");
  const post = `key: "p", minister: "m", title: "Minister of Mills", organisation: "cor"`;
  await after(`upsertPosts(inputs: [{ ${post} }])`, "is tied to a person’s record");
  await after(`upsertMinisters(inputs: [{ key: "m", person: "ida" }])`, "lack dates");
  await after(`upsertPosts(inputs: [{ ${post}, start: "2005", end: "2009-12-01" }])`, "At least 31 days after office");
  await expect(moves.locator("tbody tr")).toHaveCount(2);
  expect(await csvText(page, "Moves")).toMatch(
    /Minister of Mills,Corvex Trust,2005,2009-12-01.*Chair,2010,2015-06.*,31,/,
  );
  await accessible(page);
  await press(moves, "1");
  await expect(moves.locator("tbody tr")).toHaveText([/Ashgrell Mills/]);
  await moves.getByLabel("Seniority").selectOption("FOUNDER");
  await expect(moves).toContainText("These filters leave out the 2 moves on record.");

  await page.goto("/minister?key=m");
  await expect(panel(page, "Posts")).toContainText(/Minister of Mills.*Corvex Trust.*2005–2009/);
  await accessible(page);
  await panel(page, "Facts").getByRole("link", { name: "Ida Quorrel" }).click();
  await expect(page).toHaveURL(/person\?key=ida/);
  await panel(page, "Facts").getByRole("link", { name: "Dame Ida Quorrel" }).click();
  await expect(page).toHaveURL(/minister\?key=m/);
});
