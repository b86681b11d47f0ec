import type { Environment } from "../environment.js";
import type { Channels } from "../state/channels.js";
import type { Sessions } from "./sessions.js";

interface Needs {
  readonly env: Environment;
  readonly channels: Channels;
  readonly sessions: Sessions;
}

/** Gives each session an annotations channel, as soon as a client names it. */
export function serveAnnotations({ env, channels, sessions }: Needs): void {
  const owners = new Map<string, string>();
  function ownerOf(uri: string): string | undefined {
    const older = /^(.+)\/annotations$/.exec(uri)?.[1];
    if (older && !env.laterVscode && channels.state("session", older)) return older;
    if (!uri.startsWith("ahp-annotations:")) return undefined;
    return sessions.uris().find((session) => channels.state("session", session)?.annotations?.resource === uri);
  }
  channels.onWanted.add((uri) => {
    const session = ownerOf(uri);
    if (session === undefined) return;
    owners.set(uri, session);
    channels.add("annotations", uri, { annotations: [] });
  });
  channels.onRemoved.add(({ uri: removed, kind }) => {
    owners.delete(removed);
    if (kind === "session") for (const [uri, session] of [...owners]) if (session === removed) channels.remove(uri);
  });
}
