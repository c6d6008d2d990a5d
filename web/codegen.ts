import type { CodegenConfig } from "@graphql-codegen/cli";

export default {
  schema: "../schema.graphqls",
  documents: "src/**/*.graphql",
  generates: {
    "src/generated/": {
      preset: "client",
      presetConfig: { fragmentMasking: false },
      config: {
        documentMode: "string",
        enumsAsTypes: true,
        skipTypename: true,
        useTypeImports: true,
        scalars: { PartialDate: "string", Time: "string", JSON: "CompanyFilter" },
      },
    },
  },
} satisfies CodegenConfig;
