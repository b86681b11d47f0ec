import { createSession, type HostConnection, openSession } from "@ahp/client";
import { type ReactNode, useState } from "react";
import { Chat } from "./chat.js";
import { connectTo, type Target } from "./connect-to.js";
import { ConnectionNotice, ConnectionPanel } from "./connection.js";
import icon from "./icon.svg";
import { Notice } from "./notice.js";
import { SessionList } from "./session-list.js";
import { useSelection } from "./use-selection.js";

export function App({ initial }: { initial: Target }) {
  const [target, setTarget] = useState(initial);

  function switchHost(url: string, token?: string) {
    // Closing a connection also ends its sessions' handles.
    void target.host.close();
    setTarget(connectTo(url, token));
  }

  return (
    <Workspace key={target.host.clientId} host={target.host}>
      <ConnectionPanel target={target} onConnect={switchHost} />
    </Workspace>
  );
}

function Workspace({ host, children }: { host: HostConnection; children: ReactNode }) {
  const [selection, select] = useSelection();
  const opened = typeof selection === "string" ? undefined : selection;
  const session = opened?.ok ? opened.value : undefined;

  return (
    <div className="app">
      <aside>
        <h1>
          <img src={icon} alt="" /> AHP chat
        </h1>
        <SessionList
          host={host}
          selected={session?.uri}
          onCreate={() => select(createSession(host))}
          onSelect={(uri) => select(openSession(host, uri))}
        />
        {children}
      </aside>
      <main>
        <ConnectionNotice host={host} />
        {opened?.ok === false && <Notice title="The session didn't open">{opened.problem.detail}</Notice>}
        {session ? (
          <Chat key={session.uri} session={session} />
        ) : (
          <p className="empty">{selection === "opening" ? "Opening…" : "Pick a session, or start a new one."}</p>
        )}
      </main>
    </div>
  );
}
