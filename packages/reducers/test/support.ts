import { reducers } from "@ahp/reducers";

export function deepFreeze(value) {
  if (typeof value === "object" && value !== null && !Object.isFrozen(value)) {
    for (const inner of Object.values(Object.freeze(value))) deepFreeze(inner);
  }
  return value;
}

/** Reduces frozen inputs, so that every test also checks that nothing is mutated. */
export function reduce(state, ...actions) {
  return actions.reduce(
    (current, action) => reducers[action.type.split("/")[0]](deepFreeze(current), deepFreeze(action)),
    state,
  );
}

export const message = (text = "hi") => ({ text, origin: { kind: "user" } });
export const START = "2026-03-01T10:00:00.000Z";
export const EARLIER = "2026-02-01T00:00:00.000Z";

export const chat = (fields = {}) => ({
  resource: "ahp-chat:/c",
  title: "Chat",
  status: 1,
  modifiedAt: EARLIER,
  turns: [],
  ...fields,
});

export const busyChat = (responseParts = [], fields = {}) =>
  chat({ status: 8, activeTurn: { id: "t", startedAt: START, message: message(), responseParts }, ...fields });

export const session = (fields = {}) => ({
  provider: "p",
  title: "Session",
  status: 1,
  lifecycle: "creating",
  activeClients: [],
  chats: [],
  ...fields,
});

export const terminal = (content = []) => ({
  title: "sh",
  content,
  claim: { kind: "client", clientId: "me" },
  lifecycle: { status: "running" },
});

/** `act("chat")("delta", fields)` is a `chat/delta` action. */
export const act =
  (kind, common = {}) =>
  (name, fields = {}) => ({ type: `${kind}/${name}`, ...common, ...fields });

export const ids = (list) => list.map(({ id }) => id);
export const withIds = (...list) => list.map((id) => ({ id }));
