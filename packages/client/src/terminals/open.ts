import { fail, ok, type Result } from "@ahp/abstractions";
import type { HostConnection } from "../connection/types.js";
import { contextOf } from "../support/context.js";
import type { WaitOptions } from "../support/options.js";
import { invalidOption } from "../support/problems.js";
import { commandRunner } from "./commands.js";
import { followUntil } from "./follow.js";
import { streamOutput } from "./output.js";
import { exitCodeOf, exitOf } from "./state.js";
import type { TerminalHandle } from "./types.js";

/** Joins a terminal, such as one that the root state lists. One that the host doesn't have gives `NotFound`. */
export async function openTerminal(
  host: HostConnection,
  uri: string,
  options?: WaitOptions,
): Promise<Result<TerminalHandle>> {
  const channel = host.channel("terminal", uri);
  const lifetime = new AbortController();
  const release = (): void => {
    lifetime.abort();
    channel.release();
  };
  const loaded = await channel.ready(options);
  if (!loaded.ok) {
    release();
    return loaded;
  }
  let isDeleting = false;
  const terminal = { channel, connection: host.state, context: contextOf(host), released: lifetime.signal };
  // The host says that the terminal is gone before it answers `disposeTerminal`, and that is no loss to a reader.
  channel.confirmed.subscribe(() => {
    if (isDeleting && channel.confirmed.getSnapshot().status === "ended") release();
  });
  return ok({
    uri,
    channel,
    getSnapshot: channel.getSnapshot,
    subscribe: channel.subscribe,
    dispatch: (action, options) => channel.dispatch(action, options),
    write: (data, options) => channel.dispatch({ type: "terminal/input", data }, options),
    resize: async (cols, rows, options) =>
      [cols, rows].every((size) => Number.isInteger(size) && size > 0)
        ? channel.dispatch({ type: "terminal/resized", cols, rows }, options)
        : fail(invalidOption("size", "whole numbers, 1 or more")),
    output: (options) => streamOutput(terminal, options),
    run: commandRunner(terminal),
    waitForExit: (options = {}) =>
      followUntil(terminal, options, (settle) => ({
        snapshot(state) {
          const exit = exitOf(state);
          if (exit) settle(ok(exit));
        },
        action: (action) => action.type === "terminal/exited" && settle(ok({ exitCode: exitCodeOf(action) })),
      })),
    async delete(options) {
      isDeleting = true;
      const disposed = await host.request("disposeTerminal", { channel: uri }, options);
      isDeleting = false;
      if (!disposed.ok) return disposed;
      release();
      return ok();
    },
    release,
    [Symbol.dispose]: release,
    [Symbol.asyncDispose]: async () => release(),
  });
}
