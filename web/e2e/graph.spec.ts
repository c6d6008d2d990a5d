import { expect, type Page } from "@playwright/test";
import type { Core } from "cytoscape";
import { readFile } from "node:fs/promises";
import { button, clickDrawn, drawing, editing, failing, panel, press, saved, test } from "./fixtures";
import { mutate } from "./server";

const canvas = (page: Page) => page.locator(".canvas[role=img]");
const nodeCount = async (page: Page) => (await drawing(page)).boxes.length;
const scrolled = (page: Page) => page.evaluate(() => scrollY);

/** The drawing, once it has as many nodes as the list under it. */
async function settled(page: Page) {
  await expect(page.locator(".graph")).toHaveAttribute("aria-busy", "false");
  await expect(async () => {
    await expect(page.locator(".graph summary")).toHaveText(new RegExp(`^${await nodeCount(page)} nodes`), {
      timeout: 500,
    });
  }).toPass();
  return drawing(page);
}

async function growFromList(page: Page, name: string) {
  const before = await nodeCount(page);
  const entry = button(page.locator("figcaption"), name);
  await entry.press("Enter");
  await expect.poll(() => nodeCount(page)).toBeGreaterThan(before);
  await expect(entry).toBeFocused();
}

test("more rows and a grown graph open anew as they were, in whatever order they came", async ({ page }) => {
  const rows = panel(page, "Colleagues").locator("td:first-child");
  async function showMore(expected: number) {
    await press(panel(page, "Colleagues"), "Show more");
    await expect(rows).toHaveCount(expected);
  }
  async function open() {
    await page.goto("/person?key=pat&view=Colleagues");
    await settled(page);
    await page.locator(".graph summary").click();
  }
  await open();
  for (const expected of [24, 36, 48]) {
    const before = await settled(page);
    await showMore(expected);
    expect((await settled(page)).ids).toEqual(expect.arrayContaining(before.ids));
  }
  await expect(page.getByText("The graph draws the first 36 rows.")).toBeVisible();
  await growFromList(page, "Lanternfish Energy");
  await growFromList(page, "Northwind Logistics");
  const { ids, places, pieces } = await settled(page);
  const names = await rows.allTextContents();
  expect(pieces).toBe(1);

  await page.reload();
  await expect(rows).toHaveText(names);
  expect(await settled(page)).toMatchObject({ ids, places });

  await open();
  await growFromList(page, "Northwind Logistics");
  await growFromList(page, "Lanternfish Energy");
  for (const expected of [24, 36, 48]) await showMore(expected);
  expect(await settled(page)).toMatchObject({ ids, places });
});

test("a click in the whitespace graph grows it, and the list stays", async ({ page }) => {
  await page.goto("/whitespace#accounts=northwind+logistics");
  const before = await settled(page);
  await clickDrawn(page, "Company:northwind");
  await expect.poll(() => nodeCount(page)).toBeGreaterThan(before.ids.length);
  await expect(page.getByRole("textbox", { name: "Accounts" })).toHaveValue("northwind logistics");
  await expect(panel(page, "Prospects").getByRole("table")).toContainText("Northwind");

  await failing(page, "MatchAccounts");
  await page.getByRole("textbox", { name: "Accounts" }).fill("harbourlight");
  await press(page, "Find whitespace");
  await expect(panel(page, "Prospects")).toContainText(/Try again.*earlier view.*Northwind/);
});

test("a graph that fails to grow stays as it is until it is tried again", async ({ page }) => {
  await page.goto("/company?key=northwind");
  const { ids, places } = await settled(page);
  await page.locator(".graph summary").click();
  const mend = await failing(page, "Neighbours");
  const hub = button(page.locator("figcaption"), "Northwind Logistics");
  await hub.press("Enter");
  await expect(page.getByRole("alert")).toContainText("did not answer");
  await expect(hub).toBeFocused();
  expect(await settled(page)).toMatchObject({ ids, places });

  await mend();
  await button(page, "Try again").press("Enter");
  await expect.poll(() => nodeCount(page)).toBeGreaterThan(ids.length);
  await expect(page.getByRole("figure")).toBeFocused();
  await button(page, "Reset").press("Enter");
  await expect.poll(() => drawing(page)).toMatchObject({ ids, places });
  await expect(page.getByRole("figure")).toBeFocused();
});

test("pictures have a title, a legend and a fitting name", async ({ page }) => {
  await page.goto("/person?key=pat&view=Colleagues");
  const { ids } = await settled(page);
  const svg = await saved(page, button(page, "Save as SVG"));
  const png = await saved(page, button(page, "Save picture"));
  expect(svg.name).toMatch(/^Colleagues of Pat Marlowick \(first 12 of \d+\)\.svg$/);
  expect(png.name).toBe(svg.name.replace(".svg", ".png"));
  const picture = await parsed(page, svg.path);
  expect(`${picture.texts[0]}.svg`).toBe(svg.name);
  expect(picture.texts.slice(-3)).toEqual(["Company", "Person", "Job"]);
  expect(picture.shapes).toBe(ids.length + 2);
  // A PNG's header has its width at this offset.
  expect((await readFile(png.path)).readUInt32BE(16)).toBe(2 * picture.width);
});

editing("a name stays text in a picture and in its file's name", async ({ page, server }) => {
  const name = "../<b>Quill & Ink</b>";
  await mutate(server, `mutation($name: String) { upsertCompanies(inputs: [{ key: "q", name: $name }]) { key } }`, {
    name,
  });
  await page.goto("/company?key=q");
  await expect.poll(() => nodeCount(page)).toBe(1);
  const svg = await saved(page, button(page, "Save as SVG"));
  expect(svg.name).toBe("Network of .. b Quill & Ink b.svg");
  expect((await parsed(page, svg.path)).texts[0]).toBe(`Network of ${name}`);
});

editing("a network grows along posts, stakes and a minister's other record", async ({ page, server }) => {
  await mutate(
    server,
    `mutation {
      upsertCompanies(inputs: [{ key: "q", name: "Quillmarsh" }, { key: "m", name: "Ministry of Barges" }]) { key }
      upsertPeople(inputs: [{ key: "p", name: "O. Fenwhistle" }]) { key }
      upsertMinisters(inputs: [{ key: "o", name: "Odile Fenwhistle", person: "p" }]) { key }
      upsertPosts(inputs: [{ minister: "o", title: "Minister", organisation: "m" }, { minister: "o", title: "Whip" }]) { key }
      upsertOwnerships(inputs: [{ owner: "Person:p", company: "q", share: 40 }]) { key }
    }`,
  );
  await page.goto("/minister?key=o");
  expect((await settled(page)).ids).toEqual(["Company:m", "Minister:o", "Person:p"]);
  await page.locator(".graph summary").click();
  await growFromList(page, "O. Fenwhistle");
  await expect(page.locator(".legend > span")).toHaveText([
    "Company",
    "Person",
    "Minister",
    "Post",
    "Ownership",
    "Identity",
  ]);
  await expect(page.locator("figcaption")).toContainText("O. Fenwhistle — 40% stake");
});

async function parsed(page: Page, path: string) {
  return page.evaluate(
    (source) => {
      const svg = new DOMParser().parseFromString(source, "image/svg+xml");
      return {
        width: Number(svg.documentElement.getAttribute("width")),
        texts: [...svg.querySelectorAll("text")].map((text) => text.textContent),
        shapes: svg.querySelectorAll("g > rect").length,
      };
    },
    await readFile(path, "utf8"),
  );
}

test("the wheel scrolls the page past a graph, and zooms it with Ctrl", async ({ page }) => {
  await page.goto("/person?key=pat&view=Colleagues");
  const { zoom } = await settled(page);
  await canvas(page).hover();
  const top = await scrolled(page);
  await page.mouse.wheel(0, 100);
  await expect.poll(() => scrolled(page)).toBe(top + 100);
  expect((await drawing(page)).zoom).toBe(zoom);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -100);
  await expect.poll(async () => (await drawing(page)).zoom).toBeGreaterThan(zoom);
  expect(await scrolled(page)).toBe(top + 100);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("a tap grows a graph, two fingers zoom it, and one scrolls the page", async ({ page, context }) => {
    await page.goto("/person?key=pat");
    const before = await settled(page);
    await expect(page.getByText("Two fingers zoom")).toBeVisible();
    await canvas(page).tap({ position: before.places[before.ids.indexOf("Company:lanternfish")] });
    await expect.poll(() => nodeCount(page)).toBeGreaterThan(before.ids.length);

    const { zoom } = await settled(page);
    const top = await scrolled(page);
    const { y = 0 } = (await canvas(page).boundingBox()) ?? {};
    const device = await context.newCDPSession(page);
    async function touch(fingers: (step: number) => { x: number; y: number }[]) {
      for (let step = 0; step <= 5; step++)
        await device.send("Input.dispatchTouchEvent", {
          type: step ? "touchMove" : "touchStart",
          touchPoints: fingers(step),
        });
      await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    }
    await touch((step) => [-1, 1].map((side) => ({ x: 195 + side * (50 + 10 * step), y: y + 200 })));
    await expect.poll(async () => (await drawing(page)).zoom).toBeCloseTo(2 * zoom);
    expect(await scrolled(page)).toBe(top);
    expect(await page.evaluate(() => visualViewport?.scale)).toBe(1);

    const { places } = await drawing(page);
    await touch((step) => [{ x: 195, y: y + 200 - 30 * step }]);
    await expect.poll(() => scrolled(page)).toBeGreaterThan(top + 50);
    expect((await drawing(page)).places).toEqual(places);
  });
});

test("no line runs through a node that it does not join", async ({ page }) => {
  for (const view of ["/company?key=northwind", "/person?key=pat&view=Colleagues"]) {
    await page.goto(view);
    await expect.poll(async () => (await drawing(page)).boxes.length).toBeGreaterThan(10);
    const crossed = await page.locator(".canvas[role=img]").evaluate((container) => {
      const { cy } = (container as unknown as { _cyreg: { cy: Core } })._cyreg;
      return cy
        .edges()
        .toArray()
        .flatMap((edge) => {
          const [a, b] = [edge.source().position(), edge.target().position()];
          const points = Array.from({ length: 100 }, (_, i) => ({
            x: a.x + ((b.x - a.x) * i) / 100,
            y: a.y + ((b.y - a.y) * i) / 100,
          }));
          const others = cy.nodes().difference(edge.connectedNodes()).nodes().toArray();
          return others
            .filter((node) =>
              points.some(
                ({ x, y }) => Math.hypot(x - node.position("x"), y - node.position("y")) < node.width() * 0.7,
              ),
            )
            .map((node) => node.id());
        });
    });
    expect(crossed, view).toEqual([]);
  }
});
