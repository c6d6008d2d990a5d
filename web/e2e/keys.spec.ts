import { expect } from "@playwright/test";
import { button, editing, field, panel, press, save, test } from "./fixtures";
import { audience, issuing } from "./issuer";
import { enter, keyIn, refuses } from "./keys";
import { interlock, mutate, serving } from "./server";

const ada = `mutation { upsertPeople(inputs: [{ key: "p", name: "Ada", email: "ada@example.com" }]) { id } }`;

editing("a key is asked for, and its scopes decide what is shown and saved", async ({ page, server, store }) => {
  await mutate(server, ada);
  const [editor, reader] = [keyIn(store, "editor", "read,write"), keyIn(store, "reader", "read,contact")];
  await refuses(server);
  await page.goto("/person?key=p");
  await enter(page, "wrong");
  await expect(page.getByRole("dialog")).toContainText("did not accept");
  await enter(page, editor);
  await expect(panel(page, "Facts")).toContainText("Needs the contact scope");
  await press(page, "Edit");
  await expect(field(page, "Skills")).toBeVisible();
  await expect(page.getByLabel(/E-mail|Phone|Ad IDs/)).toHaveCount(0);
  await save(page, { Name: "Ada Vale" });
  await page.goto("/people");
  await press(page, "Add a person");
  await expect(field(page, "Skills")).toBeVisible();
  await expect(page.getByLabel(/E-mail|Phone|Ad IDs/)).toHaveCount(0);
  await page.goto("/person?key=p");
  await press(page, "API key");
  await enter(page, reader);
  await expect(page.locator("h1")).toHaveText("Ada Vale");
  await expect(panel(page, "Facts")).toContainText("ada@example.com");
  await expect(button(page, "Edit")).toHaveCount(0);
  expect(page.url() + (await page.content())).not.toContain(reader);
});

editing("a revoked key clears what was cached, and the next brings the draft back", async ({ page, server, store }) => {
  await mutate(server, ada);
  const keyFor = (name: string) => keyIn(store, name, "read,write,contact");
  const [first, second, third] = [keyFor("first"), keyFor("second"), keyFor("third")];
  await refuses(server);
  await page.goto("/person?key=p");
  await enter(page, first);
  await expect(panel(page, "Facts")).toContainText("ada@example.com");
  await page.getByRole("navigation", { name: "Sections" }).getByText("People").click();
  await expect(button(page, "Add a person")).toBeVisible();
  interlock("keys", "revoke", "first", "--store", store);
  await refuses(server, first);
  await page.goBack();
  await expect(page.locator("h1")).toHaveText("This graph is private");
  expect(await page.content()).not.toMatch(/Ada|ada@/);

  await enter(page, second);
  await press(page, "Edit");
  await field(page, "Skills").fill("Weaving");
  await field(page, "Phone").fill("+44 20 7946 0002");
  interlock("keys", "revoke", "second", "--store", store);
  await refuses(server, second);
  await press(page, "Save");
  await expect(page.getByRole("dialog")).toContainText("unsaved changes are kept");
  expect(await page.content()).not.toMatch(/Ada|ada@/);
  expect(await page.evaluate(() => JSON.stringify(sessionStorage))).not.toMatch(/7946|ada@/);
  await enter(page, third);
  await expect(field(page, "Skills")).toHaveValue("Weaving");
  await save(page, {});
  await expect(panel(page, "Facts")).toContainText("+44 20 7946 0002");
});

editing("a token that expires during an edit costs no text", ({ page, store }) =>
  issuing((issuer, token) =>
    serving(["--store", store, "--oidc-issuer", issuer, "--oidc-audience", audience], async (url) => {
      const inSeconds = (seconds: number) => token("read write", Math.ceil(Date.now() / 1000) + seconds);
      const lasting = await inSeconds(600);
      await page.goto(`${url}/stories`);
      await enter(page, lasting);
      await press(page, "Add a story");
      await field(page, "Key").fill("s");
      await field(page, "Text").fill("A long piece, typed with care.");
      // The clock starts once the form is filled, so that a slow machine cannot end the token too soon.
      const brief = await inSeconds(1);
      await page.evaluate((token) => sessionStorage.setItem("interlock.key", token), brief);
      await refuses(url, brief);
      await press(page, "Save");
      await expect(page.getByRole("dialog")).toContainText("may have expired");
      await enter(page, lasting);
      await expect(field(page, "Text")).toHaveValue("A long piece, typed with care.");
      await save(page, {});
      await expect(page.locator(".prose")).toHaveText("A long piece, typed with care.");
      await page.close();
    }),
  ),
);

test("a key prompt that was cancelled stays closed", async ({ page, server, store }) => {
  keyIn(store, "reader", "read");
  await refuses(server);
  await page.clock.install();
  await page.goto(server);
  await press(page, "Cancel");
  let requests = 0;
  page.on("request", (request) => request.url().endsWith("/graphql") && requests++);
  await page.clock.runFor(60_000);
  await expect(page.locator("h1")).toHaveText("This graph is private");
  expect(requests).toBe(0);
  await press(page, "Enter a key");
  await expect(field(page, "API key or token")).toBeFocused();
});
