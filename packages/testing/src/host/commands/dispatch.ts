import type { Dispatcher } from "../actions/dispatcher.js";
import { isCount, isString, shaped } from "../shape.js";
import { type Commands, clientOf } from "./command.js";

export const dispatchCommands = (dispatcher: Dispatcher): Commands => ({
  dispatchAction: {
    shape: { clientSeq: isCount, action: shaped({ type: isString }) },
    run: ({ channel, clientSeq, action }, connection) =>
      dispatcher.dispatch(channel, action, clientOf(connection), clientSeq),
  },
});
