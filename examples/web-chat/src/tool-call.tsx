import type { PendingAuthentication, PendingConfirmation, ToolCallState } from "@ahp/client";
import type { Attempt } from "./attempt.js";
import { plainText } from "./plain-text.js";

function statusOf(call: ToolCallState): [label: string, tone: string] {
  switch (call.status) {
    case "pending-confirmation":
      return ["Needs approval", "warn"];
    case "pending-result-confirmation":
      return ["Result needs approval", "warn"];
    case "auth-required":
      return ["Needs sign-in", "warn"];
    case "completed":
      return call.success ? ["Done", "good"] : ["Failed", "bad"];
    case "cancelled":
      return call.reason === "skipped" ? ["Skipped", ""] : ["Denied", "bad"];
    default:
      return ["Running", "busy"];
  }
}

function outputOf(call: ToolCallState): string | undefined {
  const texts = "content" in call ? call.content?.flatMap((item) => (item.type === "text" ? [item.text] : [])) : [];
  return texts?.join("\n") || ("error" in call ? call.error?.message : undefined);
}

interface Props {
  call: ToolCallState;
  waiting?: PendingConfirmation | PendingAuthentication;
  attempt: Attempt;
}

export function ToolCall({ call, waiting, attempt }: Props) {
  const [label, tone] = statusOf(call);
  const input = "toolInput" in call ? call.toolInput : undefined;
  const output = outputOf(call);
  const title = "confirmationTitle" in call ? call.confirmationTitle : undefined;

  return (
    <section className="card" aria-label={call.displayName}>
      <h3>
        <code>{call.displayName}</code> <span className={`badge ${tone}`}>{label}</span>
      </h3>
      <pre>{typeof input === "string" ? input : (input?.uri ?? plainText(call.invocationMessage))}</pre>
      {output && <pre className="output">{output}</pre>}
      {waiting?.kind === "authentication" && (
        <div className="actions">
          <p>Sign in from another client, or go on without this tool.</p>
          <button type="button" onClick={() => attempt(waiting.decline())}>
            Skip
          </button>
        </div>
      )}
      {waiting?.kind === "confirmation" && (
        <div className="actions">
          <p>{plainText(title)}</p>
          <button type="button" onClick={() => attempt(waiting.deny())}>
            Deny
          </button>
          <button type="button" className="primary" onClick={() => attempt(waiting.approve())}>
            Approve
          </button>
        </div>
      )}
    </section>
  );
}
