import {
  type HostConnection,
  type PendingConfirmation,
  previewToolCall,
  type Result,
  type ToolCallPreview,
} from "@ahp/client";
import { useEffect, useState } from "react";
import { Diff } from "./diff.js";
import { explain } from "./explain.js";
import { Notice } from "./notice.js";
import { OnceButton } from "./once-button.js";
import { plainText, revealed } from "./plain-text.js";
import { useAttempt } from "./use-attempt.js";

/** Shows all that an approval covers. It can't be given until that is on the page, or is said to be unreadable. */
export function Approval({ host, request }: { host: HostConnection; request: PendingConfirmation }) {
  const { toolCall } = request;
  const [preview, setPreview] = useState<Result<ToolCallPreview>>();
  const [failure, attempt] = useAttempt(request);
  const { input, edits = [] } = preview?.ok ? preview.value : {};

  useEffect(() => {
    const leaving = new AbortController();
    const { signal } = leaving;
    void previewToolCall(host, toolCall, { signal }).then((result) => {
      if (!signal.aborted) setPreview(result);
    });
    return () => leaving.abort();
  }, [host, toolCall]);

  return (
    <>
      {input !== undefined && typeof toolCall.toolInput !== "string" && <pre>{revealed(input)}</pre>}
      {edits.map((change) => (
        <Diff key={change.uri} change={change} />
      ))}
      {preview?.ok === false && (
        <Notice title="What this would do can't be shown" tone="warn">
          {explain(preview.problem)}
        </Notice>
      )}
      {failure && <Notice title="Your answer didn't count">{failure}</Notice>}
      <div className="actions">
        <p>{"confirmationTitle" in toolCall && plainText(toolCall.confirmationTitle)}</p>
        <OnceButton group="answer" onPress={() => attempt(request.deny())}>
          Deny
        </OnceButton>
        <OnceButton group="answer" className="primary" disabled={!preview} onPress={() => attempt(request.approve())}>
          Approve
        </OnceButton>
      </div>
    </>
  );
}
