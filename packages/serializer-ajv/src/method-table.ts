import { protocolWire } from "./generated/validators.js";
import { invalidOption } from "./problems.js";
import type { Sender } from "./sides.js";
import type { Methods, Validator, Wire } from "./wire.js";

export interface Method<T = Validator> {
  readonly name: string;
  readonly sender: Sender;
  /** The name of the app's wire that has it. Absent for the protocol's own. */
  readonly wire?: string;
  readonly params: T;
  /** Absent for a notification. */
  readonly result?: T;
}

export type MethodTable = Readonly<Record<Sender, ReadonlyMap<string, Method>>>;

/** A client that serves a watch acts as its host, so these also travel against their usual direction. */
const WATCH_METHODS = ["subscribe", "unsubscribe", "action"];

function listMethods<T>(wire: Methods<T>): Method<T>[] {
  const requests = (sender: Sender, methods: Methods<T>["commands"] = {}) =>
    Object.entries(methods).map(([name, method]) => ({ name, sender, params: method?.params, result: method?.result }));
  const notifications = (sender: Sender, methods: Methods<T>["hostNotifications"] = {}) =>
    Object.entries(methods).map(([name, params]) => ({ name, sender, params }));
  return [
    ...requests("client", wire.commands),
    ...requests("host", wire.hostCommands),
    ...notifications("client", wire.clientNotifications),
    ...notifications("host", wire.hostNotifications),
  ];
}

/** Throws unless each of the wires' methods is its own: neither the protocol's nor another's. */
export function assertDistinct(wires: readonly Methods<unknown>[]): void {
  const reserved = new Set(listMethods(protocolWire).map(({ name }) => name));
  const names = new Set<string>();
  const owners = new Map<string, string>();
  for (const wire of wires) {
    if (typeof wire?.name !== "string" || wire.name === "") throw invalidOption("wires", "each wire needs a name");
    if (names.has(wire.name)) throw invalidOption("wires", `two are named "${wire.name}"`);
    names.add(wire.name);
    for (const { name, sender } of listMethods(wire)) {
      const owner = reserved.has(name) ? "the protocol" : owners.get(`${sender} ${name}`);
      if (owner) throw invalidOption("wires", `"${wire.name}" defines ${name}, which already belongs to ${owner}`);
      owners.set(`${sender} ${name}`, `"${wire.name}"`);
    }
  }
}

/** Copies the validators out, so that changing a wire afterwards changes nothing. */
export function methodTable(wires: readonly Wire[]): MethodTable {
  assertDistinct(wires);
  const table = { client: new Map<string, Method>(), host: new Map<string, Method>() };
  for (const method of listMethods(protocolWire)) {
    const senders = WATCH_METHODS.includes(method.name) ? (["client", "host"] as const) : [method.sender];
    for (const sender of senders) table[sender].set(method.name, method);
  }
  for (const wire of wires) {
    for (const method of listMethods(wire)) {
      const validators = "result" in method ? [method.params, method.result] : [method.params];
      if (validators.some((validator) => typeof validator !== "function")) {
        throw invalidOption("wires", `"${wire.name}" has no validator for ${method.name}; build it with compileWire`);
      }
      table[method.sender].set(method.name, { ...method, wire: wire.name });
    }
  }
  return table;
}
