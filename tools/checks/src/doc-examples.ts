import ts from "typescript";
import type { TextFile } from "./repository.js";

export interface DocExample {
  readonly code: string;
  /** Of the first line of code. */
  readonly line: number;
}

/** The code under each `@example` tag of a source file. */
export function docExamples({ path, text }: TextFile): DocExample[] {
  const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
  const tags = new Set<ts.JSDocTag>();
  const visit = (node: ts.Node): void => {
    for (const tag of ts.getJSDocTags(node)) if (tag.tagName.text === "example") tags.add(tag);
    ts.forEachChild(node, visit);
  };
  visit(file);
  return [...tags].map((tag) => {
    const code = ts.getTextOfJSDocComment(tag.comment) ?? "";
    const start = text.indexOf(code.split("\n")[0] ?? "", tag.tagName.end);
    return { code, line: file.getLineAndCharacterOfPosition(start).line + 1 };
  });
}

/**
 * An example leaves out its imports of our own packages, so this adds them, and keeps every line's number. The rest goes
 * in a block, where its own variables may have the name of an export.
 */
export function withImports(code: string, entryPointOf: ReadonlyMap<string, string>): string {
  const [ownImports = ""] = /^(import .*\n+)*/.exec(code) ?? [];
  const names = [...new Set(code.match(/\w+/g))].filter((name) => entryPointOf.has(name));
  const imports = names.map((name) => `import { ${name} } from "${entryPointOf.get(name)}";`);
  return `${ownImports}${imports.join("")} { ${code.slice(ownImports.length)}\n}`;
}
