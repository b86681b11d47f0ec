import {
  type HostConnection,
  type OpenSessionOptions,
  openSession,
  type SessionHandle,
  type SessionState,
  type Synced,
} from "@ahp/client";
import { useMemo } from "react";
import { type Lease, LOADING, leased } from "./leased.js";
import { orphanedSession, ownSession } from "./session-holds.js";
import { useLatest } from "./use-latest.js";
import { useStore } from "./use-store.js";

export type SessionView = Synced<SessionState> & {
  /** Set once the session is open. The hook releases it. */
  readonly handle?: SessionHandle;
};

/** Read when the session is opened. A later change does not open it again. */
export type UseSessionOptions = Omit<OpenSessionOptions, "signal">;

function leaseSession(host: HostConnection, uri: string, options: UseSessionOptions): Lease<SessionView> {
  const opening = new AbortController();
  let view: SessionView = LOADING;
  let listener: (() => void) | undefined;
  let cleanUp: (() => void) | undefined;

  function show(next: SessionView): void {
    view = next;
    listener?.();
  }

  function follow(handle: SessionHandle): void {
    const update = () => show({ ...handle.getSnapshot(), handle });
    const letGo = ownSession(handle, options);
    const unsubscribe = handle.subscribe(update);
    cleanUp = () => {
      unsubscribe();
      letGo();
    };
    update();
  }

  function reopenOnNextConnection(): void {
    const failedOn = host.state.getSnapshot();
    cleanUp = host.state.subscribe(() => {
      const connection = host.state.getSnapshot();
      if (connection.status !== "connected" || connection === failedOn) return;
      cleanUp?.();
      show(LOADING);
      void open();
    });
  }

  async function open(): Promise<void> {
    const opened = await openSession(host, uri, { ...options, signal: opening.signal });
    if (opening.signal.aborted) {
      if (opened.ok) opened.value.release();
    } else if (opened.ok) follow(opened.value);
    else {
      reopenOnNextConnection();
      show({ status: "ended", problem: opened.problem });
    }
  }

  // A handle's tools and plugins are fixed, so only one that was opened with the same can stand in for a new one.
  const orphan = orphanedSession(host, uri, options);
  if (orphan) follow(orphan);
  else void open();
  return {
    getSnapshot: () => view,
    subscribe(onChange) {
      listener = onChange;
      return () => {
        listener = undefined;
      };
    },
    release() {
      opening.abort();
      cleanUp?.();
    },
  };
}

/**
 * A session's state, and its handle once it is open. It is `loading` on the server, and while `host` or `uri` is
 * absent. A session that cannot be opened is `ended`, with the problem, and is tried again on the next connection.
 *
 * @example
 * const session = useSession(host, uri);
 * const { state, send } = useChat(session.handle?.chat);
 */
export function useSession<Selected = SessionView>(
  host: HostConnection | undefined,
  uri: string | undefined,
  options: UseSessionOptions = {},
  select?: (view: SessionView) => Selected,
): Selected {
  const latest = useLatest(options);
  const store = useMemo(
    () => leased(host && uri ? () => leaseSession(host, uri, latest.current) : undefined),
    [host, uri, latest],
  );
  return useStore<SessionView, Selected>(store, select);
}
