import type { Result } from "@ahp/client";

/** Shows the user the call's problem, if it fails. */
export type Attempt = (call: Promise<Result<unknown>>) => void;
