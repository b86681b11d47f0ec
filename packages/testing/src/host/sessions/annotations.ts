import type { Channels } from "../state/channels.js";

/** Gives each session an annotations channel, as soon as a client names it. */
export function serveAnnotations(channels: Channels): void {
  channels.onWanted.add((uri) => {
    const session = /^(.+)\/annotations$/.exec(uri)?.[1];
    if (session && channels.state("session", session)) channels.add("annotations", uri, { annotations: [] });
  });
}
