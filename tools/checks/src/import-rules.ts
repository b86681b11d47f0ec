import { isBuiltin } from "node:module";
import { posix } from "node:path";
import ts from "typescript";
import type { Manifest, TextFile } from "./repository.js";

const LIBRARIES: Record<string, readonly string[]> = {
  abstractions: [],
  reducers: ["@ahp/abstractions"],
  client: ["@ahp/abstractions", "@ahp/reducers", "@opentelemetry/api"],
  "transport-ws": ["@ahp/abstractions", "ws"],
  "serializer-ajv": ["@ahp/abstractions", "ajv"],
  multihost: ["@ahp/abstractions", "@ahp/client"],
  testing: ["@ahp/abstractions", "@ahp/reducers", "ws"],
};

/** What each package may depend on. */
const ALLOWED: Record<string, readonly string[]> = {
  ...LIBRARIES,
  cli: [
    ...Object.keys(LIBRARIES).map((folder) => `@ahp/${folder}`),
    "@opentelemetry/api",
    "@opentelemetry/sdk-metrics",
    "commander",
  ],
};

/** The folders of the client. Each may import only those before it. */
const LAYERS = ["wire", "host", "agent", "node"];

interface Import {
  /** Absent where it is computed at run time. */
  readonly specifier: string | undefined;
  readonly typeOnly: boolean;
  readonly line: number;
}

/** A source file: its package's folder, and its first step under `src/`. */
interface Place {
  readonly folder: string;
  readonly area: string;
}

/** One line for each import or declared dependency that the architecture does not allow. */
export function importFaults(sources: readonly TextFile[], manifests: ReadonlyMap<string, Manifest>): string[] {
  const declared = [...manifests].flatMap(([folder, manifest]) => manifestFaults(folder, manifest));
  const imported = sources.flatMap((file) =>
    importsOf(file).flatMap((found) => {
      const fault = faultOf(file.path, found, manifests);
      return fault ? [`${file.path}:${found.line} imports ${found.specifier ?? "a computed name"}: ${fault}`] : [];
    }),
  );
  return [...declared, ...imported];
}

function manifestFaults(folder: string, manifest: Manifest): string[] {
  const path = `packages/${folder}/package.json`;
  const allowed = ALLOWED[folder];
  if (!allowed) return [`${path}: the package has no import rules`];
  return Object.entries(manifest)
    .filter(([field]) => ["dependencies", "peerDependencies", "optionalDependencies"].includes(field))
    .flatMap(([, versions]) => Object.keys(versions))
    .filter((name) => !allowed.includes(name))
    .map((name) => `${path} declares ${name}: the package may not depend on it`);
}

function placeOf(path: string): Place | undefined {
  const [, folder, area] = /^packages\/([^/]+)\/src\/([^/]+)/.exec(path) ?? [];
  return folder && area ? { folder, area } : undefined;
}

const runsOnNode = ({ folder, area }: Place) => folder === "cli" || area === "node";

function faultOf(path: string, found: Import, manifests: ReadonlyMap<string, Manifest>): string | undefined {
  const from = placeOf(path);
  const { specifier } = found;
  if (!from) return "the file is in no package's src/";
  if (specifier === undefined) return "it cannot be checked";
  if (specifier.startsWith(".")) return relativeFault(from, placeOf(posix.join(posix.dirname(path), specifier)));

  const [, name = specifier, subpath = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
  const needsNode = isBuiltin(specifier) || name === "ws" || subpath === "/node";
  if (needsNode && !runsOnNode(from)) return "only the CLI and src/node/ may use Node";
  if (isBuiltin(specifier)) return undefined;
  if (!ALLOWED[from.folder]?.includes(name)) return "the package may not depend on it";
  if (!manifests.get(from.folder)?.dependencies?.[name]) return "it is not among the package's dependencies";
  // Ajv compiles with `new Function`, which a strict Content-Security-Policy forbids.
  if (name === "ajv" && from.area !== "compile" && !found.typeOnly) return "only src/compile/ may load ajv";
  const sibling = [...manifests.values()].find((manifest) => manifest.name === name);
  return sibling && !sibling.exports[`.${subpath}`] ? "that is not a public entry point" : undefined;
}

function relativeFault(from: Place, to: Place | undefined): string | undefined {
  if (to?.folder !== from.folder) return "that is outside the package's src/";
  if (runsOnNode(to) && !runsOnNode(from)) return "only the CLI and src/node/ may use Node";
  if (to.area === "compile" && from.area !== "compile") return "only src/compile/ may load ajv";
  if (from.folder !== "client" || from.area === "index.ts") return undefined;
  const [own, other] = [LAYERS.indexOf(from.area), LAYERS.indexOf(to.area)];
  if (own === -1 || other === -1) return "both files must be in one of the client's layers";
  return other > own ? `the ${from.area} layer may not use the ${to.area} layer` : undefined;
}

function importsOf({ path, text }: TextFile): Import[] {
  const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest);
  const found: Import[] = [];
  const add = (name: ts.Node, typeOnly: boolean) =>
    found.push({
      specifier: ts.isStringLiteralLike(name) ? name.text : undefined,
      typeOnly,
      line: file.getLineAndCharacterOfPosition(name.getStart(file)).line + 1,
    });
  const visit = (node: ts.Node): void => {
    if (ts.isImportDeclaration(node)) {
      add(node.moduleSpecifier, node.importClause?.phaseModifier === ts.SyntaxKind.TypeKeyword);
    } else if (ts.isExportDeclaration(node) && node.moduleSpecifier) add(node.moduleSpecifier, node.isTypeOnly);
    else if (ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument)) add(node.argument.literal, true);
    else if (ts.isExternalModuleReference(node)) add(node.expression, false);
    else if (ts.isCallExpression(node) && ["import", "require"].includes(node.expression.getText(file))) {
      add(node.arguments[0] ?? node, false);
    }
    ts.forEachChild(node, visit);
  };
  visit(file);
  return found;
}
