import { createSession, unwrap } from "@ahp/client";
import { expect } from "vitest";
import { onTestHost } from "../support/real.js";

export const fileUri = (name) => `file:///workspace/${name}`;

/** A session whose agent takes the steps that `start` or `run` is given. */
export async function working(hostOptions = {}, options = {}) {
  let steps = [];
  const rig = await onTestHost({ script: () => steps, ...hostOptions }, options);
  const session = unwrap(await createSession(rig.host));
  const start = (...next) => {
    steps = next;
    return session.chat.send("Go");
  };
  return {
    ...rig,
    session,
    start,
    async run(...next) {
      const turn = start(...next);
      unwrap(await turn.wait());
      return turn;
    },
    /** Moves the fake clock on until the promise has settled. */
    async inTime(promise) {
      const watched = watch(promise);
      await rig.clock.settle();
      for (let ms = 0; !watched.done && ms < 120_000; ms += 100) await rig.clock.advance(100);
      return promise;
    },
  };
}

export function watch(promise) {
  const watched = { done: false, result: undefined };
  void promise.then((result) => Object.assign(watched, { done: true, result }));
  return watched;
}

export const failure = (code, detail = /./) => ({
  ok: false,
  problem: { code, detail: expect.stringMatching(detail) },
});
