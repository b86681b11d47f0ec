import { deepStrictEqual, strictEqual } from "node:assert";
import { ROOT_URI } from "@ahp/abstractions";
import { unwrap, waitFor } from "@ahp/client";
import { NOON, times } from "../scripts.js";
import { keepReading, serveSession, sessionUri, summary, type Workload } from "./samples.js";

export const pendingDispatches: Workload = (host, size) => {
  serveSession(host, 0, []);
  return async () => {
    const session = host.client.channel("session", sessionUri(0));
    unwrap(await session.ready());
    keepReading(session);
    const outcomes = [];
    for (let index = 1; index <= size; index++) {
      outcomes.push(session.dispatch({ type: "session/titleChanged", title: `${index}` }));
      // The listener reads here, and the first echo comes only after the last dispatch.
      await undefined;
    }
    for (const outcome of outcomes) {
      unwrap(await outcome);
      strictEqual(session.getSnapshot().state?.title, `${size}`);
    }
  };
};

/** Each change moves its session to the top of the list. */
export const sessionChanges: Workload = (host, size) => {
  host.sessions = times(size, (index) => summary(index));
  return async () => {
    const { sessions } = host.client;
    unwrap(await waitFor(sessions));
    keepReading(sessions);
    for (const [index, { resource }] of host.sessions.entries()) {
      const modifiedAt = new Date(Date.parse(NOON) + index + 1).toISOString();
      host.notify("root/sessionSummaryChanged", { channel: ROOT_URI, session: resource, changes: { modifiedAt } });
    }
    await host.drained();
    deepStrictEqual(
      sessions.getSnapshot().state?.map(({ resource }) => resource),
      host.sessions.map(({ resource }) => resource).reverse(),
    );
  };
};

/** They subscribe, each hears one change, and they leave. */
export const listeners: Workload = (host, size) => {
  serveSession(host, 0, []);
  return async () => {
    const session = host.client.channel("session", sessionUri(0));
    unwrap(await session.ready());
    let heard = 0;
    const stops = times(size, () =>
      session.subscribe(() => {
        if (session.getSnapshot().state?.title === "New") heard++;
      }),
    );
    host.act(sessionUri(0), { type: "session/titleChanged", title: "New" });
    await host.drained();
    for (const stop of stops) stop();
    strictEqual(heard, size);
  };
};
