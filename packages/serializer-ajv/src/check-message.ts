import { ErrorCode, type Problem, type RequestId, type WireContext } from "@ahp/abstractions";
import { checkNestedInParams, checkNestedInResult } from "./check-nested.js";
import { Faults, pointerTo, REQUIRED, UNKNOWN_FIELD } from "./faults.js";
import { errorData } from "./generated/validators.js";
import { isObject } from "./json.js";
import type { Method, MethodTable } from "./method-table.js";
import { clip, invalidMessage } from "./problems.js";
import { peerOf, type Sender } from "./sides.js";

export interface Rules {
  /** Our own side. */
  readonly role: Sender;
  readonly methods: MethodTable;
  readonly rejectUnknown: boolean;
}

type Fields = Record<string, unknown>;

const CALL_FIELDS = ["jsonrpc", "id", "method", "params"];
const RESPONSE_FIELDS = ["jsonrpc", "id", "result", "error"];
const ERROR_FIELDS = ["code", "message", "data"];

export const isRequestId = (id: unknown): id is RequestId => typeof id === "string" || Number.isFinite(id);

export function channelOf({ params }: Fields): string | undefined {
  return isObject(params) && typeof params.channel === "string" ? params.channel : undefined;
}

/** What is wrong with a message, if anything is. */
export function checkMessage(
  message: unknown,
  sender: Sender,
  rules: Rules,
  context: WireContext,
): Problem | undefined {
  if (!isObject(message))
    return invalidMessage(sender, rules.role, "message", [{ pointer: "", message: "must be an object" }]);
  const faults = new Faults(rules.rejectUnknown);
  if (message.jsonrpc !== "2.0") faults.add("/jsonrpc", message.jsonrpc === undefined ? REQUIRED : 'must be "2.0"');

  if (message.method !== undefined) {
    const method = typeof message.method === "string" ? rules.methods[sender].get(message.method) : undefined;
    checkCall(message, method, faults, context);
    const kind = message.id === undefined ? "notification" : "request";
    return faults.found && invalidMessage(sender, rules.role, subject(message.method, kind, method), faults.found);
  }

  const request = isRequestId(message.id) ? context.requestFor(message.id) : undefined;
  const method = request && rules.methods[peerOf(sender)].get(request.method);
  checkResponse(message, method, faults, context);
  return faults.found && invalidMessage(sender, rules.role, subject(request?.method, "response", method), faults.found);
}

function checkCall(call: Fields, method: Method | undefined, faults: Faults, context: WireContext): void {
  checkFields(call, CALL_FIELDS, "", faults);
  if (call.id === undefined) {
    if (method?.result) faults.add("/id", `${REQUIRED}, since the method is a request`);
  } else if (method && !method.result) faults.add("/id", "must be left out, since the method is a notification");
  else if (!isRequestId(call.id)) faults.add("/id", "must be a number or a string");

  if (method) {
    // A host hangs up if its ping goes unanswered, and the params say nothing.
    if (method.name === "ping" && method.sender === "host" && call.params === undefined) return;
    if (faults.check(method.params, call.params, "/params"))
      checkNestedInParams(method.name, call.params, faults, context);
  } else if (typeof call.method !== "string") faults.add("/method", "must be a string");
  else if (faults.rejectUnknown && !isMcp(call, context)) faults.add("/method", "is not a known method");
}

/** An MCP channel carries MCP's own methods, which the protocol leaves to it. */
function isMcp(call: Fields, context: WireContext): boolean {
  const channel = channelOf(call);
  return channel !== undefined && context.kindOf(channel) === "mcp";
}

function checkResponse(response: Fields, method: Method | undefined, faults: Faults, context: WireContext): void {
  const { id, result, error } = response;
  checkFields(response, RESPONSE_FIELDS, "", faults);
  // A peer that couldn't read a request answers with an id of null.
  if (!isRequestId(id) && (id !== null || error === undefined)) {
    faults.add("/id", id === undefined ? REQUIRED : "must be a number or a string");
  }
  if (error !== undefined) {
    if (result === undefined) checkError(error, method, faults);
    else faults.add("/error", "must be left out when there is a result");
  } else if (result === undefined) faults.add("/result", REQUIRED);
  else if (method?.result && faults.check(method.result, result, "/result")) {
    checkNestedInResult(method.name, result, faults, context);
  }
}

function checkError(error: unknown, method: Method | undefined, faults: Faults): void {
  if (!isObject(error)) {
    faults.add("/error", "must be an object");
    return;
  }
  const { code, message, data } = error;
  checkFields(error, ERROR_FIELDS, "/error", faults);
  if (typeof message !== "string") faults.add("/error/message", message === undefined ? REQUIRED : "must be a string");
  if (typeof code !== "number" || !Number.isInteger(code)) {
    faults.add("/error/code", code === undefined ? REQUIRED : "must be an integer");
    return;
  }
  const validate = errorData.get(code);
  if (validate && data !== undefined) faults.check(validate, data, "/error/data");
  // Methods that aren't the protocol's may have codes of their own.
  if (faults.rejectUnknown && method && !method.wire && !Object.values<number>(ErrorCode).includes(code)) {
    faults.add("/error/code", "is not a known error code");
  }
}

function checkFields(object: Fields, known: readonly string[], pointer: string, faults: Faults): void {
  if (!faults.rejectUnknown) return;
  for (const [field, value] of Object.entries(object)) {
    if (value !== undefined && !known.includes(field)) faults.add(pointerTo(pointer, field), UNKNOWN_FIELD);
  }
}

function subject(name: unknown, kind: string, method: Method | undefined): string {
  if (typeof name !== "string") return kind;
  return `${clip(name)} ${kind}${method?.wire ? ` (wire "${method.wire}")` : ""}`;
}
