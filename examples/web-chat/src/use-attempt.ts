import type { Result } from "@ahp/client";
import { useState } from "react";
import { explain } from "./explain.js";

/**
 * Makes calls, and keeps why the latest one failed. That is forgotten on the next call, and as soon as `circumstances`
 * changes, so that a notice does not outlive its cause.
 */
export function useAttempt(circumstances: unknown) {
  const [state, setState] = useState<{ circumstances: unknown; failure?: string }>({ circumstances });
  if (state.circumstances !== circumstances) setState({ circumstances });

  async function attempt<T>(call: Promise<Result<T>>): Promise<Result<T>> {
    setState((now) => ({ ...now, failure: undefined }));
    const result = await call;
    // A conflict means that somebody else got there first, which the page shows already.
    if (!result.ok && result.problem.code !== "Conflict") {
      setState((now) => ({ ...now, failure: explain(result.problem) }));
    }
    return result;
  }

  return [state.failure, attempt] as const;
}
