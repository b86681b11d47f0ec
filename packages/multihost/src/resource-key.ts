import { fail, ok, problem, type Result } from "@ahp/abstractions";

/** A URI means something only on its own host. */
export interface HostedResource {
  readonly hostId: string;
  readonly uri: string;
}

/** `encodeURIComponent` throws on half a surrogate pair, which a host can send, so such halves stay as they are. */
const escaped = (text: string): string => text.replace(/\P{Cs}+/gu, encodeURIComponent);

/** A string that is equal only for the same URI on the same host: a key for a `Map` or a list in a UI. */
export const hostedResourceKey = (hostId: string, uri: string): string => `${escaped(hostId)}/${escaped(uri)}`;

/** The inverse of `hostedResourceKey`. Text that is no such key gives `ValidationFailed`. */
export function parseHostedResourceKey(key: string): Result<HostedResource> {
  const refusal = () => fail(problem("ValidationFailed", `${JSON.stringify(key)} is not a hosted resource key.`));
  try {
    const [hostId, uri, extra] = key.split("/").map(decodeURIComponent);
    return hostId && uri !== undefined && extra === undefined ? ok({ hostId, uri }) : refusal();
  } catch {
    return refusal();
  }
}
