import { connect, type HostConnection } from "@ahp/client";
import { AjvSerializer } from "@ahp/serializer-ajv";
import { webSocket } from "@ahp/transport-ws";

export interface Target {
  readonly host: HostConnection;
  /** Safe to show, unlike the URL, which may hold a token. */
  readonly label: string;
}

/** Returns at once. The connection opens, and reopens after a drop, by itself. */
export function connectTo(url: string, token?: string): Target {
  const host = connect({
    transport: webSocket(url, { token }),
    serializer: new AjvSerializer(),
    clientInfo: { name: "ahp-web-chat" },
    onProblem: (problem) => console.warn(problem.detail),
  });
  return { host, label: URL.canParse(url) ? new URL(url).host : "Invalid URL" };
}
