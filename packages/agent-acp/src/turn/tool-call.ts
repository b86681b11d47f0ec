import type {
  RequestPermissionRequest,
  RequestPermissionResponse,
  ToolCallUpdate,
  ToolKind,
} from "@agentclientprotocol/sdk";
import type { Clock } from "@ahp/abstractions";
import type { AgentToolCall, AgentTurn } from "@ahp/host";
import { clip } from "../problems.js";
import { confirmationOptions, outcomeOf } from "./permissions.js";
import { type ToolRecord, tailOf } from "./tool-record.js";

// Each report of progress replaces the one before, so a long command shows only its latest lines, and ever less often.
const LIVE_OUTPUT = 8192;
const FIRST_PAUSE_MS = 100;
const PAUSE_STEP_MS = 10;

/** A call's own title is in its message, which clients show beside the tool's name. */
const KIND_NAMES: Record<ToolKind, string> = {
  read: "Read",
  edit: "Edit",
  delete: "Delete",
  move: "Move",
  search: "Search",
  execute: "Run",
  think: "Think",
  fetch: "Fetch",
  switch_mode: "Switch mode",
  other: "Tool",
};

const NOT_ALLOWED_ONCE =
  "The agent offers no way to allow this just once, so it was not allowed. To allow it, pick one of its options.";

/** Shows one ACP tool call in a turn. */
export class ToolCall {
  readonly record: ToolRecord;
  readonly #call: AgentToolCall;
  readonly #clock: Clock;
  #phase: "announced" | "running" | "asking" | "approved" | "ended" = "announced";
  #shownDetails: string;
  #shownOutput = "";
  #pauseMs = FIRST_PAUSE_MS;
  #cancelPause: (() => void) | undefined;

  constructor(turn: AgentTurn, clock: Clock, record: ToolRecord, first: ToolCallUpdate) {
    const name = first.name || first.kind || "other";
    // The caller passes `first` on again, and output in `_meta` must count only once.
    record.merge({ ...first, _meta: undefined });
    this.record = record;
    this.#clock = clock;
    this.#shownDetails = JSON.stringify(record.details);
    this.#call = turn.toolCall({ name, title: first.name || KIND_NAMES[first.kind ?? "other"], ...record.details });
  }

  get isOpen(): boolean {
    return this.#phase !== "ended";
  }

  get isRunning(): boolean {
    return this.#phase === "running" || this.#phase === "approved";
  }

  get isAsking(): boolean {
    return this.#phase === "asking";
  }

  /** A call is asked about only once, since an answer names the call and not the question. */
  get mayAsk(): boolean {
    return this.#phase === "announced" || this.#phase === "running";
  }

  update(patch: ToolCallUpdate): void {
    if (!this.isOpen) return;
    this.#merge(patch);
    const { status } = this.record;
    if (status === "completed" || status === "failed") this.close();
    if (status === "completed") this.#call.complete(this.record.result);
    if (status === "failed") this.#call.fail(clip(this.record.text, 500) || "The tool failed.", this.record.result);
    if (status === "in_progress") this.start();
    if (this.isRunning) this.#showOutput();
  }

  /** Shows the call as running, unless it has been asked about or is over. */
  start(): void {
    if (this.#phase !== "announced") return;
    this.#phase = "running";
    this.#call.progress();
    this.#showOutput();
  }

  async confirm(
    { toolCall, options }: RequestPermissionRequest,
    signal: AbortSignal,
  ): Promise<RequestPermissionResponse> {
    this.#merge(toolCall);
    this.#phase = "asking";
    const decision = await this.#call.confirm({
      options: confirmationOptions(options),
      edits: this.record.edits,
      signal,
    });
    const response = outcomeOf(options, decision);
    if (decision.approved && response.outcome.outcome === "selected") {
      // Some agents never say that an approved call is in progress.
      if (this.isOpen) this.#phase = "approved";
      return response;
    }
    // A refused call is over in AHP, whatever the agent goes on to say of it.
    this.close();
    if (decision.approved) this.#call.fail(NOT_ALLOWED_ONCE);
    else if (signal.aborted) this.#call.fail("The agent withdrew its request.");
    return response;
  }

  close(): void {
    this.#phase = "ended";
    this.#cancelPause?.();
  }

  #merge(patch: ToolCallUpdate): void {
    this.record.merge(patch);
    if (patch.title == null && patch.rawInput == null && patch.locations == null) return;
    const { details } = this.record;
    const json = JSON.stringify(details);
    if (json !== this.#shownDetails) this.#call.update(details);
    this.#shownDetails = json;
  }

  #showOutput(): void {
    if (this.#cancelPause) return;
    const text = tailOf(this.record.text, LIVE_OUTPUT);
    if (text === this.#shownOutput) return;
    this.#shownOutput = text;
    this.#call.progress(text);
    this.#pauseMs += PAUSE_STEP_MS;
    this.#cancelPause = this.#clock.setTimer(this.#pauseMs, () => {
      this.#cancelPause = undefined;
      this.#showOutput();
    });
  }
}
