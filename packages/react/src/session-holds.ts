import {
  type ChatHandle,
  contextOf,
  type HostConnection,
  type OpenSessionOptions,
  type SessionHandle,
} from "@ahp/client";
import { shallowEqual } from "./shallow-equal.js";

interface Holds {
  readonly session: SessionHandle;
  readonly options: OpenSessionOptions;
  count: number;
  /** Set once its component has gone, and only a message on its way keeps it open. */
  isOrphaned: boolean;
}

/** The sessions that `useSession` has open on a connection. */
const holdsOn = (host: HostConnection): Set<Holds> => contextOf(host).shared(holdsOn, () => new Set());

function addHold(holds: Holds): () => void {
  holds.count++;
  return () => {
    if (--holds.count) return;
    holdsOn(holds.session.host).delete(holds);
    holds.session.release();
  };
}

/** Takes over a session's handle. It is released once the returned function has been called and no chat needs it. */
export function ownSession(session: SessionHandle, options: OpenSessionOptions): () => void {
  const all = holdsOn(session.host);
  const holds = [...all].find((each) => each.session === session) ?? { session, options, count: 0, isOrphaned: false };
  holds.isOrphaned = false;
  all.add(holds);
  const letGo = addHold(holds);
  return () => {
    holds.isOrphaned = true;
    letGo();
  };
}

/** A handle that has outlived its component. Unlike a new one, it can be had while the host is out of reach. */
export function orphanedSession(
  host: HostConnection,
  uri: string,
  { tools, plugins }: OpenSessionOptions,
): SessionHandle | undefined {
  const offersSame = ({ options }: Holds) =>
    shallowEqual(options.tools, tools) && shallowEqual(options.plugins, plugins);
  return [...holdsOn(host)].find((holds) => holds.isOrphaned && holds.session.uri === uri && offersSame(holds))
    ?.session;
}

/**
 * Keeps `useSession` from releasing this chat's session until the returned function is called, since that would
 * withdraw whatever the chat has yet to send.
 */
export function holdSessionOf(chat: ChatHandle): () => void {
  const listsChat = ({ session }: Holds) =>
    session.chat.uri === chat.uri || session.getSnapshot().state?.chats?.some((each) => each?.resource === chat.uri);
  const releases = [...holdsOn(chat.host)].filter(listsChat).map(addHold);
  return () => {
    for (const release of releases) release();
  };
}
