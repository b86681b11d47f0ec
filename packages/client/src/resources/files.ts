import { fail, ok, type Problem, problem, type ResourceWriteParams, type Result } from "@ahp/abstractions";
import type { CallOptions } from "../channels/types.js";
import type { HostConnection } from "../connection/types.js";
import { toBase64 } from "../support/base64.js";
import { invalidOption, malformed } from "../support/problems.js";

export interface ReadOptions extends CallOptions {
  /** The first byte to read. Default 0. */
  position?: number;
  /** How many bytes to read at most. Default: all the rest. */
  length?: number;
}

export interface WriteOptions
  extends Pick<ResourceWriteParams, "contentType" | "createOnly" | "mode" | "position" | "ifMatch">,
    CallOptions {}

/**
 * Reads a file on the host, or a range of it, byte for byte. A range that runs past the end gives what there is. The
 * host's refusal is the problem, such as `NotFound`.
 *
 * @example
 * const header = unwrap(await readBytes(host, "file:///project/logo.png", { length: 8 }));
 */
export async function readBytes(
  host: HostConnection,
  uri: string,
  { position, length, ...options }: ReadOptions = {},
): Promise<Result<Uint8Array<ArrayBuffer>>> {
  const refusal = invalidCount("position", position) ?? invalidCount("length", length) ?? missing("atob");
  if (refusal) return fail(refusal);
  const read = await host.request("resourceRead", { uri, encoding: "base64", position, length }, options);
  if (!read.ok) return read;
  const lack = read.value?.encoding === "utf-8" && missing("TextEncoder");
  if (lack) return fail(lack);
  const bytes = decode(read.value);
  if (!bytes) return fail(malformed(`unreadable content for ${uri}`));
  if (position === undefined && length === undefined) return ok(bytes);

  const start = position ?? 0;
  const end = start + (length ?? Infinity);
  // A host gives the file's size exactly when it has honoured the range. Otherwise it has sent the whole file.
  const { size } = read.value;
  if (size == null) return ok(bytes.slice(start, end));
  const isWholeRange = typeof size === "number" && bytes.length === Math.max(0, Math.min(end, size) - start);
  return isWholeRange ? ok(bytes) : fail(malformed(`another range of ${uri} than was asked for`));
}

/**
 * Reads a UTF-8 file or a range of its bytes, with its byte order mark if it has one. Anything else, such as a range
 * that cuts a character, gives `ValidationFailed`, since saving it would damage the file.
 */
export async function readText(host: HostConnection, uri: string, options?: ReadOptions): Promise<Result<string>> {
  const lack = missing("TextDecoder");
  if (lack) return fail(lack);
  const read = await readBytes(host, uri, options);
  try {
    return read.ok ? ok(new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(read.value)) : read;
  } catch {
    const orCut = (options?.position ?? options?.length) === undefined ? "" : ", or the range cuts a character";
    return fail(problem("ValidationFailed", `${uri} is not UTF-8 text${orCut}.`, { remedy: "Use readBytes." }));
  }
}

/**
 * Writes a file on the host as UTF-8. Its folder must exist. The host's refusal is the problem, such as `Conflict` for
 * an `ifMatch` that is out of date. If the reply is lost, the write may have happened, and is not sent again.
 *
 * @example
 * unwrap(await writeText(host, "file:///project/notes.txt", "Hello", { createOnly: true }));
 */
export function writeText(
  host: HostConnection,
  uri: string,
  text: string,
  options?: WriteOptions,
): Promise<Result<void>> {
  return write(host, { uri, data: text, encoding: "utf-8" }, options);
}

/** Writes a file on the host, byte for byte. Its folder must exist, and it fails as `writeText` does. */
export async function writeBytes(
  host: HostConnection,
  uri: string,
  bytes: Uint8Array,
  options?: WriteOptions,
): Promise<Result<void>> {
  const lack = missing("btoa");
  if (lack) return fail(lack);
  return write(host, { uri, data: toBase64(bytes), encoding: "base64" }, options);
}

async function write(
  host: HostConnection,
  content: Pick<ResourceWriteParams, "uri" | "data" | "encoding">,
  { signal, timeoutMs, generation, ...params }: WriteOptions = {},
): Promise<Result<void>> {
  const written = await host.request("resourceWrite", { ...params, ...content }, { signal, timeoutMs, generation });
  return written.ok ? ok() : written;
}

/** A host may answer in another encoding than the one that was asked for. */
function decode(content: { data: unknown; encoding: string } | null): Uint8Array<ArrayBuffer> | undefined {
  if (typeof content?.data !== "string") return undefined;
  if (content.encoding === "utf-8") return new TextEncoder().encode(content.data);
  try {
    const binary = atob(content.data);
    const bytes = new Uint8Array(binary.length);
    for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
    return content.encoding === "base64" ? bytes : undefined;
  } catch {
    return undefined;
  }
}

const invalidCount = (name: string, value?: number): Problem | undefined =>
  value === undefined || (Number.isSafeInteger(value) && value >= 0)
    ? undefined
    : invalidOption(name, "a whole number, 0 or more");

/** Some runtimes, such as React Native's, lack these. The file and the host must not get the blame for that. */
const missing = (name: "atob" | "btoa" | "TextDecoder" | "TextEncoder"): Problem | undefined =>
  typeof globalThis[name] === "function"
    ? undefined
    : problem("ValidationFailed", `This runtime has no ${name}.`, { remedy: "Install a polyfill for it." });
