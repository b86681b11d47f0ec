import Slugger from "github-slugger";
import MarkdownIt from "markdown-it";
import { readFiles, type TextFile } from "./repository.js";

export interface CodeBlock {
  readonly language: string;
  readonly code: string;
  /** Of the first line of code. */
  readonly line: number;
}

export interface Page {
  readonly blocks: CodeBlock[];
  readonly links: { readonly target: string; readonly line: number }[];
  /** As GitHub makes them from the headings. */
  readonly anchors: string[];
}

export const readManual = (): TextFile[] => readFiles(/^docs\/.+\.md$|(^|\/)README\.md$/);

export function parsePage(text: string): Page {
  const page: Page = { blocks: [], links: [], anchors: [] };
  const slugger = new Slugger();
  const tokens = new MarkdownIt().parse(text, {});
  let line = 1;
  for (const [index, token] of tokens.entries()) {
    if (token.map) line = token.map[0] + 1;
    if (token.type === "fence") {
      page.blocks.push({ language: token.info.trim().split(/\s/)[0] ?? "", code: token.content, line: line + 1 });
    }
    const children = token.children ?? [];
    if (tokens[index - 1]?.type === "heading_open") {
      page.anchors.push(slugger.slug(children.map((child) => child.content).join("")));
    }
    for (const child of children) {
      if (child.type.endsWith("break")) line++;
      const target = child.attrGet("href") ?? child.attrGet("src");
      if (target !== null) page.links.push({ target, line });
    }
  }
  return page;
}
