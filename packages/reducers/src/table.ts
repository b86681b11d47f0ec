import type { ChannelActionMap, ChannelStateMap, ChatAction, ChatState, StatefulChannelKind } from "@ahp/abstractions";
import { annotationsReducer } from "./annotations.js";
import { automationReducer } from "./automation.js";
import { automationRunReducer } from "./automation-run.js";
import { canvasReducer } from "./canvas.js";
import { changesetReducer } from "./changeset.js";
import { chatReducer, reduceChat } from "./chat/reducer.js";
import { resourceWatchReducer } from "./resource-watch.js";
import { rootReducer } from "./root.js";
import { sessionReducer } from "./session/reducer.js";
import { terminalReducer } from "./terminal.js";

/** The reducer of each kind of channel that has state, by the rules of 1.0.0 and earlier. See `reducersFor`. */
export const reducers: {
  readonly [Kind in StatefulChannelKind]: (
    state: ChannelStateMap[Kind],
    action: ChannelActionMap[Kind],
  ) => ChannelStateMap[Kind];
} = {
  root: rootReducer,
  session: sessionReducer,
  chat: chatReducer,
  terminal: terminalReducer,
  changeset: changesetReducer,
  annotations: annotationsReducer,
  resourceWatch: resourceWatchReducer,
  automation: automationReducer,
  automationRun: automationRunReducer,
  canvas: canvasReducer,
};

const oneListReducers: typeof reducers = /* @__PURE__ */ Object.assign({}, reducers, {
  chat: (state: ChatState, action: ChatAction) => reduceChat(state, action, true),
});

/**
 * The reducer of each kind of channel, by the rules of the version that was agreed with the host. Versions differ only
 * in where a chat holds its steering messages: every action and field that we know is applied under all of them.
 *
 * It never fails. 1.1.0 and anything later get the rules of 1.1.0. Anything earlier, 0.10.0 included, gets `reducers`,
 * and so does text that is no version. The same rules always come as the same object.
 *
 * @example
 * const { protocolVersion } = unwrap(await host.ready());
 * const { chat } = reducersFor(protocolVersion);
 * const replay = (state: ChatState, actions: ChatAction[]) => actions.reduce(chat, state);
 */
export function reducersFor(version: string): typeof reducers {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  return major > 1 || (major === 1 && minor > 0) ? oneListReducers : reducers;
}
