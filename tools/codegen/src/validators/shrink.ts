// Ajv writes code that can gather many errors and take some back. The lowered schemas have no branch that may fail
// harmlessly, so the first error decides, and the counting can go. It is about half of the gzipped size.

/** A JSON pointer as Ajv builds it: `instancePath`, and whatever is added to that. */
const PATH = "instancePath(?::(instancePath[^{}]*?))?";

const pathOf = (longer: string | undefined) => longer ?? "instancePath";

type Rewrite = [pattern: RegExp, replacement: (match: string, ...groups: string[]) => string];

const REWRITES: Rewrite[] = [
  [/"use strict";|schemaPath:"[^"]*",/g, () => ""],
  [/,parentData(:\w+)?,parentDataProperty(:[^,]+)?,rootData/g, () => ""],
  // The path becomes a plain argument.
  [/\{instancePath="", parentData, parentDataProperty, rootData=data\}=\{\}/g, () => 'instancePath=""'],
  [new RegExp(String.raw`, \{${PATH}\}\)`, "g"), (_, path) => `, ${pathOf(path)})`],
  // An error is handed to `this`, and each caller then just returns.
  [
    new RegExp(String.raw`validate\d+\.errors = \[\{${PATH},keyword:("\w+"),params:(\{.*?\})\}\];return false;`, "g"),
    (_, path, keyword, params) => `return this.fail(${pathOf(path)}, ${keyword}, ${params});`,
  ],
  [/vErrors = vErrors === null \? [^;]*;errors = vErrors\.length;/g, () => "return false;"],
  [/validate\d+\.errors = vErrors;return errors === 0;/g, () => "return true;"],
  // So whatever is still running has met no error.
  [/else \{var valid\d+ = true;\}|if\(!valid\d+\)\{break;\}/g, () => ""],
  [/let vErrors = null;let errors = 0;|const _errs\d+ = errors;|var valid\d+ = (true|_errs\d+ === errors);/g, () => ""],
  [/if\((valid\d+|errors === (0|_errs\d+))\)(?=\{)/g, () => ""],
];

/** Makes Ajv's standalone code smaller, and puts each declaration on a line of its own. */
export function shrink(code: string): string {
  const rewritten = REWRITES.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), code);
  const lines = withoutUnreadSchemas(
    rewritten.replaceAll("export const ", "\nconst ").split(/\n|(?=const schema\d+ = |function validate\d+\()/),
  );
  const result = lines.join("\n");
  const unfinished = /(\b(vErrors|errors|_errs\d+|valid\d+)\b|\{instancePath).{0,80}/.exec(result)?.[0];
  if (unfinished) throw new Error(`Ajv wrote code that shrink.ts does not know: ${unfinished}`);
  return result;
}

function withoutUnreadSchemas(lines: string[]): string[] {
  const read = new Set(lines.flatMap((line) => line.match(/\bschema\d+\b(?! = )/g) ?? []));
  return lines.filter((line) => {
    const copiedSchema = /^const (schema\d+) = /.exec(line)?.[1];
    return copiedSchema ? read.has(copiedSchema) : line !== "";
  });
}
