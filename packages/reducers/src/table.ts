import type { ChannelActionMap, ChannelStateMap, StatefulChannelKind } from "@ahp/abstractions";
import { annotationsReducer } from "./annotations.js";
import { automationReducer } from "./automation.js";
import { automationRunReducer } from "./automation-run.js";
import { canvasReducer } from "./canvas.js";
import { changesetReducer } from "./changeset.js";
import { chatReducer } from "./chat/reducer.js";
import { resourceWatchReducer } from "./resource-watch.js";
import { rootReducer } from "./root.js";
import { sessionReducer } from "./session/reducer.js";
import { terminalReducer } from "./terminal.js";

/** The reducer of each kind of channel that has state. */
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
