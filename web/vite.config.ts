import { defineConfig } from "vite";

export default defineConfig({
  build: {
    outDir: "dist/app",
    chunkSizeWarningLimit: 1000,
    reportCompressedSize: false,
    rolldownOptions: { input: ["index.html", "graphiql.html"], checks: { moduleLevelDirective: false } },
  },
  server: { proxy: { "/graphql": { target: "http://127.0.0.1:8080", ws: true } } },
});
