import type { Problem } from "@ahp/abstractions";
import { keepLatest } from "./keep-latest.js";
import { messageOf } from "./problems.js";

/** A host may cut a token short, or wrap it, so any run of this many of its characters is hidden. */
const FRAGMENT_LENGTH = 8;
const MAX_TOKENS = 256;
const MAX_QUOTE_LENGTH = 500;

const fragmentsOf = (token: string): string[] =>
  Array.from({ length: token.length - FRAGMENT_LENGTH + 1 }, (_, at) => token.slice(at, at + FRAGMENT_LENGTH));

/** The tokens that a client has sent. This is the one place that takes them out of a host's text. */
export class Secrets {
  readonly #tokens = new Set<string>();

  add(token: string): void {
    this.#tokens.delete(token);
    this.#tokens.add(token);
    keepLatest(this.#tokens, MAX_TOKENS);
  }

  /** Hosts send whole stack traces as messages; the first line has the cause. */
  readonly quote = (text: unknown): string =>
    this.#redactor()(messageOf(text).slice(0, 100 * MAX_QUOTE_LENGTH))
      .slice(0, MAX_QUOTE_LENGTH)
      .replace(/\n.*/s, "");

  /** For a problem that was made outside the client, by a transport or a serializer, which may quote the host. */
  redactProblem(problem: Problem): Problem {
    const { detail, errors } = problem;
    // The remedy is left as it is, so that `detail` still ends with it.
    const remedy = problem.remedy && detail.endsWith(problem.remedy) ? problem.remedy : "";
    const cause = this.#redactor()(detail.slice(0, detail.length - remedy.length));
    return {
      ...problem,
      detail: cause + remedy,
      ...(errors && { errors: this.redactData(errors) as Problem["errors"] }),
    };
  }

  /** A copy of JSON data with no token in any of its keys or strings. */
  redactData(data: unknown): unknown {
    if (!this.#tokens.size || data === undefined) return data;
    const redact = this.#redactor();
    try {
      return JSON.parse(JSON.stringify(data), (key, value) => {
        // A very short token would be found in the protocol's own keys.
        if (this.#tokens.has(key) || redact(key, []) !== key) return undefined;
        return typeof value === "string" ? redact(value) : value;
      });
    } catch {
      return "(too deeply nested to show)";
    }
  }

  #redactor(): (text: string, short?: readonly string[]) => string {
    if (!this.#tokens.size) return (text) => text;
    const forms = [...this.#tokens].flatMap((token) => [
      token,
      JSON.stringify(token).slice(1, -1),
      percentEncoded(token),
    ]);
    const fragments = new Set(forms.flatMap(fragmentsOf));
    const shortForms = forms.filter((form) => form.length < FRAGMENT_LENGTH);
    return (text, short = shortForms) => {
      let shown = "";
      let hiddenUntil = -1;
      for (let at = 0; at < text.length; at++) {
        if (fragments.has(text.slice(at, at + FRAGMENT_LENGTH))) {
          if (at > hiddenUntil) shown += "***";
          hiddenUntil = at + FRAGMENT_LENGTH;
        } else if (at >= hiddenUntil) shown += text[at];
      }
      return short.reduce((rest, form) => rest.replaceAll(form, "***"), shown);
    };
  }
}

/** As in a URL. Only ASCII is encoded, since `encodeURIComponent` throws on half a surrogate pair. */
const percentEncoded = (token: string): string => token.replace(/[ -~]+/g, encodeURIComponent);
