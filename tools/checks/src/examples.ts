import ts from "typescript";
import type { TextFile } from "./repository.js";

/** The examples, single files or folders, that no test imports or gives the path of. */
export function untestedExamples(paths: readonly string[], tests: readonly TextFile[]): string[] {
  const names = new Set(paths.flatMap((path) => /^examples\/([^/]+?)(?:\/|\.[jt]sx?$)/.exec(path)?.[1] ?? []));
  names.delete("test");
  const steps = tests.flatMap(stringsOf).flatMap((text) => [...text.matchAll(/(?:^\.\.|\bexamples)\/([\w-]+)/g)]);
  return [...names].filter((name) => !steps.some(([, step]) => step === name));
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
