import neo4j from "neo4j-driver";
import { existsSync } from "node:fs";
import { join } from "node:path";

const {
  INTERLOCK_TEST_NEO4J_URI: uri,
  INTERLOCK_TEST_NEO4J_PASSWORD: password = "",
  INTERLOCK_TEST_NEO4J_HOME: home = "",
  INTERLOCK_TEST_REQUIRE_NEO4J: required,
} = process.env;

export const neo4jLogin = { NEO4J_USERNAME: "neo4j", NEO4J_PASSWORD: password, NEO4J_DATABASE: "neo4j" };

/** Empties the throwaway server of `scripts/neo4j.sh with` and gives its address, if there is one. */
export async function emptyNeo4j() {
  if (!uri && required) throw new Error("No Neo4j is running for the tests.");
  if (!uri) return;
  if (!existsSync(join(home, "throwaway"))) throw new Error("This Neo4j was not started for the tests.");
  const driver = neo4j.driver(uri, neo4j.auth.basic("neo4j", password));
  // The schema and the node that records it stay, since making them again takes seconds.
  await driver.executeQuery("MATCH (n) WHERE NOT n:Interlock DETACH DELETE n").finally(() => driver.close());
  return uri;
}
