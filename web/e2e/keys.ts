import { expect, type Page } from "@playwright/test";
import { field, press } from "./fixtures";
import { interlock, mutate } from "./server";

export const keyIn = (store: string, name: string, scopes: string) =>
  interlock("keys", "create", name, "--scopes", scopes, "--store", store);

export async function enter(page: Page, key: string) {
  await field(page, "API key or token").fill(key);
  await press(page, "Continue");
}

/** Servers follow a first key, or a revocation, within a second. */
export const refuses = (server: string, key?: string) =>
  expect(() => expect(mutate(server, "{ caller { scopes } }", {}, key)).rejects.toThrow("UNAUTHENTICATED")).toPass();
