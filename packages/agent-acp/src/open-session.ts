import type { AgentTurn } from "@ahp/host";
import { z } from "zod";
import { newSession, type Offer, optionalOffer } from "./answers.js";
import { type Connection, isRefusal } from "./connection.js";

/** What is stored beside a chat. It is written as each prompt is sent. */
const stored = z.object({
  sessionId: z.string(),
  lastTurnId: z.string(),
  /** How many times in a row the agent has died or hung on this session while reopening it. */
  failedReopenings: z.number().optional(),
});
export type ChatRecord = z.infer<typeof stored>;

/** After this many the session is given up, or the chat could never be used again. */
const MAX_FAILED_REOPENINGS = 2;

export const recordOf = (turn: AgentTurn): ChatRecord | undefined => stored.safeParse(turn.chat.data).data;

interface OpenedSession {
  readonly sessionId: string;
  readonly offer: Offer;
  readonly isNew: boolean;
  /** Why the chat's earlier session could not be used. */
  readonly lostBecause?: string;
}

/** Gives the session, or the reason why it is lost. The history that `session/load` replays is not wanted. */
async function reopen(connection: Connection, turn: AgentTurn, record: ChatRecord, cwd: string) {
  const { sessionId, failedReopenings = 0 } = record;
  const { sessionCapabilities, loadSession } = connection.capabilities;
  if (failedReopenings >= MAX_FAILED_REOPENINGS) return "It keeps failing to reopen its session.";
  let reason = "It can't reopen a session once it has been stopped.";
  for (const method of [sessionCapabilities?.resume && "session/resume", loadSession && "session/load"]) {
    if (!method) continue;
    try {
      const offer = await connection.ask(method, { sessionId, cwd, mcpServers: [] }, optionalOffer);
      return { sessionId, offer, isNew: false };
    } catch (error) {
      if (!connection.isOpen && !turn.signal.aborted) {
        await turn.chat.save({ ...record, failedReopenings: failedReopenings + 1 });
      }
      if (!isRefusal(error)) throw error;
      reason = error.problem.detail.replace(` ${error.problem.remedy}`, "");
    }
  }
  return reason;
}

/** Opens the session in `record` if there is one and the agent can, and otherwise a new one. */
export async function openSession(
  connection: Connection,
  turn: AgentTurn,
  record: ChatRecord | undefined,
  cwd: string,
): Promise<OpenedSession> {
  const reopened = record && (await reopen(connection, turn, record, cwd));
  if (typeof reopened === "object") return reopened;
  const { sessionId, ...offer } = await connection.ask("session/new", { cwd, mcpServers: [] }, newSession);
  return { sessionId, offer, isNew: true, lostBecause: reopened };
}
