import { expect } from "@playwright/test";
import { button, clickDrawn, downloaded, drawing, execute, panel, pick, press, search, test } from "./fixtures";
import { mutate, serving } from "./server";

test("a misspelt name is found by keyboard", async ({ page }) => {
  await page.goto("/");
  await expect(panel(page, "The graph now")).toContainText(/2,003\s*people/);
  await page.getByRole("combobox").fill("Northwnd Logistics");
  await expect(page.getByRole("option").first()).toContainText("Northwind");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL("/company?key=northwind");
});

test("a question becomes filters that can be changed and shared", async ({ page }) => {
  await page.goto("/");
  await search(page, "whimsical companies with more than 1000 employees and revenue below 500k");
  const filters = page.getByRole("group", { name: "Filters" });
  await expect(filters).toContainText("Ignored: whimsical");
  await expect(panel(page, "Companies")).toContainText("Lanternfish");
  await filters.getByRole("button", { name: /Remove Revenue/ }).click();
  await page.getByLabel("Staff min").fill("4200");
  await page.getByLabel("Staff max").fill("4200");
  await press(page, "Apply");
  await expect(panel(page, "Companies")).not.toContainText("Lanternfish");
  await page.getByRole("group", { name: "Industry" }).getByRole("checkbox").first().click();
  await page.reload();
  await expect(filters).toContainText("Industry");
  await expect(panel(page, "Companies")).toContainText("Harbourlight");
});

test("an ad ID resolves and enters no address", async ({ page }) => {
  await page.goto("/");
  await search(page, "5F0C2A9E7B1D4C3E9A64D2E8F1B07C35");
  await expect(panel(page, "People")).toContainText("Robin Ashgrell");
  await expect(page).toHaveURL("/ad-id");
  await expect(page.getByText("Open in GraphiQL")).not.toHaveAttribute("href", /5f0c/i);
});

test("a graph grows on click, can be shared, and saves as a picture", async ({ page }) => {
  await page.goto("/person?key=pat");
  await expect(panel(page, "Career")).toContainText("2014–2019");
  await clickDrawn(page, "Company:lanternfish");
  await expect(page.locator(".selection")).toContainText(/Lanternfish.* more links/);
  await page.reload();
  await expect(page.locator("figcaption")).toContainText("Oakhollow");
  expect(await downloaded(page, button(page, "Save picture"))).toMatch(/^.PNG/);
});

test("profiles show colleagues, story connections and similar companies", async ({ page }) => {
  await page.goto("/person?key=pat");
  await press(page, "Colleagues");
  const depth = panel(page, "Colleagues").locator("td[data-label=Depth]").first();
  await expect(depth).toHaveText("1");
  await press(page, "2");
  await expect(depth).toHaveText("2");

  await page.goto("/minister?key=thackerel");
  await press(page, "Through stories");
  await expect(
    page
      .getByRole("row", { name: /^Northwind Logistics/ })
      .locator("a[href^='/story']")
      .first(),
  ).toBeVisible();

  await page.goto("/company?key=northwind");
  await press(page, "Similar companies");
  await expect(page.locator(".legend")).toContainText("Trait");
});

test("paths, introductions and whitespace", async ({ page }) => {
  await page.goto("/path?through=jobs");
  await page.getByRole("combobox", { name: "From" }).fill("Qqqzzz");
  await expect(page.getByRole("status")).toHaveText("No name matches.");
  await pick(page, "From", "Pat Marlowick");
  await pick(page, "To", "Sam Okonvale");
  await expect(page.getByRole("article").first()).toContainText("Lanternfish");

  await page.goto("/introductions?to=Company:harbourlight");
  await pick(page, "Our company", "Northwind Logistics");
  await expect(page.getByRole("row", { name: /^Pat Marlowick.* Sam Okonvale/ })).toBeVisible();
  await page.getByLabel("Contact’s title").fill("Qqqzzz");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: "without the title filter" })).toBeVisible();
  await expect(page.getByLabel("Contact’s title")).toBeFocused();

  await page.goto("/whitespace");
  await page.getByLabel("Accounts").fill("northwind logistics\n\nQqqzzz");
  await press(page, "Find whitespace");
  await expect(page.getByRole("listitem", { name: "Qqqzzz" })).toContainText("Not found");
  await expect(panel(page, "Prospects").getByRole("table")).toContainText("Northwind");
});

test("GraphiQL runs its first example and a view's query", async ({ page }) => {
  await page.goto("/graphiql");
  await execute(page);
  await expect(page.locator(".result-window")).toContainText('"depth": 1');
  await page.goto("/minister?key=thackerel");
  await panel(page, "Facts").getByText("Open in GraphiQL").click();
  await execute(page);
  await expect(page.locator(".result-window")).toContainText("Imogen Thackerel");
});

test("GraphiQL runs a subscription", async ({ page, store }) => {
  await serving(["--store", store], async (url) => {
    const query = "subscription { changes { node { kind key } } }";
    await page.goto(`${url}/graphiql#${new URLSearchParams({ query })}`);
    await execute(page);
    await expect.poll(async () => (await fetch(`${url}/metrics`)).text()).toContain("interlock_subscriptions 1");
    await mutate(url, `mutation { upsertCompanies(inputs: [{ key: "newcomer", name: "Newcomer" }]) { key } }`);
    await expect(page.locator(".result-window")).toContainText("newcomer");
    await page.getByRole("button", { name: /Stop/ }).click();
    await expect.poll(async () => (await fetch(`${url}/metrics`)).text()).toContain("interlock_connections 0");
  });
});

test("views fit a phone, in the dark", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await page.emulateMedia({ colorScheme: "dark" });
  for (const view of ["/", "/companies", "/company?key=northwind&view=Similar+companies", "/story?key=freight-rules"]) {
    await page.goto(view);
    await expect(page.locator(".total").filter({ hasText: /\d/ }).first()).toBeVisible();
    await expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), view).toBe(375);
  }
  await expect(page.locator("html")).toHaveCSS("background-color", "rgb(21, 22, 25)");
});

test("on a phone, filters open above the companies", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await page.goto("/companies");
  await press(page, "Show filters");
  await expect(page.getByLabel("Countries")).toBeInViewport();
  await page.getByLabel("Name", { exact: true }).fill("Northwind Logistics");
  await press(page, "Apply");
  await press(page, "Hide filters");
  await expect(page.getByRole("link", { name: "Northwind Logistics" })).toBeInViewport();
});

test("a crowded graph keeps its labels apart and readable", async ({ page }) => {
  for (const [width, view, leastZoom] of [
    [1280, "/person?key=pat&view=Colleagues&depth=2", 0.7],
    [375, "/company?key=northwind&view=Similar+companies", 0.5],
  ] as const) {
    await page.setViewportSize({ width, height: 800 });
    await page.goto(view);
    await expect.poll(async () => (await drawing(page)).boxes.length).toBeGreaterThan(10);
    const { boxes, zoom } = await drawing(page);
    const overlapping = boxes.filter((a) =>
      boxes.some((b) => a !== b && a.x1 < b.x2 && b.x1 < a.x2 && a.y1 < b.y2 && b.y1 < a.y2),
    );
    expect(overlapping, view).toEqual([]);
    expect(zoom, view).toBeGreaterThan(leastZoom);
  }
});

test("a view that failed says why, and can be tried again", async ({ page }) => {
  await page.route("/graphql", (route) => route.fulfill({ json: { errors: [{ message: "The store is busy." }] } }));
  await page.goto("/ministers");
  await expect(page.getByRole("alert")).toContainText("The store is busy.");
  await page.unrouteAll();
  await press(page, "Try again");
  await expect(page.getByRole("link", { name: "Imogen Thackerel" })).toBeVisible();
  await expect(button(page, "Add a minister")).toBeVisible();
});

test("a search says when it shows only the best matches", async ({ page }) => {
  await page.goto("/search?q=Ma");
  await expect(panel(page, "Names")).toContainText("These are the 50 best matches");
});
