import { cruise } from "dependency-cruiser";
import ts from "typescript";
import { importRules, manifestFaults } from "./import-rules.js";
import { readFiles, readManifests, repository, type TextFile } from "./repository.js";

/** One line for each import or declared dependency that the architecture does not allow, type imports included. */
export async function importFaults(root = repository): Promise<string[]> {
  const manifests = readManifests(root);
  const sources = readFiles(/^packages\/[^/]+\/src\/.+\.[cm]?[jt]sx?$/, root);
  const forbidden = importRules(manifests).map((rule) => ({ ...rule, severity: "error" as const }));
  const { output } = await cruise(
    sources.map(({ path }) => path),
    { baseDir: root, validate: true, ruleSet: { forbidden }, parser: "tsc", tsPreCompilationDeps: "specify" },
    // Packages are left unresolved, so that the result does not depend on what is installed or built.
    { modules: [] },
    { tsConfig: { options: { module: "esnext", target: "esnext", verbatimModuleSyntax: true } } },
  );
  if (typeof output === "string") throw new Error(`dependency-cruiser gave text in place of a result: ${output}`);
  if (output.summary.totalCruised < sources.length) throw new Error("dependency-cruiser skipped some source files.");

  const violations = output.summary.violations.map(({ rule, from, to, cycle }) => {
    const targets = cycle?.map(({ name }) => name) ?? [to];
    return `${rule.name}: ${[from, ...targets].join(" -> ")}`;
  });
  return [...manifestFaults(manifests), ...violations, ...sources.flatMap(computedImports)];
}

/** dependency-cruiser passes over an import whose name is computed, which could therefore break any rule. */
function computedImports({ path, text }: TextFile): string[] {
  const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest);
  const faults: string[] = [];
  const visit = (node: ts.Node): void => {
    if (ts.isCallExpression(node) && ["import", "require"].includes(node.expression.getText(file))) {
      const [name = node] = node.arguments;
      if (!ts.isStringLiteralLike(name)) faults.push(`no-computed-import: ${path} -> ${name.getText(file)}`);
    }
    ts.forEachChild(node, visit);
  };
  visit(file);
  return faults;
}
