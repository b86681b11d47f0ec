import {
  type ActionEnvelope,
  AUTOMATIONS_URI,
  type ChannelSnapshotParams,
  type DispatchActionParams,
  isClientDispatchable,
  ROOT_URI,
  type Snapshot,
  type WireContext,
} from "@ahp/abstractions";
import type { Faults } from "./faults.js";
import { actions, stateFields, states } from "./generated/validators.js";

// An action's validator follows from its type, and a state's from the kind of its channel. These run once the
// params or result around them have passed, which is what makes the casts safe.

export function checkNestedInParams(method: string, params: unknown, faults: Faults, context: WireContext): void {
  if (method === "action") checkEnvelope(params as ActionEnvelope, "/params/action", faults);
  else if (method === "dispatchAction") checkDispatch(params as DispatchActionParams, faults);
  else if (method === "channel/snapshot") {
    checkSnapshot((params as ChannelSnapshotParams).snapshot, "/params/snapshot/state", faults, context);
  }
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
  else if (faults.rejectUnknown) {
    if (Object.keys(state).length > 0) checkStateOfAnyKind(state, pointer, faults);
  } else if (!kind && !isPrivate(resource) && isRecognisable(state)) checkStateOfAnyKind(state, pointer, faults);
}

/** The protocol leaves schemes that start with `x-`, and so the state of their channels, to apps. */
const isPrivate = (channel: string): boolean => channel.startsWith("x-");

/**
 * A state of a form that we don't know must pass, and may well share a field or two with one that we do. So a state is
 * held to a kind only if it has all of that kind's required fields, or at least three and all but one.
 */
function isRecognisable(state: object): boolean {
  return resemblances(state).some(
    ({ kind, found, wanted }) =>
      !FIXED_KINDS.includes(kind) && (found === wanted || (found >= 3 && found === wanted - 1)),
  );
}

/** A bare `AhpClient` isn't told the kinds of its channels, and a URI doesn't reliably show one. */
function checkStateOfAnyKind(state: object, pointer: string, faults: Faults): void {
  const likely = resemblances(state)[0];
  // Fields that a newer host adds can make a state look like part of another kind's.
  const isCertain = likely && likely.found === likely.wanted;
  if (!isCertain && [...states.values()].some((validate) => validate.call(faults, state))) return;
  const validate = likely && states.get(likely.kind);
  if (validate) faults.check(validate, state, pointer);
  else faults.add(pointer, "is not the state of any known kind of channel");
}

/** First the kind that finds most of its required fields in `state`, and of those the one that misses fewest. */
function resemblances(state: object): { kind: string; wanted: number; found: number }[] {
  return Object.entries(stateFields)
    .map(([kind, fields]) => ({ kind, wanted: fields.length, found: fields.filter((field) => field in state).length }))
    .filter(({ found }) => found > 0)
    .sort((a, b) => b.found - a.found || a.wanted - b.wanted);
}

/** The kinds that have one channel, whose URI gives them away. */
const FIXED_KINDS = ["root", "automation"];

function fixedKind(channel: string): string | undefined {
  if (channel === ROOT_URI) return "root";
  return channel === AUTOMATIONS_URI ? "automation" : undefined;
}
