import { defineConfig } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const onPath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((dir) => [join(dir, "chromium"), join(dir, "chromium-browser")])
  .find(existsSync);

export default defineConfig({
  testDir: "e2e",
  workers: 1,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  projects: [{ name: "embedded" }, { name: "neo4j", grep: /@editing/ }],
  use: {
    actionTimeout: 15_000,
    launchOptions: { executablePath: process.env.CHROMIUM ?? onPath, args: ["--disable-gpu", "--disable-quic"] },
  },
});
