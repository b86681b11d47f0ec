import type { InitializeParams, JsonRpcRequest, Problem, SubscribeParams } from "@ahp/abstractions";
import { isObject } from "../support/plain-data.js";
import { malformed } from "../support/problems.js";
import { noCommonVersion } from "./errors.js";

// Only what the client itself relies on is checked here. Full validation is a serializer's job.

const isString = (value: unknown): value is string => typeof value === "string";

const isListOf = (value: unknown, isItem: (item: unknown) => boolean): boolean =>
  Array.isArray(value) && value.every(isItem);

const isResource = (value: unknown): value is Record<string, unknown> => isObject(value) && isString(value.resource);

const isSnapshot = (value: unknown): value is Record<string, unknown> =>
  isResource(value) && isObject(value.state) && Number.isFinite(value.fromSeq);

const isEnvelope = (value: unknown): boolean =>
  isObject(value) &&
  isString(value.channel) &&
  Number.isFinite(value.serverSeq) &&
  isObject(value.action) &&
  isString(value.action.type);

export function isReadableNotification(method: string, params: unknown): boolean {
  if (method === "action") return isEnvelope(params);
  const { summary, session, changes, resource } = isObject(params) ? params : ({} as Record<string, unknown>);
  if (method === "root/sessionAdded") return isResource(summary);
  if (method === "root/sessionRemoved") return isString(session);
  if (method === "root/sessionSummaryChanged") return isString(session) && isObject(changes);
  return method !== "auth/required" || isResource(resource) || isString(resource);
}

function isReadableResult({ method, params }: JsonRpcRequest, result: unknown): boolean {
  const fields = isObject(result) ? result : ({} as Record<string, unknown>);
  if (method === "subscribe") {
    const { snapshot } = fields;
    return (
      snapshot == null ||
      (isSnapshot(snapshot) && snapshot.resource === (params as SubscribeParams | undefined)?.channel)
    );
  }
  if (method === "listSessions") return isListOf(fields.items, isResource);
  if (method === "initialize") return Number.isFinite(fields.serverSeq) && isListOf(fields.snapshots, isSnapshot);
  if (method !== "reconnect") return true;
  if (fields.type === "snapshot") return isListOf(fields.snapshots, isSnapshot);
  return fields.type === "replay" && isListOf(fields.actions, isEnvelope) && isListOf(fields.missing, isString);
}

/** Why a successful reply cannot be used, if it cannot. */
export function faultInResult(
  request: JsonRpcRequest,
  result: unknown,
  quote: (text: unknown) => string,
): Problem | undefined {
  const { method, params } = request;
  if (!isReadableResult(request, result)) return malformed(`a malformed ${method} result`);
  if (method !== "initialize") return undefined;
  const { protocolVersions } = params as Partial<InitializeParams>;
  const { protocolVersion } = result as { protocolVersion: string };
  return protocolVersions?.includes(protocolVersion)
    ? undefined
    : noCommonVersion(protocolVersions, quote(protocolVersion ?? "another"));
}
