import {
  type ChannelStateMap,
  type ChatAction,
  type ChatState,
  type ClientAction,
  type ClientActionMap,
  type CommandMap,
  type HostCommandMap,
  isClientDispatchable,
  type MessageKind,
  ROOT_URI,
  SessionStatus,
  type Snapshot,
  type StateAction,
  type TurnState,
} from "@ahp/abstractions";

declare module "@ahp/abstractions" {
  interface CommandMap {
    "x-app/count": { params: { channel: string }; result: number };
  }
}

declare function dispatch(action: ClientAction): void;
declare function dispatchOnChat(action: ClientActionMap["chat"]): void;

dispatch({ type: "chat/turnStarted", turnId: "1", startedAt: "", message: { text: "Hi", origin: { kind: "user" } } });
dispatch({ type: "chat/toolCallConfirmed", turnId: "1", toolCallId: "2", approved: false, reason: "denied" });
// @ts-expect-error A denial needs a reason.
dispatch({ type: "chat/toolCallConfirmed", turnId: "1", toolCallId: "2", approved: false });
// @ts-expect-error Only a host may send this.
dispatch({ type: "chat/delta", turnId: "1", partId: "2", content: "" });
// @ts-expect-error A misspelt field is caught, since no index signature hides it.
dispatch({ type: "chat/truncated", turnID: "1" });
// @ts-expect-error This belongs to another kind of channel.
dispatchOnChat({ type: "session/titleChanged", title: "" });

export function forward(action: StateAction): void {
  if (isClientDispatchable(action)) dispatch(action);
}

export function textOf(action: ChatAction): string {
  if (action.type === "chat/responsePart" && action.part.kind === "markdown") return action.part.content;
  return action.type === "chat/delta" ? action.content : "";
}

export const openValue: MessageKind = "fromTheFuture";
// @ts-expect-error This enum is closed.
export const closedValue: TurnState = "fromTheFuture";

export const status: SessionStatus = SessionStatus.Idle | SessionStatus.IsRead;
export const noState: ChannelStateMap["otlp"] = undefined;
export const count: CommandMap["x-app/count"]["result"] = 1;
export const ping: CommandMap["ping"]["params"] = { channel: ROOT_URI };
// @ts-expect-error Its channel is fixed.
export const strayPing: CommandMap["ping"]["params"] = { channel: "ahp-session:/1" };
export const readFromHost: HostCommandMap["resourceRead"]["params"] = { uri: "file:///a" };

export const emptySnapshot: Snapshot = { resource: "ahp-otlp://logs", state: {}, fromSeq: 0 };
// @ts-expect-error Allowing an empty state must not allow a misspelt one.
export const misspeltSnapshot: Snapshot = { resource: ROOT_URI, state: { agent: [] }, fromSeq: 0 };
export const chatIn = ({ state }: Snapshot): ChatState | undefined => ("turns" in state ? state : undefined);
