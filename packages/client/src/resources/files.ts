import { fail, ok, problem, type ResourceWriteParams, type Result } from "@ahp/abstractions";
import type { CallOptions } from "../channels/types.js";
import type { HostConnection } from "../connection/types.js";
import { malformed } from "../support/problems.js";

export interface WriteOptions
  extends Pick<ResourceWriteParams, "contentType" | "createOnly" | "mode" | "position" | "ifMatch">,
    CallOptions {}

/** Few enough bytes to pass as the arguments of one call. */
const CHUNK_BYTES = 8_192;

/** Reads a file on the host, byte for byte. */
export async function readBytes(
  host: HostConnection,
  uri: string,
  options?: CallOptions,
): Promise<Result<Uint8Array<ArrayBuffer>>> {
  const read = await host.request("resourceRead", { uri, encoding: "base64" }, options);
  if (!read.ok) return read;
  const bytes = decode(read.value);
  return bytes ? ok(bytes) : fail(malformed(`unreadable content for ${uri}`));
}

/** Reads a UTF-8 file, with its byte order mark if it has one. Any other file fails, since saving it would damage it. */
export async function readText(host: HostConnection, uri: string, options?: CallOptions): Promise<Result<string>> {
  const read = await readBytes(host, uri, options);
  try {
    return read.ok ? ok(new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(read.value)) : read;
  } catch {
    return fail(problem("ValidationFailed", `${uri} is not UTF-8 text. Use readBytes.`));
  }
}

/** Writes a file on the host as UTF-8. Its folder must exist. */
export function writeText(
  host: HostConnection,
  uri: string,
  text: string,
  options?: WriteOptions,
): Promise<Result<void>> {
  return write(host, { uri, data: text, encoding: "utf-8" }, options);
}

/** Writes a file on the host, byte for byte. Its folder must exist. */
export function writeBytes(
  host: HostConnection,
  uri: string,
  bytes: Uint8Array,
  options?: WriteOptions,
): Promise<Result<void>> {
  let binary = "";
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
    binary += Reflect.apply(String.fromCharCode, null, bytes.subarray(start, start + CHUNK_BYTES));
  }
  return write(host, { uri, data: btoa(binary), encoding: "base64" }, options);
}

async function write(
  host: HostConnection,
  content: Pick<ResourceWriteParams, "uri" | "data" | "encoding">,
  { signal, timeoutMs, generation, ...params }: WriteOptions = {},
): Promise<Result<void>> {
  const written = await host.request("resourceWrite", { ...params, ...content }, { signal, timeoutMs, generation });
  return written.ok ? ok() : written;
}

/** The encoding that was asked for is only a wish. */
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
