import type { Result, ToolCallState } from "@ahp/abstractions";
import type { HostConnection } from "../connection/types.js";
import { ownWait } from "../inputs/own-wait.js";
import { contextOf } from "../support/context.js";
import { callOf, partsOf } from "../turns/parts.js";
import type { ClientTool } from "./types.js";

export type Tools = ReadonlyMap<string, ClientTool>;

/** The tools that this client offers, by session. It has one set in each, or two handles would both run every call. */
export const offeredTools = (host: HostConnection): Map<string, Tools> =>
  contextOf(host).shared(offeredTools, () => new Map());

/** A call may name an id that this client had before its current one. */
export const isOwnId = (host: HostConnection, clientId: string): boolean =>
  clientId === host.clientId || contextOf(host).clientIds.includes(clientId);

export const isOwnCall = (host: HostConnection, { contributor }: ToolCallState): boolean =>
  contributor?.kind === "client" && isOwnId(host, contributor.clientId);

/** The approvals on their way. The tool runner, a turn and an inbox may each see a call, and one approval is sent. */
const approvals = (host: HostConnection): Map<string, Promise<Result<void>>> =>
  contextOf(host).shared(approvals, () => new Map());

/** Approves a call if it is to one of this client's tools that has `autoApprove`. Gives nothing for any other call. */
export function approveOwnCall(
  host: HostConnection,
  { session, chat, turnId }: { session: string; chat: string; turnId: string },
  call: ToolCallState,
): Promise<Result<void>> | undefined {
  const { toolCallId } = call;
  const mayApprove = (now?: ToolCallState): boolean =>
    now?.toolCallId === toolCallId &&
    now.status === "pending-confirmation" &&
    isOwnCall(host, now) &&
    offeredTools(host).get(session)?.get(now.toolName)?.autoApprove === true;
  if (!mayApprove(call)) return undefined;

  const key = JSON.stringify([chat, turnId, toolCallId]);
  const send = async (): Promise<Result<void>> => {
    const channel = host.channel("chat", chat);
    const result = await channel.dispatch(
      (_, { activeTurn }) =>
        activeTurn?.id === turnId && partsOf(activeTurn).findLast((part) => mayApprove(callOf(part)))
          ? { type: "chat/toolCallConfirmed", turnId, toolCallId, approved: true, confirmed: "setting" }
          : undefined,
      ownWait(host),
    );
    channel.release();
    approvals(host).delete(key);
    return result;
  };
  const approval = approvals(host).get(key) ?? send();
  approvals(host).set(key, approval);
  return approval;
}
