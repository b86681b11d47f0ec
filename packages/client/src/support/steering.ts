import type { ChatState } from "@ahp/abstractions";
import { objectsIn } from "./plain-data.js";

/** Whether the agent has yet to take a steering message, in either of the places where hosts hold one. */
export const holdsSteering = (state: ChatState): boolean =>
  !!state.steeringMessage || objectsIn(state.queuedMessages).some(({ kind }) => kind === "steering");
