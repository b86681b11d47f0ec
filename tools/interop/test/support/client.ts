import { connect, unwrap } from "@ahp/client";
import { AjvSerializer } from "@ahp/serializer-ajv";
import { webSocket } from "@ahp/transport-ws";
import { expect, onTestFinished } from "vitest";
import { startRelay } from "../../src/index.js";

/** A busy machine can keep the real host from answering for much longer than an app would wait. */
export const PATIENCE_MS = 60_000;

/**
 * Client options that validate every frame, and fail the current test if one is refused or any problem is reported.
 * `replies` collects the host's answers, each with the method that it answers.
 */
export function strictOptions() {
  const ajv = new AjvSerializer();
  const problems = [];
  const replies = [];
  const checked = (result) => {
    if (!result.ok) problems.push(result.problem);
    return result;
  };
  const serializer = {
    encode: (message, context) => checked(ajv.encode(message, context)),
    decode(frame, context) {
      const result = checked(ajv.decode(frame, context));
      if (result.ok && !result.value.method) {
        replies.push({ method: context.requestFor(result.value.id)?.method, ...result.value });
      }
      return result;
    },
  };
  onTestFinished(() => expect(problems).toEqual([]));
  const onProblem = (problem) => problems.push(problem);
  return { replies, options: { serializer, onProblem, requestTimeoutMs: PATIENCE_MS } };
}

/** A connection that lasts for the current test, signs in with a made-up token, and retries quickly. */
export async function connectTo(url, overrides = {}) {
  const { options, replies } = strictOptions();
  const host = connect({
    ...options,
    transport: webSocket(url, { openTimeoutMs: PATIENCE_MS }),
    auth: () => "any-token",
    reconnect: { initialMs: 20, maxMs: 200 },
    keepAlive: { timeoutMs: PATIENCE_MS },
    openTimeoutMs: PATIENCE_MS,
    ...overrides,
  });
  onTestFinished(() => host.close());
  unwrap(await host.ready());
  return { host, replies };
}

/** `connectTo`, through a relay of its own, so that a test can cut this client off and no other. */
export async function connectViaRelay(vscode, overrides = {}) {
  const relay = await startRelay(vscode.socket);
  onTestFinished(() => relay.close());
  return { relay, ...(await connectTo(relay.url, overrides)) };
}

/** The store's first value, now or later, that passes `isDone`. */
export function until(store, isDone) {
  return new Promise((resolve, reject) => {
    const timeout = new Error();
    const timer = setTimeout(() => {
      timeout.message = `Waited in vain for ${isDone}. The store holds ${JSON.stringify(store.getSnapshot())}`;
      reject(timeout);
    }, PATIENCE_MS);
    const check = () => {
      const value = store.getSnapshot();
      if (!isDone(value)) return;
      clearTimeout(timer);
      unsubscribe();
      resolve(value);
    };
    const unsubscribe = store.subscribe(check);
    check();
  });
}

export const untilStatus = (store, wanted) => until(store, ({ status }) => status === wanted);

export async function joined(pieces) {
  let text = "";
  for await (const piece of pieces) text += piece;
  return text;
}

/** Matches a failed `Result`. */
export const failure = (code, more = {}) => ({ ok: false, problem: { code, ...more } });
