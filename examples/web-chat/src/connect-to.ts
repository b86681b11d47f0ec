import { connect, type HostConnection } from "@ahp/client";
import { AjvSerializer } from "@ahp/serializer-ajv";
import { webSocket } from "@ahp/transport-ws";
import { recoverDrafts } from "./drafts.js";
import { load, save } from "./saved.js";

export interface Target {
  readonly host: HostConnection;
  /** Safe to show and to save, unlike the URL, which may hold a token. */
  readonly address: string;
  /** Set if the last connection to this address had a token, which the reload has dropped. */
  readonly lacksToken: boolean;
}

interface SavedHost {
  readonly address: string;
  readonly hadToken: boolean;
}

/** Returns at once. The connection opens, and reopens after a drop, by itself. */
function open(url: string, address: string, { token, lacksToken = false }: { token?: string; lacksToken?: boolean }) {
  recoverDrafts(address);
  const host = connect({
    transport: webSocket(url, { token }),
    serializer: new AjvSerializer(),
    clientInfo: { name: "ahp-web-chat" },
    onProblem: (problem) => console.warn(problem.detail),
  });
  return { host, address, lacksToken };
}

/** Connects to a host that the user has named, and remembers where it is. */
export function connectTo(url: URL, token?: string): Target {
  // Any part of a query may be a secret, so none of it is kept.
  const address = url.origin + url.pathname;
  save("host", { address, hadToken: !!(token || url.search || url.username || url.password) } satisfies SavedHost);
  return open(url.href, address, { token });
}

/** Connects to the host that this tab last used, or else to the page's own. */
export function connectAgain(defaultUrl: string): Target {
  const { address = new URL(defaultUrl).href, hadToken } = load<SavedHost>("host") ?? {};
  return open(address, address, { lacksToken: hadToken });
}
