import { fail, ok, type Result } from "@ahp/abstractions";
import type { HostConnection } from "../connection/types.js";
import { wentUnanswered } from "../sessions/problems.js";
import { contextOf } from "../support/context.js";
import type { WaitOptions } from "../support/options.js";
import { invalidOption } from "../support/problems.js";
import { randomId } from "../support/random-id.js";
import { commandRunner } from "./commands.js";
import { followUntil } from "./follow.js";
import { streamOutput } from "./output.js";
import type { CreateTerminalOptions, TerminalHandle } from "./types.js";

/** Starts a shell on the host. */
export async function createTerminal(
  host: HostConnection,
  { uri: chosen, signal, timeoutMs, ...params }: CreateTerminalOptions = {},
): Promise<Result<TerminalHandle>> {
  const uri = chosen ?? `ahp-terminal:/${randomId()}`;
  const claim = params.claim ?? { kind: "client", clientId: host.clientId };
  const created = await host.request("createTerminal", { ...params, channel: uri, claim }, { signal, timeoutMs });
  // A URI of the caller's may be that of a terminal that was there before.
  if (!created.ok && (chosen || !wentUnanswered(created.problem))) return created;
  const opened = created.ok ? await openTerminal(host, uri, { signal, timeoutMs }) : created;
  // The caller gets no handle to end the shell with.
  if (!opened.ok) void host.request("disposeTerminal", { channel: uri });
  return opened;
}

/** Joins a terminal, such as one that the root state lists. */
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
  let deleting = false;
  const terminal = { channel, link: host.state, context: contextOf(host), released: lifetime.signal };
  // The host says that the terminal is gone before it answers `disposeTerminal`, and that is no loss to a reader.
  channel.confirmed.subscribe(() => {
    if (deleting && channel.confirmed.getSnapshot().status === "ended") release();
  });
  return ok({
    uri,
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
        snapshot: ({ lifecycle }) => lifecycle?.status === "exited" && settle(ok({ exitCode: lifecycle.exitCode })),
        action: (action) => action.type === "terminal/exited" && settle(ok({ exitCode: action.exitCode })),
      })),
    async delete(options) {
      deleting = true;
      const disposed = await host.request("disposeTerminal", { channel: uri }, options);
      deleting = false;
      if (!disposed.ok) return disposed;
      release();
      return ok();
    },
    release,
    [Symbol.dispose]: release,
    [Symbol.asyncDispose]: async () => release(),
  });
}
