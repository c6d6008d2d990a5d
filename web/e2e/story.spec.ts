import { expect } from "@playwright/test";
import { editing, panel, pick, press, test } from "./fixtures";
import { mutate } from "./server";

test("an editor settles a name, and blocks, unblocks and pins links", async ({ page }) => {
  await page.goto("/story?key=harbourlight-results");
  await expect(page.locator("mark.ambiguous")).toHaveText("Alex Fenmarrow");
  await press(panel(page, "Which Alex Fenmarrow?").getByRole("listitem").filter({ hasText: "Oakhollow" }), "This one");
  await expect(page.locator("mark.ambiguous")).toHaveCount(0);
  const mention = (name: string) => panel(page, "Mentions").getByRole("listitem").filter({ hasText: name });
  await press(mention("Sam Okonvale"), "Block");
  await expect(mention("Sam Okonvale")).toHaveCount(0);
  await press(panel(page, "Blocked"), "Unblock");
  await expect(mention("Sam Okonvale")).toBeVisible();
  await pick(page, "Pin a link", "Dana Quillfeather");
  await expect(mention("Dana Quillfeather")).toContainText("Pinned by an editor");
});

editing("an editor says that a name is none of its namesakes", async ({ page, server }) => {
  await mutate(
    server,
    `mutation {
        upsertPeople(inputs: [{ key: "a", name: "Ada Zorvex" }, { key: "b", name: "Ada Zorvex" }]) { id }
        upsertStories(inputs: [{ key: "s", title: "A ruling", body: "The case was heard by Ada Zorvex today." }]) { id }
      }`,
  );
  await page.goto("/story?key=s");
  await press(page, "None of these");
  await expect(panel(page, "Blocked").getByRole("listitem")).toHaveCount(2);
  await expect(page.locator("mark")).toHaveCount(0);
});
