import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page, type Route } from "@playwright/test";
import type { Core } from "cytoscape";
import { readFile } from "node:fs/promises";
import Papa from "papaparse";
import { serving } from "./server";
import { emptyNeo4j } from "./stores";

/** Every test fails on a console error or on a request to another host. */
export const test = base.extend<{ store: string; server: string }, { demo: string }>({
  demo: [({}, use) => serving(["--demo"], use), { scope: "worker", timeout: 120_000 }],
  baseURL: ({ demo }, use) => use(demo),
  async store({}, use, info) {
    const store = info.project.name === "neo4j" ? await emptyNeo4j() : info.outputPath("test.db");
    if (store) await use(store);
    else info.skip(true, "No Neo4j is running for the tests: use make test-web.");
  },
  server: [({ store }, use) => serving(["--store", store], use), { timeout: 120_000 }],
  page: async ({ page }, use) => {
    const faults: string[] = [];
    // Chromium itself logs the API's refusals, such as the 401 that makes the explorer ask for a key.
    page.on(
      "console",
      (message) =>
        message.type() === "error" && !message.location().url.endsWith("/graphql") && faults.push(message.text()),
    );
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "request",
      (request) => /^(data:|blob:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || faults.push(request.url()),
    );
    await use(page);
    expect(faults).toEqual([]);
  },
});

const onEmptyStore = test.extend({ baseURL: ({ server }, use) => use(server) });

/** Declares a test that writes. It has a server of its own, on an empty store, and runs on both stores. */
export const editing = (title: string, body: Parameters<typeof onEmptyStore>[2]) =>
  onEmptyStore(title, { tag: "@editing" }, body);

export async function accessible(page: Page) {
  await expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0);
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.flatMap(({ help, nodes }) => nodes.map((node) => `${help}: ${node.html}`))).toEqual([]);
}

/** Hands the requests of one operation to `handle`, until the function that it gives is called. */
export async function intercept(page: Page, operation: string, handle: (route: Route) => unknown) {
  const named = new RegExp(`(query|mutation) ${operation}\\b`);
  const handler = (route: Route) => (named.test(route.request().postData() ?? "") ? handle(route) : route.fallback());
  await page.route("**/graphql", handler);
  return () => page.unroute("**/graphql", handler);
}

export const failing = (page: Page, operation: string) => intercept(page, operation, (route) => route.abort());

export const panel = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
export const button = (within: Page | Locator, name: string) => within.getByRole("button", { name, exact: true });
export const field = (page: Page, name: string) => page.getByRole("dialog").getByLabel(name, { exact: true });
export const press = (within: Page | Locator, name: string) => button(within, name).click();

/** GraphiQL shows its button before its editors have loaded, and does nothing until they have. */
export async function execute(page: Page) {
  await expect(page.locator(".graphiql-query-editor .CodeMirror")).toBeVisible();
  await expect(page.locator(".result-window .CodeMirror")).toBeVisible();
  await page.getByRole("button", { name: /Execute query/ }).click();
}

export async function search(page: Page, text: string) {
  const box = page.getByRole("combobox", { name: "Search" });
  await box.fill(text);
  await box.press("Enter");
}

export async function pick(page: Page, label: string, name: string) {
  await page.getByRole("combobox", { name: label, exact: true }).fill(name);
  await page.getByRole("option", { name }).first().click();
}

export async function save(page: Page, values: Record<string, string>) {
  for (const [name, value] of Object.entries(values)) await field(page, name).fill(value);
  await press(page, "Save");
  await expect(page.getByRole("dialog")).toBeHidden();
}

export async function saved(page: Page, trigger: Locator) {
  const [download] = await Promise.all([page.waitForEvent("download"), trigger.click()]);
  return { name: download.suggestedFilename(), path: await download.path() };
}

export const downloaded = async (page: Page, trigger: Locator) => readFile((await saved(page, trigger)).path, "utf8");

/** A panel's file: its name, and its rows by their columns' names. */
export async function csv(page: Page, within: Locator) {
  const { name, path } = await saved(page, button(within, "CSV").first());
  return { name, rows: Papa.parse<Record<string, string>>(await readFile(path, "utf8"), { header: true }).data };
}

/** Clicks a node or a link where it is drawn on the canvas, and aims again until it is selected. */
export async function clickDrawn(page: Page, id: string) {
  const canvas = page.locator(".graph[aria-busy=false] .canvas[role=img]");
  const look = () =>
    canvas.evaluate((container, id) => {
      const element = (container as unknown as { _cyreg?: { cy: Core } })._cyreg?.cy.getElementById(id);
      if (!element?.length) return;
      const position = element.group() === "nodes" ? element.renderedPosition() : element.renderedMidpoint();
      return { position, selected: element.selected() };
    }, id);
  await expect.poll(look).toBeDefined();
  await expect(async () => {
    await canvas.click({ position: (await look())?.position });
    await expect.poll(look, { timeout: 5000 }).toMatchObject({ selected: true });
  }).toPass({ timeout: 30_000 });
}

/** The graph's scale and number of pieces, and each node's id, place on the canvas, and box with its label. */
export const drawing = (page: Page) =>
  page.locator(".canvas[role=img]").evaluate((container) => {
    const cy = (container as unknown as { _cyreg?: { cy: Core } })._cyreg?.cy;
    const nodes = cy?.nodes().toArray() ?? [];
    return {
      zoom: cy?.zoom() ?? 0,
      pieces: cy?.elements().components().length,
      ids: nodes.map((node) => node.id()),
      places: nodes.map((node) => node.renderedPosition()),
      boxes: nodes.map((node) => node.boundingBox()),
    };
  });
