import { posix } from "node:path";
import ts from "typescript";
import type { TextFile } from "./repository.js";

/** The examples, single files or folders, that no test imports or gives the path of. */
export function untestedExamples(paths: readonly string[], tests: readonly TextFile[]): string[] {
  const names = new Set(paths.flatMap((path) => /^examples\/([^/]+?)(?:\/|\.[jt]sx?$)/.exec(path)?.[1] ?? []));
  names.delete("test");
  const named = tests.flatMap((test) =>
    stringsOf(test).map((text) => (text.startsWith(".") ? posix.join(test.path, "..", text) : text)),
  );
  const tested = new Set(named.map((path) => /\bexamples\/([\w-]+)/.exec(path)?.[1]));
  return [...names].filter((name) => !tested.has(name));
}

/** A name in a comment runs nothing, so only strings count. */
function stringsOf({ path, text }: TextFile): string[] {
  const found: string[] = [];
  const visit = (node: ts.Node): void => {
    if (ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node)) found.push(node.text);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(path, text, ts.ScriptTarget.Latest));
  return found;
}
