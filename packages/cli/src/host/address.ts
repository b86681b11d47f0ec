import { usage } from "../failure.js";

export interface Address {
  /** For messages: without a query or a password. */
  readonly label: string;
  /** Whether the host seems to share this machine's files. */
  readonly isLocal: boolean;
}

export function parseAddress(url: string): Address {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  // It isn't quoted, since there is no telling which part of a bad URL is secret.
  if (!parsed || !/^ws(s|\+unix)?:$/.test(parsed.protocol)) {
    throw usage("--url or AHP_URL must be a ws://, wss:// or ws+unix:// URL, such as ws://127.0.0.1:5172.");
  }
  const { protocol, host, hostname, pathname } = parsed;
  const isSocket = protocol === "ws+unix:";
  return {
    label: `${protocol}//${isSocket ? pathname : host}`,
    isLocal: isSocket || /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(hostname),
  };
}
