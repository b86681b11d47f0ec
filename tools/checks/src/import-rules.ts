import type { IForbiddenRuleType } from "dependency-cruiser";
import {
  ALLOWED_DEPENDENCIES,
  CLIENT_FEATURES,
  CLIENT_LAYERS,
  NODE_FOLDERS,
  NODE_PACKAGES,
  PEERS,
} from "./architecture.js";
import { importableNames, type Manifest } from "./repository.js";

type Manifests = ReadonlyMap<string, Manifest>;

const anyOf = (patterns: readonly string[]) => `(?:${patterns.join("|")})`;
const inClient = (parts: readonly string[]) => `^packages/client/src/${anyOf(parts)}(?:/|$)`;
const declaredBy = (manifest: Manifest) =>
  Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies, ...manifest.optionalDependencies });

const NODE_SOURCE = [`^packages/${anyOf(NODE_PACKAGES)}/`, `^packages/[^/]+/src/${anyOf(NODE_FOLDERS)}/`];
const NODE_IMPORTS = ["^ws(?:/|$)", `^@ahp/[^/]+/${anyOf(NODE_FOLDERS)}$`, `^@ahp/${anyOf(NODE_PACKAGES)}(?:/|$)`];
const COMPILER = "^packages/serializer-ajv/src/compile/";

/**
 * The architecture as rules for dependency-cruiser. `to.path` is matched against a path from the repository's root for
 * a relative import, and against the name as written for any other.
 */
export function importRules(manifests: Manifests): IForbiddenRuleType[] {
  return [
    { name: "no-cycle", from: {}, to: { circular: true } },
    {
      name: "stay-in-own-src",
      from: { path: "^packages/([^/]+)/" },
      to: { dependencyTypes: ["local"], pathNot: "^packages/$1/src/" },
    },
    { name: "no-missing-file", from: {}, to: { path: "^[./]", couldNotResolve: true } },
    {
      name: "only-entry-points",
      from: {},
      to: { path: "^@ahp/", pathNot: `^${anyOf([...manifests.values()].flatMap(importableNames))}$` },
    },
    ...[...manifests].map(([folder, manifest]) => ({
      name: "only-declared-dependencies",
      from: { path: `^packages/${folder}/` },
      to: {
        dependencyTypesNot: ["local" as const, "core" as const],
        pathNot: ["^[./]", ...declaredBy(manifest).map((name) => `^${name}(?:/|$)`)],
      },
    })),
    { name: "node-only", from: { pathNot: NODE_SOURCE }, to: { dependencyTypes: ["core"] } },
    { name: "node-only", from: { pathNot: NODE_SOURCE }, to: { path: [...NODE_SOURCE, ...NODE_IMPORTS] } },
    // Ajv compiles with `new Function`, which a strict Content-Security-Policy forbids.
    { name: "ajv-only-in-compile", from: { pathNot: COMPILER }, to: { path: COMPILER } },
    {
      name: "ajv-only-in-compile",
      from: { pathNot: COMPILER },
      to: { path: "^ajv(?:/|$)", preCompilationOnly: false },
    },
    ...clientRules(),
  ];
}

function clientRules(): IForbiddenRuleType[] {
  const layers = CLIENT_LAYERS.flatMap((row, index) =>
    row.map((part) => {
      const usable = [...CLIENT_LAYERS.slice(0, index).flat(), ...(row === CLIENT_FEATURES ? row : [part])];
      return {
        name: "client-layers",
        from: { path: inClient([part]) },
        to: { path: "^packages/client/", pathNot: inClient(usable) },
      };
    }),
  );
  return [
    ...layers,
    {
      name: "client-file-needs-a-layer",
      from: { path: "^packages/client/", pathNot: inClient([...CLIENT_LAYERS.flat(), "index.ts"]) },
      to: { path: "^packages/client/" },
    },
    // This shows that a third party could write any feature from the public API.
    {
      name: "features-use-only-types-and-problems",
      from: { path: inClient(CLIENT_FEATURES) },
      to: { path: inClient(["connection", "channels"]), pathNot: "/(?:types|[a-z-]*problems)\\.ts$" },
    },
  ];
}

/** One line for each declared dependency that the architecture does not allow. */
export function manifestFaults(manifests: Manifests): string[] {
  return [...manifests].flatMap(([folder, manifest]) => {
    if (folder === "cli") return [];
    const path = `packages/${folder}/package.json`;
    const allowed = ALLOWED_DEPENDENCIES[folder];
    if (!allowed) return [`${path}: the package has no import rules in architecture.ts`];
    return declaredBy(manifest).flatMap((name) => {
      if (!allowed.includes(name)) return `${path} declares ${name}: the package may not depend on it`;
      return PEERS.includes(name) && manifest.dependencies?.[name] ? `${path} declares ${name}: it must be a peer` : [];
    });
  });
}
