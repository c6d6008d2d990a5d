// Serves @neo4j/graphql on loopback, with a worker for each core, and prints its address.

import cluster from "node:cluster";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { availableParallelism } from "node:os";

if (cluster.isPrimary) {
  let waiting = availableParallelism();
  for (let i = 0; i < waiting; i++) cluster.fork();
  cluster.on("listening", (_, { port }) => --waiting === 0 && console.log(`http://127.0.0.1:${port}`));
  cluster.on("exit", () => process.exit(1));
} else {
  const { Neo4jGraphQL } = await import("@neo4j/graphql");
  const { createYoga } = await import("graphql-yoga");
  const neo4j = await import("neo4j-driver");

  const { NEO4J_URI = "", NEO4J_USERNAME = "", NEO4J_PASSWORD = "", NEO4J_DATABASE } = process.env;
  const driver = neo4j.driver(NEO4J_URI, neo4j.auth.basic(NEO4J_USERNAME, NEO4J_PASSWORD), { telemetryDisabled: true });
  const typeDefs = readFileSync(new URL("schema.graphql", import.meta.url), "utf8");
  const yoga = createYoga({
    schema: await new Neo4jGraphQL({ typeDefs, driver }).getSchema(),
    context: { sessionConfig: { database: NEO4J_DATABASE } },
    healthCheckEndpoint: "/readyz",
    graphiql: false,
  });
  createServer(yoga).listen(0, "127.0.0.1");
}
