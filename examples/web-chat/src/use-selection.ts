import type { Result, SessionHandle } from "@ahp/client";
import { useRef, useState } from "react";

type Opening = Promise<Result<SessionHandle>>;
export type Selection = Result<SessionHandle> | "none" | "opening";

/** Holds one session at a time. The latest choice wins, and releases the one before it. */
export function useSelection() {
  const [selection, setSelection] = useState<Selection>("none");
  const latest = useRef<Opening>(undefined);

  async function select(opening: Opening) {
    void latest.current?.then((previous) => previous.ok && previous.value.release());
    latest.current = opening;
    setSelection("opening");
    const opened = await opening;
    if (latest.current === opening) setSelection(opened);
  }

  return [selection, select] as const;
}
