import { createSession, type SessionHandle } from "@ahp/client";
import { useInbox, useSession, useStore } from "@ahp/react";
import { useRef, useState } from "react";
import { Chat } from "./chat.js";
import { Composer } from "./composer.js";
import { connectTo, type Target } from "./connect-to.js";
import { ConnectionNotice, ConnectionPanel } from "./connection.js";
import { useHasDraft } from "./drafts.js";
import { Elsewhere } from "./elsewhere.js";
import { explain } from "./explain.js";
import icon from "./icon.svg";
import { Notice } from "./notice.js";
import { save, useSaved } from "./saved.js";
import { SessionList } from "./session-list.js";
import { useAttempt } from "./use-attempt.js";

export function App({ initial }: { initial: Target }) {
  const [target, setTarget] = useState(initial);
  const { host, address } = target;
  const selected = useSaved<string>(`session ${address}`);
  const session = useSession(host, selected);
  const inputs = useInbox(host).state ?? [];
  const isConnected = useStore(host.state, ({ status }) => status === "connected");
  const hasDraft = useHasDraft(address, selected);
  const [creationFailure, attempt] = useAttempt(`${isConnected} ${address} ${selected}`);
  const [isCreating, setCreating] = useState(false);
  // A host may remove a new session that nobody holds, so this one is held until the user picks another.
  const created = useRef<SessionHandle>(undefined);
  const choices = useRef(0);

  function select(uri: string, handle?: SessionHandle) {
    choices.current++;
    setCreating(false);
    created.current?.release();
    created.current = handle;
    save(`session ${address}`, uri);
  }

  async function create() {
    const choice = choices.current;
    setCreating(true);
    const result = await attempt(createSession(host));
    if (choice !== choices.current) {
      // The user has gone elsewhere in the meantime, so nobody wants this session.
      if (result.ok) void result.value.delete().finally(result.value.release);
    } else if (result.ok) select(result.value.uri, result.value);
    else setCreating(false);
  }

  function switchHost(url: URL, token?: string) {
    choices.current++;
    setCreating(false);
    // Closing a connection also ends its sessions' handles.
    void host.close();
    setTarget(connectTo(url, token));
  }

  const isWaiting = isCreating || (selected && !session.handle);
  return (
    <div className="app">
      <aside>
        <h1>
          <img src={icon} alt="" /> AHP chat
        </h1>
        <SessionList host={host} selected={selected} isCreating={isCreating} onCreate={create} onSelect={select} />
        <ConnectionPanel target={target} onConnect={switchHost} />
      </aside>
      <main tabIndex={-1}>
        <ConnectionNotice key={host.clientId} target={target} />
        {creationFailure && <Notice title="No session was made">{creationFailure}</Notice>}
        <Elsewhere target={target} selected={selected} inputs={inputs} onSelect={select} />
        {session.handle && !isCreating ? (
          <Chat key={session.handle.uri} address={address} session={session.handle} inbox={inputs} />
        ) : (
          <>
            {session.status === "ended" && isConnected && !isCreating ? (
              <Notice title="The session didn't open">{explain(session.problem)}</Notice>
            ) : (
              <p className="empty">{isWaiting ? "Opening…" : "Pick a session, or start a new one."}</p>
            )}
            {selected && hasDraft && !isCreating && <Composer address={address} session={selected} />}
          </>
        )}
      </main>
    </div>
  );
}
