import { expect, type Page, type WebSocketRoute } from "@playwright/test";
import { mkdirSync, writeFileSync } from "node:fs";
import { accessible, button, editing, intercept, panel, press, test } from "./fixtures";
import { enter, keyIn, refuses } from "./keys";
import { interlock, mutate } from "./server";

const adId = "38400000-8cf0-11bd-b23e-10b96e40000d";
const fact = (page: Page, label: string) =>
  page.locator(".claims > div").filter({ has: page.getByText(label, { exact: true }) });
const changes = (page: Page, title = "Recent changes") => panel(page, title).getByRole("listitem");
const company = (server: string, fields: string, dataset = "default") =>
  mutate(server, `mutation { upsertCompanies(inputs: [{ key: "ash", ${fields} }], dataset: "${dataset}") { key } }`);

test("a disputed fact leads to what each dataset says, and a job has sources too", async ({ page }) => {
  await page.goto("/company?key=northwind");
  await panel(page, "Facts").getByRole("link", { name: "Staff is disputed" }).click();
  await expect(page).toHaveURL(/view=Sources/);
  await expect(fact(page, "Staff").locator("dd")).toHaveText([
    /^860 fictional-register/,
    /^910 differs, not shown.*fictional-crm/,
  ]);
  await expect(page.getByRole("link", { name: "Founded is disputed" })).toHaveCount(0);
  await accessible(page);
  await page.goto("/person?key=pat");
  await press(panel(page, "Career"), "Sources of the job of Pat Marlowick at Lanternfish Energy");
  await expect(fact(page, "Start").locator("dd")).toHaveText([/^2014-03 /, /differs, not shown/]);
  await accessible(page);
  await page.goto("/company?key=northwind&view=Owners");
  await press(page, "Sources of the stake of Southquay Freight in Northwind Logistics");
  await expect(fact(page, "Share")).toContainText("25%");
  await page.goto("/minister?key=thackerel");
  await panel(page, "Posts").getByRole("button", { name: "Sources of" }).first().click();
  await expect(fact(page, "Title")).toContainText("Minister");
  await page.goto("/story?key=freight-rules&view=Sources");
  await expect(fact(page, "Title")).toContainText("Imogen Thackerel");
});

editing("an editor takes back a value, and the history tells it", async ({ page, server }) => {
  await company(server, `name: "Ashgrell Mills", city: "Oslo", industries: ["Paper"]`, "register");
  await company(server, `city: "Bergen", founded: 1901, industries: ["Paper", "Pulp"]`);
  await page.goto("/company?key=ash&view=Sources");
  await expect(button(page, "Take back: City")).toBeVisible();
  await expect(button(page, "Take back: Founded")).toHaveCount(0);
  await press(page, "Take back: City");
  await expect(page.getByRole("dialog")).toContainText("Oslo");
  await press(page.getByRole("dialog"), "Take back");
  await expect(panel(page, "Facts")).toContainText("Oslo");
  await expect(fact(page, "City").locator("dd")).toHaveText([/^Oslo register/]);
  await expect(panel(page, "Sources")).toBeFocused();
  await press(page, "History");
  await expect(changes(page, "History")).toHaveText([
    /Ashgrell Mills was changed.*from Bergen to Oslo.*by a local editor/,
    /from Oslo to Bergen.*set to 1901.*gained Pulp/,
    /Ashgrell Mills was added.*from register/,
  ]);
  await accessible(page);
});

editing("sources obey scopes, and ad IDs are read only when asked for", async ({ page, server, store }) => {
  const ida = `{ key: "ida", name: "Ida Quorrel", email: "ida@mills.example", maids: ["${adId}"] }`;
  await mutate(server, `mutation { upsertPeople(inputs: [${ida}], dataset: "crm") { key } }`);
  await mutate(server, `mutation { upsertPeople(inputs: [{ key: "ida", name: "Ida Q. Quorrel" }]) { key } }`);
  let answers = "";
  const stop = await intercept(page, "Claims", async (route) => {
    const response = await route.fetch();
    answers += await response.text();
    await route.fulfill({ response });
  });
  await page.goto("/person?key=ida&view=Sources");
  const sources = panel(page, "Sources");
  await expect(sources).toContainText("ida@mills.example");
  expect(answers).not.toContain(adId);
  await press(page, "Show the sources of ad IDs");
  await expect(fact(page, "Ad IDs")).toContainText(adId);
  await stop();

  const key = keyIn(store, "reader", "read");
  await refuses(server);
  await page.reload();
  await enter(page, key);
  await expect(sources).toContainText("Ad IDs need the identity scope. Contact details need the contact scope.");
  await expect(sources.getByRole("button", { name: "Take back" })).toHaveCount(0);
  await press(page, "History");
  await expect(changes(page, "History")).toHaveCount(2);
  await expect(page.locator("main")).not.toContainText("ida@mills.example");

  await page.goto("/changes");
  await expect(page.getByText("Live", { exact: true })).toBeVisible();
  interlock("keys", "revoke", "reader", "--store", store);
  await expect(page.locator("h1")).toHaveText("This graph is private");
});

editing("datasets are listed by rank with their imports, before they are counted", async ({ page, store }) => {
  const folder = test.info().outputPath("register");
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/companies.csv`, "key,name\nash,Ashgrell Mills\nbry,Bryndle Works\n");
  interlock("import", folder, "--dataset", "register", "--store", store);
  let count = () => {};
  const counted = new Promise<void>((resolve) => (count = resolve));
  await intercept(page, "DatasetSizes", (route) => counted.then(() => route.continue()));
  await page.goto("/sources");
  const datasets = panel(page, "Datasets").locator("tbody tr");
  await expect(datasets).toHaveText([/^Own records.*…1$/, /^register.*…2$/]);
  count();
  await expect(datasets.last().locator("[data-label=Records]")).toHaveText("2");
  await expect(panel(page, "Imports").locator("tbody tr")).toHaveText([/^register.*Finished2000$/]);
  await accessible(page);
  await datasets.getByRole("link", { name: "Own records" }).click();
  await expect(panel(page, "Imports")).toContainText("No import has changed this dataset.");
});

editing("changes come live, resume after a lost connection, and forget an erased person", async ({ page, server }) => {
  let socket: WebSocketRoute | undefined;
  let isDown = false;
  await page.routeWebSocket("**/graphql", (route) => (isDown ? route.close() : (socket = route).connectToServer()));
  await company(server, `name: "Ashgrell Mills"`);
  await page.goto("/changes");
  const live = page.getByText("Live", { exact: true });
  await expect(live).toBeVisible();
  await mutate(
    server,
    `mutation { upsertPeople(inputs: [{ key: "ida", name: "Ida Quorrel" }]) { key }
      upsertEmployments(inputs: [{ person: "ida", company: "ash", title: "Clerk" }]) { key } }`,
  );
  await expect(changes(page)).toHaveText([
    /A job of Ida Quorrel at Ashgrell Mills was added.*Clerk/,
    /Ida Quorrel was added/,
    /Ashgrell Mills was added/,
  ]);
  await accessible(page);

  isDown = true;
  await socket?.close();
  await expect(page.getByText("Not live: the connection was lost")).toBeVisible();
  await company(server, "headcount: 1200");
  isDown = false;
  await expect(changes(page).first()).toContainText("set to 1,200");
  await expect(live).toBeVisible();
  await expect(changes(page)).toHaveCount(4);

  await press(page, "Pause");
  await mutate(server, `mutation { erasePerson(key: "ida") }`);
  await expect(changes(page).first()).toContainText("A person was erased.");
  await expect(page.locator("main")).not.toContainText(/Ida|Clerk/);
  await page.getByLabel("Records").selectOption("Company");
  await expect(changes(page)).toHaveCount(2);
  await page.goto("/changes?type=Post");
  await expect(panel(page, "Recent changes")).toContainText("No change on record passes these filters.");
});
