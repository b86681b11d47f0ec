import { Lexer, type Token } from "marked";
import wrapAnsi from "wrap-ansi";
import type { Paint, Style } from "../output/style.js";

const INLINE_STYLES: Record<string, Style> = { strong: "bold", em: "italic", del: "strikethrough" };
const MIN_TEXT_COLUMNS = 20;

/** Wraps at spaces. Rows after the first start with `hanging`, which is as wide as `margin`. */
export function wrapped(text: string, columns: number, margin = "", hanging = margin): string[] {
  const rows = wrapAnsi(text, Math.max(columns - margin.length, MIN_TEXT_COLUMNS), { hard: true }).split("\n");
  return rows.map((row, index) => (index ? hanging : margin) + row);
}

/** The fence of the code block that is open after `line`, given the one that was open before it. */
export function fenceAfter(line: string, open: string | undefined): string | undefined {
  if (!open) return /^\s*(`{3,}(?=[^`]*$)|~{3,})/.exec(line)?.[1];
  const mark = line.trim();
  return mark.startsWith(open) && /^(`+|~+)$/.test(mark) ? undefined : open;
}

/** One line of Markdown as a terminal's rows. It goes by the line alone, so that a reply can show as it streams. */
export function rowsOf(line: string, fence: string | undefined, columns: number, paint: Paint): string[] {
  if (fenceAfter(line, fence) !== fence) return [paint("dim", line)];
  // Code and tables keep their spacing, and are left for the terminal to wrap, so that they can be copied.
  if (fence) return [paint("cyan", line)];
  if (/^\s*\|/.test(line)) return [line];
  const heading = /^#{1,6} /.test(line);
  if (heading) return wrapped(paint("bold", inline(line, paint)), columns);
  const [margin = "", bullet] = /^\s*(?:([-*+]) +|\d{1,9}[.)] +|> ?)?/.exec(line) ?? [];
  const shown = (bullet ? margin.replace(bullet, "•") : margin).replaceAll("\t", "    ");
  const hanging = shown.includes(">") ? shown : " ".repeat(shown.length);
  return wrapped(inline(line.slice(margin.length), paint), columns, shown, hanging);
}

const inline = (text: string, paint: Paint): string => styled(Lexer.lexInline(text), paint);

/** Text is taken as it was written: decoding an entity such as `&#27;` would let a control back in. */
function styled(tokens: readonly Token[], paint: Paint): string {
  const pieces = tokens.map((token) => {
    const inner = "tokens" in token && token.tokens ? styled(token.tokens, paint) : token.raw;
    if (token.type === "escape") return token.raw.slice(1);
    if (token.type === "codespan") return paint("cyan", token.raw);
    // A link's address always shows, so that its text can't pass for another.
    if (token.type === "link" || token.type === "image") return token.raw;
    return paint(INLINE_STYLES[token.type], inner);
  });
  return pieces.join("");
}
