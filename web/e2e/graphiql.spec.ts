import { expect } from "@playwright/test";
import { readdir, readFile } from "node:fs/promises";
import { execute, press, test } from "./fixtures";
import { interlock, mutate, serving } from "./server";

test("GraphiQL asks for a key in a new tab, and keeps the query", ({ page, store }) => {
  const key = interlock("keys", "create", "reader", "--scopes", "read", "--store", store);
  return serving(["--store", store], async (url) => {
    // GraphiQL asks twice for a schema that it is refused. The second refusal comes after the right key's answer.
    let refusals = 0;
    await page.route("**/graphql", async (route) => {
      if (route.request().headers().authorization === "Bearer wrong" && ++refusals === 2)
        await page.waitForResponse((response) => response.url().endsWith("/graphql") && response.ok());
      await route.continue();
    });
    await page.goto(`${url}/graphiql#${new URLSearchParams({ query: "{ status { store } }" })}`);
    for (const [said, typed] of [
      ["This server needs a key", "wrong"],
      ["did not accept that key", key],
    ] as const) {
      await expect(page.getByRole("alert")).toContainText(said);
      if (typed === key) await expect.poll(() => refusals).toBe(2);
      await page.getByLabel("API key or token").fill(typed);
      await press(page, "Continue");
    }
    await page.getByRole("button", { name: "Show Documentation Explorer" }).click();
    await expect(page.getByText("Root Types")).toBeVisible();
    await execute(page);
    await expect(page.locator(".result-window")).toContainText("embedded");
    await expect(page.getByLabel("API key or token")).toHaveCount(0);
    expect(page.url() + (await page.evaluate(() => JSON.stringify(localStorage)))).not.toContain(key);
  });
});

test("GraphiQL's examples give no error on an empty store, with only the read scope", ({ store }) => {
  const key = interlock("keys", "create", "reader", "--scopes", "read", "--store", store);
  return serving(["--store", store], async (url) => {
    const names = await readdir("examples");
    expect(names).not.toEqual([]);
    for (const name of names) await mutate(url, await readFile(`examples/${name}`, "utf8"), {}, key);
  });
});
