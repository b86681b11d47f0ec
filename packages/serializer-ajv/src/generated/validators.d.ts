// Generated from types/ by `pnpm generate`. Do not edit.

import type { Validator, Wire } from "../wire.js";

export declare const protocolWire: Wire;
/** By action type. */
export declare const actions: ReadonlyMap<string, Validator>;
/** By channel kind, for those that have state. */
export declare const states: ReadonlyMap<string, Validator>;
/** The fields that each kind's state must have. */
export declare const stateFields: Readonly<Record<string, readonly string[]>>;
/** By error code, for those whose data has a type. */
export declare const errorData: ReadonlyMap<number, Validator>;
