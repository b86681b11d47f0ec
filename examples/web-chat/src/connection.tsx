import type { HostState, Problem } from "@ahp/client";
import { useStore } from "@ahp/react";
import { type SubmitEvent, useState } from "react";
import type { Target } from "./connect-to.js";
import { explain } from "./explain.js";
import { Notice } from "./notice.js";

const STATUSES: Record<HostState["status"], [label: string, tone: string]> = {
  connecting: ["Connecting", "warn"],
  connected: ["Connected", "good"],
  reconnecting: ["Reconnecting", "warn"],
  failed: ["Failed", "bad"],
  closed: ["Closed", "bad"],
};

/** A host that was reachable and stays away for this many attempts may have come back with other settings. */
const PATIENT_ATTEMPTS = 4;

interface Props {
  target: Target;
  onConnect(url: URL, token?: string): void;
}

export function ConnectionPanel({ target, onConnect }: Props) {
  const [label, tone] = useStore(target.host.state, ({ status }) => STATUSES[status]);

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = event.currentTarget;
    const fields = new FormData(form);
    onConnect(new URL(String(fields.get("url"))), String(fields.get("token")).trim() || undefined);
    form.hidePopover();
    form.reset();
  }

  return (
    <div className="connection">
      <p role="status">
        <span className={`dot ${tone}`} /> {label}
      </p>
      <small className="title">{new URL(target.address).host}</small>
      <button type="button" popoverTarget="host-form" aria-label="Change host">
        Change
      </button>
      <form id="host-form" popover="auto" onSubmit={submit}>
        <h2>Connect to a host</h2>
        <label>
          URL
          <input
            key={target.address}
            name="url"
            type="url"
            required
            pattern="wss?://.+"
            title="A ws:// or wss:// URL"
            defaultValue={target.address}
          />
        </label>
        <label>
          Token (optional)
          <input name="token" type="password" autoComplete="off" />
        </label>
        <button type="submit" className="primary">
          Connect
        </button>
      </form>
    </div>
  );
}

export function ConnectionNotice({ target: { host, lacksToken } }: { target: Target }) {
  const state = useStore(host.state);
  const [hasConnected, setHasConnected] = useState(false);
  if (state.status === "connected" && !hasConnected) setHasConnected(true);
  if (state.status !== "reconnecting" && state.status !== "failed") return null;

  if (lacksToken && !hasConnected) {
    const enter = (
      <button type="button" popoverTarget="host-form">
        Enter token
      </button>
    );
    return (
      <Notice title="Not connected" tone="warn" action={enter}>
        This page keeps no token, so after a reload the host needs it again.
      </Notice>
    );
  }

  const isBrief = hasConnected && state.status === "reconnecting" && state.attempt < PATIENT_ATTEMPTS;
  const retry = (
    <button type="button" onClick={() => host.reconnect()}>
      Retry now
    </button>
  );
  return (
    <Notice title="Not connected" tone={state.status === "failed" ? "bad" : "warn"} action={retry}>
      {isBrief ? "The connection dropped. Trying again." : <Advice problem={state.problem} />}
    </Notice>
  );
}

function Advice({ problem }: { problem: Problem }) {
  if (problem.code === "ValidationFailed") {
    return "The browser can't use that address. It needs ws:// or wss:// (only wss:// on a secure page), and no #fragment.";
  }
  if (problem.code !== "RuntimeHostUnavailable") return explain(problem);
  // A browser does not tell a page why a host turned it away, so this names each possible cause.
  return (
    <>
      The host is down, or it refuses the token or this page's origin. To allow the origin, start the host with{" "}
      <code>--allow-origin {location.origin}</code> or its own setting for that.
    </>
  );
}
