schema: schema.graphql
documents: graphql.ts
emitLegacyCommonJSImports: false
generates:
  generated/graphql/:
    preset: client
    presetConfig: { fragmentMasking: false }
    config:
      enumsAsTypes: true
      strictScalars: true
      scalars: { JSON: unknown }
