import type { Notes } from "../json-schema.js";

export const BANNER = "// Generated from types/ by `pnpm generate`. Do not edit.\n\n";

export function docText(notes: Notes): string | undefined {
  const since = notes["x-since"];
  const lines = [
    ...(notes.description?.match(/\S.{0,105}(?= |$)/g) ?? []),
    ...(since ? [`@since ${since}`] : []),
    ...(notes["x-experimental"] ? ["@experimental"] : []),
  ];
  return lines.join("\n") || undefined;
}

export function docComment(notes: Notes): string {
  const text = docText(notes);
  if (!text) return "";
  return text.includes("\n") ? `/**\n${text.replace(/^/gm, " * ")}\n */\n` : `/** ${text} */\n`;
}
