/** Stand-ins for Ajv's run-time helpers, so that a compiled wire imports nothing. */
const HELPERS: Record<string, string> = {
  ucs2length: "(text) => { let length = 0; for (const _ of text) length++; return length; }",
  equal: `function equal(a, b) {
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return a === b;
  const keys = Object.keys(a);
  return Array.isArray(a) === Array.isArray(b) && keys.length === Object.keys(b).length
    && keys.every((key) => Object.hasOwn(b, key) && equal(a[key], b[key]));
}`,
};

export function inlineRuntime(code: string): string {
  return code.replace(/require\("ajv\/dist\/runtime\/(\w+)"\)\.default/g, (_call, name: string) => {
    const helper = HELPERS[name];
    if (!helper) throw new Error(`a schema needs Ajv's "${name}" helper at run time`);
    return helper;
  });
}
