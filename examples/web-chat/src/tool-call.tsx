import type { HostConnection, PendingAuthentication, PendingConfirmation, ToolCallState } from "@ahp/client";
import { Approval } from "./approval.js";
import { Notice } from "./notice.js";
import { OnceButton } from "./once-button.js";
import { plainText, revealed } from "./plain-text.js";
import { useAttempt } from "./use-attempt.js";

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
  host: HostConnection;
  call: ToolCallState;
  waiting?: PendingConfirmation | PendingAuthentication;
}

export function ToolCall({ host, call, waiting }: Props) {
  const [label, tone] = statusOf(call);
  const input = "toolInput" in call ? call.toolInput : undefined;
  const summary = typeof input === "string" ? input : plainText(call.invocationMessage);
  const output = outputOf(call);

  return (
    <section className="card" aria-label={call.displayName}>
      <h3>
        <code>{call.displayName}</code> <span className={`badge ${tone}`}>{label}</span>
      </h3>
      {summary && <pre>{revealed(summary)}</pre>}
      {output && <pre className="output">{output}</pre>}
      {waiting?.kind === "authentication" && <SignIn request={waiting} />}
      {waiting?.kind === "confirmation" && <Approval key={waiting.id} host={host} request={waiting} />}
    </section>
  );
}

function SignIn({ request }: { request: PendingAuthentication }) {
  const [failure, attempt] = useAttempt(request);
  return (
    <>
      {failure && <Notice title="Your answer didn't count">{failure}</Notice>}
      <div className="actions">
        <p>Sign in from another app, or go on without this tool.</p>
        <OnceButton group="answer" onPress={() => attempt(request.decline())}>
          Skip
        </OnceButton>
      </div>
    </>
  );
}
