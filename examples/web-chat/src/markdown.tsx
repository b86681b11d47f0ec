import { Component, memo, type ReactNode, useDeferredValue } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";

/** The whole text is parsed again as each piece arrives, so a longer one is shown as its source. */
const MOST_CHARACTERS = 30_000;

/** A relative URL would point at this page's own server, and other schemes can run code or start programs. */
const safeUrl = (url: string) => (/^(https?:\/\/|mailto:)/i.test(url) ? url : undefined);

function Link({ href, children }: { href?: string; children?: ReactNode }) {
  if (!href) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

const COMPONENTS: Components = {
  a: Link,
  // Fetching an image would tell its server whatever the agent had put in the URL, so the user decides.
  img: ({ src, alt }) => <Link href={typeof src === "string" ? src : undefined}>Image{alt && `: ${alt}`}</Link>,
};

// With no plugin for raw HTML, the library shows it as text.
const Parsed = memo(({ text }: { text: string }) => (
  <ReactMarkdown remarkPlugins={[remarkGfm]} components={COMPONENTS} urlTransform={safeUrl}>
    {text}
  </ReactMarkdown>
));

/** Markdown that is nested very deeply overflows the parser's stack, which must not take the page with it. */
class Fallback extends Component<{ to: ReactNode; children: ReactNode }> {
  override state = { hasFailed: false };
  static getDerivedStateFromError = () => ({ hasFailed: true });
  override render = () => (this.state.hasFailed ? this.props.to : this.props.children);
}

/** An agent's Markdown, with no raw HTML, no script URL and nothing that loads by itself. */
export function Markdown({ text }: { text: string }) {
  const shown = useDeferredValue(text);
  const source = <p className="source">{text}</p>;
  return (
    <div className="reply">
      {text.length > MOST_CHARACTERS ? (
        source
      ) : (
        <Fallback to={source}>
          <Parsed text={shown} />
        </Fallback>
      )}
    </div>
  );
}
