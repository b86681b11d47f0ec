// What may import what. `import-rules.ts` turns these tables into checks.

/** What each library may depend on, by its folder. The CLI may depend on whatever it declares. */
export const ALLOWED_DEPENDENCIES: Readonly<Record<string, readonly string[]>> = {
  abstractions: [],
  reducers: ["@ahp/abstractions"],
  client: ["@ahp/abstractions", "@ahp/reducers", "@opentelemetry/api"],
  "transport-ws": ["@ahp/abstractions", "ws"],
  "serializer-ajv": ["@ahp/abstractions", "ajv"],
  multihost: ["@ahp/abstractions", "@ahp/client"],
  react: ["@ahp/client", "react"],
  host: ["@ahp/abstractions", "@ahp/reducers", "@ahp/serializer-ajv", "@opentelemetry/api", "ws"],
  "store-sqlite": ["@ahp/abstractions", "@ahp/host", "libsql"],
  "agent-acp": ["@ahp/abstractions", "@ahp/host", "@agentclientprotocol/sdk", "zod"],
  testing: ["@ahp/abstractions", "@ahp/reducers", "@ahp/host", "ws"],
};

/** A library must use the app's copy of these, so it declares them as peers. */
export const PEERS: readonly string[] = ["@opentelemetry/api", "react"];

/** Packages that run only on Node. In the others, only the folders of `src/` below may use it. */
export const NODE_PACKAGES: readonly string[] = ["cli", "store-sqlite", "agent-acp"];
export const NODE_FOLDERS: readonly string[] = ["node", "discovery", "internal/folders"];

/** These may import each other, so long as no cycle forms. */
export const CLIENT_FEATURES: readonly string[] = [
  "sessions",
  "turns",
  "inputs",
  "tools",
  "attachments",
  "changes",
  "automations",
  "terminals",
  "resources",
];

/** The parts of the client's `src/`. Each may import only those in earlier rows. */
export const CLIENT_LAYERS: readonly (readonly string[])[] = [
  ["support"],
  ["dialect.ts"],
  ["rpc"],
  ["raw-client", "channels"],
  ["connection"],
  CLIENT_FEATURES,
  ["node"],
];
