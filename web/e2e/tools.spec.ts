import { expect } from "@playwright/test";
import Papa from "papaparse";
import { labelOf, readAccounts, writeAccounts } from "../src/tools/accounts";
import { accessible, button, downloaded, editing, panel, pick, press, test } from "./fixtures";
import { mutate } from "./server";

test("accounts are read in the shapes that people paste", () => {
  for (const [pasted, read] of [
    ["Tune.fm", ["Tune.fm"]],
    ["Tune.fm, tune.fm", ["Tune.fm, tune.fm"]],
    ["Ada's List, adaslist.example", ["Ada's List, adaslist.example"]],
    ["Zorvex (zorvex.example)", ["Zorvex, zorvex.example"]],
    ["Acme, Inc.", ["Acme, Inc."]],
    [
      '"Acme, Inc.",acme.example,555 010 2233\n2. Brenlow; brenlow.example',
      ["Acme, Inc., acme.example", "Brenlow, brenlow.example"],
    ],
    ["17\tAcme\thttps://acme.example/a?token=1\tBoston", ["Acme, https://acme.example/a"]],
    [
      "Acme, tel: 202 555 0192\nBrenlow (202) 555-0192\nCorvex, +44 20 7946 0002 x12\n1-800 Blooms",
      ["Acme", "Brenlow", "Corvex", "1-800 Blooms"],
    ],
    ["Pat <pat@acme.example>; sam@brenlow.example", ["@acme.example", "@brenlow.example"]],
    ["Acme, Inc., Brenlow, Zorvex", ["Acme, Inc.", "Brenlow", "Zorvex"]],
    ["Acme.example, Brenlow.example", ["Acme.example", "Brenlow.example"]],
    ["Name,Company,State,Email\nPat,Acme,CO,pat@acme.example", ["Acme, @acme.example"]],
    ["Acme\n5f0c2a9e 7b1d 4c3e 9a64 d2e8f1b07c35\nAcme", ["Acme"]],
  ] as const) {
    const { accounts } = readAccounts(pasted);
    expect(accounts.map(labelOf), pasted).toEqual(read);
    expect(readAccounts(writeAccounts(accounts)).accounts, pasted).toEqual(accounts);
  }
});

editing("pasted accounts are matched or confirmed in place, and none is a prospect", async ({ page, server }) => {
  const traits = { industries: ["Music"], products: ["Radio", "Playlists"], technologies: ["Go"] };
  const inputs = [
    { key: "tune", name: "Tune.fm", domain: "tunefm.com" },
    { key: "ada", name: "Ada's List", domain: "adaslist.com" },
    { key: "flick", name: "Flickwell", domain: "flickwell.com" },
    { key: "zorvex-us", name: "Zorvex", city: "Boston" },
    { key: "zorvex-de", name: "Zorvex", city: "Bremen" },
    { key: "new", name: "Newcomer" },
    { key: "other", name: "Ottermill" },
  ].map((company) => ({ ...company, ...traits }));
  await mutate(server, "mutation ($inputs: [CompanyInput!]!) { upsertCompanies(inputs: $inputs) { id } }", {
    inputs: [...inputs, { key: "far", name: "Farholt", industries: ["Mining"] }],
  });
  await mutate(server, "mutation { refreshEmbeddings { store } }");
  const prospects = panel(page, "Prospects").locator("td[data-label=Company]");
  const account = (name: string) => panel(page, "Your accounts").getByRole("listitem", { name });

  await page.goto("/whitespace");
  await page.getByLabel("Accounts", { exact: true }).fill("Zorvex");
  await press(page, "Find whitespace");
  await expect(page.getByText("None of your accounts is matched")).toBeVisible();
  await page
    .getByRole("textbox", { name: "Accounts" })
    .fill("Tune.fm\nAda's List, adaslist.com\nFlickwell (flickwell.com)\nZorvex\nQqqzzz\npat@flickwell.com");
  await press(page, "Find whitespace");
  await expect(panel(page, "Your accounts")).toContainText("1 not sure · 1 not found · 4 matched");
  expect(page.url()).not.toContain("pat");
  // Likenesses are worked out in the background.
  await expect(async () => {
    await page.reload();
    await expect(prospects.filter({ hasText: "Newcomer" })).toBeVisible({ timeout: 3000 });
  }).toPass();
  await expect(prospects.filter({ hasText: /Zorvex|Tune|Ada|Flickwell/ })).toHaveCount(0);
  await expect(page.getByText("Held back: 2 companies")).toBeVisible();
  await accessible(page);

  await account("Zorvex")
    .getByRole("button", { name: /Bremen/ })
    .click();
  await expect(button(account("Zorvex"), "Change")).toBeFocused();
  await press(account("Qqqzzz"), "Find");
  await pick(page, "Company for Qqqzzz", "Ottermill");
  await page.reload();
  await expect(account("Zorvex").getByRole("link")).toHaveAttribute("href", "/company?key=zorvex-de");
  await expect(account("Qqqzzz")).toContainText("Confirmed Ottermill");
  await expect(prospects.filter({ hasText: "Newcomer" })).toBeVisible();
  await expect(prospects.filter({ hasText: /Zorvex|Ottermill/ })).toHaveCount(0);
});

const careers = `mutation {
  upsertCompanies(inputs: [
    { key: "us", name: "Ardwick" }, { key: "them", name: "Brenlow", domain: "brenlow.example" },
    { key: "old", name: "Oldmill" }, { key: "vague", name: "Vaguely" }, { key: "empty", name: "Hollow" }
  ]) { id }
  upsertPeople(inputs: [{ key: "ada", name: "Ada Zorvex" }, { key: "bo", name: "Bo Quill" }, { key: "cy", name: "Cy Marl" }]) { id }
  upsertEmployments(inputs: [
    { person: "ada", company: "us", title: "Head of Sales", start: "2015", current: true }
    { person: "bo", company: "them", title: "CTO", start: "2016", current: true }
    { person: "ada", company: "old", title: "Analyst", start: "2009", end: "2011" }
    { person: "bo", company: "old", title: "Engineer", start: "2010", end: "2013" }
    { person: "cy", company: "old", title: "Clerk", start: "2001", end: "2009" }
    { person: "cy", company: "vague", title: "Founder" }
  ]) { key }
}`;

editing("introductions carry their jobs, and an empty list names its cause", async ({ page, server }) => {
  await mutate(server, careers);
  await page.goto("/introductions?from=Company:us&to=Company:them&skill=juggling&title=CTO");
  await expect(page.locator(".lifts button")).toHaveText(["1 without the skill filter"]);
  await press(page, "1 without the skill filter");
  await expect(panel(page, "Introductions").locator("tbody td")).toHaveText([
    "Ada ZorvexHead of Sales",
    "Bo QuillCTO",
    "Worked together at OldmillAda Zorvex: Analyst, 2009–2011Bo Quill: Engineer, 2010–2013",
    "2.0",
  ]);
  const file = Papa.parse(await downloaded(page, button(page, "CSV")), { header: true, dynamicTyping: true });
  expect(file.data).toMatchObject([
    {
      "Contact title": "CTO",
      "Contact domain": "brenlow.example",
      Reason: "Worked together at Oldmill",
      "Introducer start there": 2009,
      "Years together": 2,
      "Days together": 730,
    },
  ]);
  await accessible(page);

  await page.goto("/introductions?from=Company:us&to=Company:vague");
  await expect(page.locator(".empty")).toContainText("Nobody is known to work at Vaguely now.");
  await press(page, "1 if jobs that are not known to have ended count");
  await expect(page.getByRole("row", { name: /Cy Marl/ })).toContainText("Founder (may have ended)");
  await page.goto("/introductions?from=Company:us&to=Company:gone");
  await expect(page.locator(".empty")).toContainText("no such company as “gone”");
});

editing("no chain names its cause", async ({ page, server }) => {
  await mutate(server, careers);
  await page.goto("/path?from=Person:bo&to=Person:cy&through=stories");
  await press(page, "A chain of 2 links exists through other kinds of link");
  await expect(page.getByRole("article")).toContainText("Oldmill");
  await page.getByLabel("Colleagues must have overlapped").click();
  await expect(button(page, "A chain of 2 links exists if colleagues need not have overlapped")).toBeVisible();
  await page.goto("/path?from=Person:bo&to=Company:empty&through=jobs");
  await expect(page.locator(".empty")).toContainText("No chain of 24 links or fewer");
  await page.goto("/path?from=Person:bo&to=Person:gone");
  await expect(page.locator(".empty")).toContainText("no such record as “gone”");
});

test("several chains show their evidence, and go around what is avoided", async ({ page }) => {
  const chains = page.getByRole("article");
  await page.goto("/path?from=Person:pat&to=Person:sam");
  await expect(chains).toHaveCount(3);
  await expect(chains.first()).toContainText("from 2014-03 until 2019-08");
  await chains.first().getByRole("button", { name: "Avoid Lanternfish Energy" }).click();
  await expect(page.getByRole("group", { name: "Avoided" })).toBeFocused();
  await pick(page, "Avoid", "Northwind Logistics");
  await page.reload();
  await expect(page.getByRole("button", { name: /^Stop avoiding/ })).toHaveText([/Lanternfish/, /Northwind/]);
  await expect(chains).toHaveCount(3);
  await expect(chains.locator("a[href$='key=lanternfish'], a[href$='key=northwind']")).toHaveCount(0);
  await expect(chains.locator("q").first()).toContainText("Pat Marlowick");
  await accessible(page);
  await press(page, "1");
  await expect(chains).toHaveCount(1);
});
