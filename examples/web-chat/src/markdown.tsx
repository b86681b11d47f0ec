import MarkdownIt from "markdown-it";
import { createElement, Fragment, memo, type ReactNode, useDeferredValue } from "react";

type Token = ReturnType<MarkdownIt["parse"]>[number];

/** The whole text is parsed again as each piece arrives, so a longer one is shown as its source. */
const MOST_CHARACTERS = 30_000;
/** A few short lines can make a table of very many empty cells. */
const MOST_TOKENS = 30_000;
/** The parser drops what lies 100 levels deep, and a page can't lay out much more. */
const MOST_LEVELS = 50;

// Raw HTML is off by default, so it stays text.
const parser = new MarkdownIt({ linkify: true });
// Otherwise a file's name, such as `main.py`, would become a link.
parser.linkify.set({ fuzzyLink: false });

/** A relative URL would point at this page's own server, and other schemes can run code or start programs. */
function link(href: string | null, children: ReactNode[]): ReactNode {
  if (!href || !/^(https?:\/\/|mailto:)/i.test(href)) return createElement(Fragment, null, ...children);
  return createElement("a", { href, title: href, target: "_blank", rel: "noreferrer" }, ...children);
}

/** The tag is the parser's own word, never the text's. */
function container(token: Token, children: ReactNode[]): ReactNode {
  if (token.hidden) return createElement(Fragment, null, ...children);
  if (token.tag === "a") return link(token.attrGet("href"), children);
  const textAlign = token.attrGet("style")?.replace("text-align:", "");
  return createElement(token.tag, { start: token.attrGet("start"), style: textAlign && { textAlign } }, ...children);
}

function leaf(token: Token): ReactNode {
  const { type, tag, content } = token;
  // Fetching an image would tell its server whatever the agent had put in the URL, so the user decides.
  if (type === "image") return link(token.attrGet("src"), [content ? `Image: ${content}` : "Image"]);
  if (type === "softbreak") return "\n";
  if (tag === "br" || tag === "hr") return createElement(tag);
  if (tag !== "code") return content;
  const code = <code>{content}</code>;
  return token.block ? <pre>{code}</pre> : code;
}

/** Gives nothing for a text that is past a limit. */
function render(text: string): ReactNode {
  if (text.length > MOST_CHARACTERS) return undefined;
  const tokens = parser.parse(text, {}).flatMap((token) => (token.type === "inline" && token.children) || token);
  if (tokens.length > MOST_TOKENS) return undefined;
  const open: { token: Token; siblings: ReactNode[] }[] = [];
  let nodes: ReactNode[] = [];
  for (const token of tokens) {
    const parent = token.nesting < 0 ? open.pop() : undefined;
    if (parent) {
      parent.siblings.push(container(parent.token, nodes));
      nodes = parent.siblings;
    } else if (token.nesting > 0) {
      if (open.push({ token, siblings: nodes }) > MOST_LEVELS) return undefined;
      nodes = [];
    } else nodes.push(leaf(token));
  }
  return createElement("div", { className: "reply" }, ...nodes);
}

const Parsed = memo(
  ({ text }: { text: string }) =>
    render(text) ?? (
      <div className="reply">
        <p className="source">{text}</p>
      </div>
    ),
);

/** An agent's Markdown, with no raw HTML, no script URL and nothing that loads by itself. */
export function Markdown({ text }: { text: string }) {
  return <Parsed text={useDeferredValue(text)} />;
}
