import {
  type ChatState,
  fail,
  type Message,
  ok,
  type Problem,
  type Result,
  type SessionConfigSchema,
} from "@ahp/abstractions";
import type { Channel } from "../channels/types.js";
import type { HostConnection } from "../connection/types.js";
import { dialectOf, speaksVersion11 } from "../dialect.js";
import { tooLate } from "../inputs/problems.js";
import { contextOf } from "../support/context.js";
import { onAbort } from "../support/deadline.js";
import { randomId } from "../support/random-id.js";
import { holdsSteering } from "../support/steering.js";
import { newTurns } from "../turns/new-turns.js";
import { promptRequired } from "../turns/problems.js";
import { openTurn } from "../turns/turn-handle.js";
import { TurnRouter } from "../turns/turn-router.js";
import { MESSAGE_TAG, pendingMessagesOf } from "../turns/turn-state.js";
import type { MessageOptions } from "../turns/types.js";
import { configProblem } from "./config.js";
import { lacksCapability } from "./problems.js";
import type { ChatHandle, OpenChatOptions } from "./types.js";

function toMessage(id: string, text: string, { model, agent, attachments }: MessageOptions): Message | undefined {
  if (typeof text !== "string" || !(text.trim() || attachments?.length)) return undefined;
  return {
    text,
    origin: { kind: "user" },
    ...(model && { model: typeof model === "string" ? { id: model } : model }),
    ...(agent && { agent }),
    ...(attachments && { attachments }),
    _meta: { [MESSAGE_TAG]: id },
  };
}

/** The host may start a turn for a pending message at any moment. */
const isBusy = (state: ChatState): boolean =>
  !!(state.activeTurn || state.steeringMessage || pendingMessagesOf(state).length);

/** An older host would take the action and broadcast it, and the settings would have no effect. */
export const chatConfigProblem = (
  host: HostConnection,
  config: Record<string, unknown>,
  schema?: SessionConfigSchema,
): Problem | undefined =>
  speaksVersion11(host) ? configProblem(host, config, schema) : lacksCapability("to give a chat its own config");

/** The handle is released with its session, when `sessionHeld` aborts. */
export async function openChat(
  host: HostConnection,
  session: Channel<"session">,
  sessionHeld: AbortSignal,
  uri: string,
  options?: OpenChatOptions,
): Promise<Result<ChatHandle>> {
  const channel = host.channel("chat", uri, options?.view && { view: options.view });
  const holding = new AbortController();
  const context = { host, session, channel, router: new TurnRouter(host, session, channel), held: holding.signal };
  const release = (): void => {
    forget();
    holding.abort();
    channel.release();
  };
  const forget = onAbort(sessionHeld, release);
  if (sessionHeld.aborted) release();
  const loaded = await channel.ready(options);
  if (!loaded.ok) {
    release();
    return loaded;
  }

  return ok({
    uri,
    host,
    context: contextOf(host),
    channel,
    getSnapshot: channel.getSnapshot,
    subscribe: channel.subscribe,
    send(prompt, options = {}) {
      const id = randomId();
      const message = toMessage(id, prompt, options);
      if (!message) return openTurn(context, { refusal: promptRequired() }, options);
      const startedAt = new Date(contextOf(host).clock.now()).toISOString();
      return openTurn(
        context,
        {
          message: { id, text: prompt, model: message.model?.id },
          // Starting a turn over an active one would destroy that one.
          begin: (state, confirmed) =>
            options.queue || isBusy(state) || isBusy(confirmed)
              ? { type: "chat/pendingMessageSet", kind: "queued", id, message }
              : { type: "chat/turnStarted", turnId: id, startedAt, message },
        },
        options,
      );
    },
    follow(options = {}) {
      const { status, state } = channel.getSnapshot();
      const id = options.turnId ?? (status === "live" ? state?.activeTurn?.id : undefined);
      return openTurn(context, { id }, options);
    },
    turns: (options = {}) => newTurns(context, options),
    async steer(prompt, options = {}) {
      const id = randomId();
      const message = toMessage(id, prompt, options);
      if (!message) return fail(promptRequired());
      // A host keeps the message for whichever turn runs next, which is not the one that it was meant for.
      const now = channel.getSnapshot().state;
      const turnId = now?.activeTurn?.id;
      if (!turnId) return fail(tooLate("No turn is running."));
      // Some hosts have room for one steering message, and the agreed version does not say which hosts those are.
      if (holdsSteering(now)) {
        return fail(
          tooLate("The agent has yet to take an earlier steering message.", "Try again later, or use send()."),
        );
      }
      return channel.dispatch(
        (state) =>
          state.activeTurn?.id === turnId && !holdsSteering(state)
            ? { type: "chat/pendingMessageSet", kind: "steering", id, message }
            : undefined,
        options,
      );
    },
    async loadOlderTurns(options) {
      const before = await channel.ready(options);
      if (!before.ok) return before;
      const cursor = before.value.turnsNextCursor;
      if (cursor === undefined) return ok(false);
      const fetched = await host.request("fetchTurns", { channel: uri, cursor }, options);
      return fetched.ok ? ok(channel.getSnapshot().state?.turnsNextCursor !== undefined) : fetched;
    },
    async configure(config, options = {}) {
      const loaded = await channel.ready(options);
      const connected = loaded.ok ? await host.ready(options) : loaded;
      if (!connected.ok) return connected;
      const schema = channel.getSnapshot().state?.config?.schema ?? session.getSnapshot().state?.config?.schema;
      const refusal = chatConfigProblem(host, config, schema);
      if (refusal) return fail(refusal);
      return channel.dispatch({ type: "chat/configChanged", config, replace: options.replace }, options);
    },
    async rename(title, options) {
      if (!dialectOf(host).renamesChats) return fail(lacksCapability("to rename a chat"));
      return (channel as Channel).dispatch({ type: "session/titleChanged", title }, options);
    },
    async delete(options) {
      const deleted = await host.request("disposeChat", { channel: uri }, options);
      return deleted.ok ? ok(release()) : deleted;
    },
    release,
    [Symbol.dispose]: release,
    [Symbol.asyncDispose]: async () => release(),
  });
}
