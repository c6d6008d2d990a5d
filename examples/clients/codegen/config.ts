import type { CodegenConfig } from "@graphql-codegen/cli";

export default {
  schema: process.env.INTERLOCK_URL ?? "http://127.0.0.1:8080/graphql",
  documents: "codegen/introductions.ts",
  generates: {
    "codegen/generated/": {
      preset: "client",
      config: {
        documentMode: "string",
        useTypeImports: true,
        enumsAsTypes: true,
        strictScalars: true,
        scalars: { PartialDate: "string", Time: "string", JSON: "Record<string, unknown>" },
      },
    },
  },
} satisfies CodegenConfig;
