import {
  type ActionEnvelope,
  AUTOMATIONS_URI,
  type DispatchActionParams,
  isClientDispatchable,
  ROOT_URI,
  type Snapshot,
  type WireContext,
} from "@ahp/abstractions";
import type { Faults } from "./faults.js";
import { actions, states } from "./generated/validators.js";

// An action's validator follows from its type, and a state's from the kind of its channel. These run once the
// params or result around them have passed, which is what makes the casts safe.

export function checkNestedInParams(method: string, params: unknown, faults: Faults): void {
  if (method === "action") checkEnvelope(params as ActionEnvelope, "/params/action", faults);
  else if (method === "dispatchAction") checkDispatch(params as DispatchActionParams, faults);
}

export function checkNestedInResult(method: string, value: unknown, faults: Faults, context: WireContext): void {
  const result = value as { type?: string; snapshot?: Snapshot; snapshots: Snapshot[]; actions: ActionEnvelope[] };
  if (method === "subscribe") {
    if (result.snapshot) checkSnapshot(result.snapshot, "/result/snapshot/state", faults, context);
  } else if (method === "reconnect" && result.type === "replay") {
    for (const [index, envelope] of result.actions.entries()) {
      checkEnvelope(envelope, `/result/actions/${index}/action`, faults);
    }
  } else if (method === "reconnect" || method === "initialize") {
    for (const [index, snapshot] of result.snapshots.entries()) {
      checkSnapshot(snapshot, `/result/snapshots/${index}/state`, faults, context);
    }
  }
}

function checkEnvelope({ action, rejectionReason }: ActionEnvelope, pointer: string, faults: Faults): void {
  // A rejection echoes whatever some client sent, often because it was malformed, and is never applied.
  if (rejectionReason === undefined) checkAction(action, pointer, faults);
}

function checkDispatch({ action }: { action: { type: string } }, faults: Faults): void {
  if (actions.has(action.type) && !isClientDispatchable(action)) {
    faults.add("/params/action/type", "is an action that only a host may send");
  } else {
    checkAction(action, "/params/action", faults);
  }
}

function checkAction(action: { type: string }, pointer: string, faults: Faults): void {
  const validate = actions.get(action.type);
  if (validate) faults.check(validate, action, pointer);
  else if (faults.rejectUnknown) faults.add(`${pointer}/type`, "is not a known action");
}

function checkSnapshot({ resource, state }: Snapshot, pointer: string, faults: Faults, context: WireContext): void {
  const kind = context.kindOf(resource) ?? fixedKind(resource);
  const validate = kind && states.get(kind);
  if (validate) faults.check(validate, state, pointer);
  else checkStateOfAnyKind(state, pointer, faults);
}

/** A bare `AhpClient` isn't told the kinds of its channels, and a URI doesn't reliably show one. */
function checkStateOfAnyKind(state: unknown, pointer: string, faults: Faults): void {
  const kinds = [...states.values()];
  if (kinds.some((validate) => validate.call(faults, state))) return;
  // Required fields are checked first, so any other fault means that the state has all of that kind's.
  const [likely, ...rivals] = kinds.filter(({ errors }) =>
    errors?.some(({ instancePath, keyword }) => instancePath !== "" || keyword !== "required"),
  );
  if (likely && rivals.length === 0) faults.check(likely, state, pointer);
  else faults.add(pointer, "is not the state of any known kind of channel");
}

function fixedKind(channel: string): string | undefined {
  if (channel === ROOT_URI) return "root";
  return channel === AUTOMATIONS_URI ? "automation" : undefined;
}
