import { unescape as decodeLeniently } from "node:querystring";
import { ExitCode, Failure } from "../failure.js";
import type { Env } from "../io.js";

const HIDDEN = "***";
/** Searching for anything shorter would garble ordinary words. */
const SHORTEST_SECRET = 6;
const FIELD = "(?:(?:access|refresh|id|auth|bearer|connection)[_-]?)?token|authorization";
const TOKEN_FIELD = new RegExp(`^(?:${FIELD})$`, "i");
const TOKEN_IN_JSON = new RegExp(String.raw`("(?:${FIELD})"\s*:\s*")([^"]+)`, "gi");
const TOKEN_IN_URL = /([?&]tkn=)([\w%.~+/=-]+)/g;
const PASSWORD_IN_URL = /(\b(?:wss?|ws\+unix|https?):\/\/[^\s:/@]*:)([^\s/]+)(?=@)/gi;

/** Hides tokens: those that the user gave wherever they appear, and others where their place gives them away. */
export class Secrets {
  /** Longest first, so that a token is hidden whole even if it holds another. */
  #values: string[] = [];

  add(token = ""): void {
    const value = token.trim();
    if (value.length < SHORTEST_SECRET) return;
    const inQuery = `${new URLSearchParams({ tkn: value })}`.slice("tkn=".length);
    const forms = [value, inQuery, JSON.stringify(value).slice(1, -1)];
    this.#values = [...new Set([...this.#values, ...forms])].sort((a, b) => b.length - a.length);
  }

  hideKnown(text: string): string {
    return this.#values.reduce((rest, value) => rest.replaceAll(value, HIDDEN), text);
  }

  hide(text: string): string {
    return this.hideKnown(text).replace(TOKEN_IN_URL, `$1${HIDDEN}`).replace(PASSWORD_IN_URL, `$1${HIDDEN}`);
  }

  /** For text that was meant to be JSON, and can't be parsed. */
  hideInBrokenJson(text: string): string {
    return this.hide(text).replace(TOKEN_IN_JSON, `$1${HIDDEN}`);
  }

  /** Where a token starts that the next piece of text may complete; else the text's length. */
  unfinishedAt(text: string): number {
    const longest = this.#values[0]?.length ?? 0;
    for (let start = Math.max(0, text.length - longest); start < text.length; start++) {
      const tail = text.slice(start);
      if (this.#values.some((value) => value.startsWith(tail))) return start;
    }
    return text.length;
  }

  stringify(value: unknown, indent?: number): string {
    try {
      return JSON.stringify(value, (key, member) => this.#hideMember(key, member), indent);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      const cause = "The host sent a value that is too deeply nested, or too large, to print.";
      throw new Failure(ExitCode.Failed, `${cause} Use --record to capture it.`);
    }
  }

  #hideMember(key: string, member: unknown): unknown {
    // An empty token means something: it signs out.
    if (typeof member === "string") return member && TOKEN_FIELD.test(key) ? HIDDEN : this.hide(member);
    if (typeof member !== "object" || member === null || Array.isArray(member)) return member;
    if (Object.keys(member).every((name) => this.hide(name) === name)) return member;
    return Object.fromEntries(Object.entries(member).map(([name, inner]) => [this.hide(name), inner]));
  }
}

/** Reads the raw command line, so that even a complaint about it holds no token. */
export function secretsIn(argv: readonly string[], env: Env): Secrets {
  const values = [env.AHP_TOKEN ?? "", env.AHP_AUTH_TOKEN ?? ""];
  for (const [index, word] of [...argv, env.AHP_URL ?? "", env.AHP_PROXY ?? ""].entries()) {
    if (argv[index - 1] === "--token") values.push(word);
    if (word.startsWith("--token=")) values.push(word.slice("--token=".length));
    for (const pattern of [TOKEN_IN_URL, PASSWORD_IN_URL]) {
      for (const [, , value = ""] of word.matchAll(pattern)) values.push(value, decodeLeniently(value));
    }
  }
  const secrets = new Secrets();
  for (const value of values) secrets.add(value);
  return secrets;
}
