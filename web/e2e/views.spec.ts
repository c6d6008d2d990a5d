import { expect, type Page } from "@playwright/test";
import { accessible, press, test } from "./fixtures";

const pages = [
  "/",
  "/search?q=Alex+Fenmarrow",
  "/search?q=logistics+companies+with+over+100+staff",
  "/companies",
  "/people?seniority=BOARD",
  "/ministers",
  "/stories",
  "/path?from=Person:pat&to=Minister:thackerel",
  "/interlocks",
  "/revolving-door",
  "/introductions?from=Company:northwind&to=Company:harbourlight",
  "/whitespace#accounts=Northwind+Logistics%0ASouthquay",
  "/sources",
  "/changes",
];
const pagesWithTabs = [
  "/company?key=northwind",
  "/person?key=pat",
  "/minister?key=thackerel",
  "/story?key=harbourlight-results",
  "/review",
];

async function isSound(page: Page) {
  await expect(page.locator("h1")).toBeVisible();
  await accessible(page);
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(
    await page.evaluate(() => document.documentElement.scrollWidth - innerWidth),
    "sticks out",
  ).toBeLessThanOrEqual(0);
}

test("the demo has a board, an interlock and a duplicate to look at", async ({ page }) => {
  for (const [address, text] of [
    ["/company?key=northwind&view=Board", "Chair of the Board"],
    ["/interlocks", "Oakhollow Capital"],
    ["/review", "Tidewrack Ferries Ltd"],
  ] as const) {
    await page.goto(address);
    await expect(page.locator("main")).toContainText(text);
  }
});

for (const [screen, options] of Object.entries({
  "a light desktop": { viewport: { width: 1280, height: 900 }, colorScheme: "light" },
  "a dark phone": { viewport: { width: 375, height: 700 }, colorScheme: "dark" },
} as const))
  test.describe(`on ${screen}`, () => {
    test.use(options);
    test.describe.configure({ timeout: 180_000 });

    test("every page fits, and has no serious fault of accessibility", async ({ page }) => {
      for (const address of pages) await test.step(address, () => page.goto(address).then(() => isSound(page)));
    });

    for (const address of pagesWithTabs)
      test(`so does every tab of ${address}`, async ({ page }) => {
        await page.goto(address);
        const tabs = page.locator("nav.tabs button");
        await expect(tabs.first()).toBeVisible();
        for (const tab of await tabs.all()) {
          await tab.click();
          await expect(tab).toHaveAttribute("aria-pressed", "true");
          await test.step(await tab.innerText(), () => isSound(page));
        }
      });

    test("so does a form", async ({ page }) => {
      await page.goto("/company?key=northwind");
      await press(page, "Edit");
      await isSound(page);
    });
  });
