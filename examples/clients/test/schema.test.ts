import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { buildSchema, findBreakingChanges } from "graphql";

const released = readFileSync("released.graphqls", "utf8");

function breaks(schema: string) {
  return findBreakingChanges(buildSchema(released), buildSchema(schema)).map(({ description }) => description);
}

test("schema.graphqls breaks no client of the released schema", () => {
  assert.deepEqual(breaks(readFileSync("../../schema.graphqls", "utf8")), []);
});

test("a removed field is caught, and an added one is allowed", () => {
  assert.deepEqual(breaks(released.replace("failedJobs: Int!", "")), ["Status.failedJobs was removed."]);
  assert.deepEqual(breaks(`${released} extend type Status { uptime: Int }`), []);
});
