import { AhpError, problem, type SessionConfigSchema, type StateAction, type WireContext } from "@ahp/abstractions";
import { AjvSerializer } from "@ahp/serializer-ajv";

/** The host sends no requests, so no frame that it reads answers one. */
export const NO_CONTEXT: WireContext = { requestFor: () => undefined, kindOf: () => undefined, report() {} };

let checker: AjvSerializer | undefined;

/**
 * A copy of an action that holds an agent's data, which the agent can no longer change. Throws if it breaks the
 * protocol's schema, since one bad action would spoil its channel for every client, and in the store too.
 */
export function checkedCopy<Action extends StateAction>(action: Action): Action {
  checker ??= new AjvSerializer({ role: "host", maxDepth: 128 });
  const params = { channel: "ahp-chat:/checked", serverSeq: 0, action };
  const encoded = checker.encode({ jsonrpc: "2.0", method: "action", params }, NO_CONTEXT);
  if (encoded.ok) return JSON.parse(encoded.value as string).params.action;
  const { errors, detail } = encoded.problem;
  throw new AhpError(
    problem("ValidationFailed", `The agent gave invalid data for ${action.type}. ${detail}`, { errors }),
  );
}

/** A copy of any JSON. Throws if it holds a cycle or a `bigint`. */
export const jsonCopy = (value: unknown): unknown => JSON.parse(JSON.stringify({ value })).value;

/** Like `checkedCopy`, for an agent's settings. `chat/moved` is the one action that carries such a schema. */
export const checkedSchema = (schema: SessionConfigSchema): SessionConfigSchema | undefined =>
  checkedCopy({ type: "chat/moved", session: "ahp-session:/checked", schema }).schema;
