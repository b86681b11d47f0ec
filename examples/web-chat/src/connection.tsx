import type { HostConnection, HostState } from "@ahp/client";
import type { Target } from "./connect-to.js";
import { Notice } from "./notice.js";
import { useStore } from "./use-store.js";

const STATUSES: Record<HostState["status"], [label: string, tone: string]> = {
  connecting: ["Connecting", "warn"],
  connected: ["Connected", "good"],
  reconnecting: ["Reconnecting", "warn"],
  failed: ["Failed", "bad"],
  closed: ["Closed", "bad"],
};

interface Props {
  target: Target;
  onConnect(url: string, token?: string): void;
}

export function ConnectionPanel({ target, onConnect }: Props) {
  const [label, tone] = STATUSES[useStore(target.host.state).status];
  const submit = (form: FormData) => onConnect(String(form.get("url")).trim(), String(form.get("token")) || undefined);

  return (
    <div className="connection">
      <p role="status">
        <span className={`dot ${tone}`} /> {label}
      </p>
      <small>{target.label}</small>
      <button type="button" popoverTarget="host-form" aria-label="Change host">
        Change
      </button>
      <form id="host-form" popover="auto" action={submit}>
        <h2>Connect to a host</h2>
        <label>
          URL
          <input name="url" type="url" required pattern="wss?://.+" title="A ws:// or wss:// URL" placeholder="ws://" />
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

export function ConnectionNotice({ host }: { host: HostConnection }) {
  const state = useStore(host.state);
  if (state.status !== "reconnecting" && state.status !== "failed") return null;
  const retry = (
    <button type="button" onClick={() => host.reconnect()}>
      Retry now
    </button>
  );

  return (
    <Notice title="Not connected" tone={state.status === "failed" ? "bad" : "warn"} action={retry}>
      {state.problem.detail}
    </Notice>
  );
}
