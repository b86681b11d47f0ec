import { statSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";
import type { Diff, ToolCallUpdate } from "@agentclientprotocol/sdk";
import type { FileChange, ToolCallDetails, ToolOutput } from "@ahp/host";
import { z } from "zod";
import type { Quirks } from "../known-agents.js";
import { clip } from "../problems.js";
import { bytesOf, textOf } from "./content.js";

const MAX_OUTPUT = 1024 * 1024;
const MAX_SHOWN_INPUT = 500;

const words = z.union([z.string(), z.array(z.string()).transform((parts) => parts.join(" "))]);
const commandIn = z.union([
  z.object({ command: words }).transform(({ command }) => command),
  z.object({ cmd: words }).transform(({ cmd }) => cmd),
]);

export const tailOf = (text: string, length: number): string =>
  text.length > length ? `[Earlier output is left out.]\n${text.slice(-length)}` : text;

export const givenIn = (patch: ToolCallUpdate): Partial<ToolCallUpdate> =>
  Object.fromEntries(Object.entries(patch).filter(([, value]) => value != null));

function isEmptyFile(path: string): boolean {
  try {
    return statSync(path).size === 0;
  } catch {
    return false;
  }
}

/** All that is known of one tool call. ACP's updates are patches, and a field that is absent or null stays as it was. */
export class ToolRecord {
  /** The last diffs that were sent. They are kept, since some agents replace them with a sentence at the end. */
  edits: readonly FileChange[] | undefined;
  readonly #cwd: string;
  readonly #quirks: Quirks;
  #known: Partial<ToolCallUpdate> = {};
  #streamed = "";

  constructor(cwd: string, quirks: Quirks) {
    this.#cwd = cwd;
    this.#quirks = quirks;
  }

  get status(): ToolCallUpdate["status"] {
    return this.#known.status;
  }

  /** VS Code's approval shows only the message, and a title may be the model's own words, so the input is added. */
  get details(): ToolCallDetails {
    const { rawInput } = this.#known;
    const title = this.#known.title || "Use a tool";
    const json = JSON.stringify(rawInput ?? {});
    if (json === "{}") return { message: title };
    const command = commandIn.safeParse(rawInput).data;
    const files = this.#known.locations?.map(({ path }) => path).join(", ");
    const subject = command ?? (files || clip(json, MAX_SHOWN_INPUT));
    return { message: title.includes(subject) ? title : `${title}: ${subject}`, input: rawInput };
  }

  /** A call can't run before it has its input. An edit is quick to make, but its input may be long in coming. */
  get mayRunLong(): boolean {
    return this.#known.kind !== "edit" && JSON.stringify(this.#known.rawInput ?? {}) !== "{}";
  }

  get text(): string {
    const { rawOutput } = this.#known;
    const texts = this.#blocks().flatMap((block) => textOf(block) ?? []);
    const shown = this.#streamed || texts.join("\n");
    if (shown || rawOutput == null || this.edits || this.#blocks().length > 0) return tailOf(shown, MAX_OUTPUT);
    return tailOf(typeof rawOutput === "string" ? rawOutput : JSON.stringify(rawOutput), MAX_OUTPUT);
  }

  get result(): ToolOutput {
    const edits = this.status === "completed" ? this.edits : undefined;
    return { text: this.text, edits, content: this.#blocks().flatMap((block) => bytesOf(block) ?? []) };
  }

  /** The call as a first update would describe it, without its progress. */
  get description(): Partial<ToolCallUpdate> {
    const { name, kind, title, rawInput, locations } = this.#known;
    return { name, kind, title, rawInput, locations };
  }

  /** Whether an announcement that has this call's id is of another call. */
  differsFrom({ title, rawInput }: ToolCallUpdate): boolean {
    return rawInput == null ? title !== this.#known.title : !isDeepStrictEqual(rawInput, this.#known.rawInput);
  }

  merge(patch: ToolCallUpdate): void {
    this.#known = { ...this.#known, ...givenIn(patch) };
    this.#streamed += this.#quirks.outputDelta?.safeParse(patch._meta).data ?? "";
    if (this.#streamed.length > 2 * MAX_OUTPUT) this.#streamed = this.#streamed.slice(-MAX_OUTPUT - 1);
    const diffs = patch.content?.filter((item) => item.type === "diff") ?? [];
    if (diffs.length > 0) this.edits = diffs.map((diff) => this.#changeOf(diff));
  }

  #blocks() {
    return this.#known.content?.flatMap((item) => (item.type === "content" ? [item.content] : [])) ?? [];
  }

  /** Most agents give a new file an empty old text. Only the disk, before the edit is made, tells the two apart. */
  #changeOf({ path, oldText, newText }: Diff): FileChange {
    const file = resolve(this.#cwd, path);
    const uri = pathToFileURL(file).href;
    if (oldText !== "") return { uri, before: oldText ?? undefined, after: newText };
    const earlier = this.edits?.find((edit) => edit.uri === uri);
    const wasThere = earlier ? earlier.before !== undefined : isEmptyFile(file);
    return { uri, before: wasThere ? "" : undefined, after: newText };
  }
}
