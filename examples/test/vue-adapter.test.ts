// @vitest-environment jsdom
import { connect, openSession, unwrap } from "@ahp/client";
import { MultiHostClient } from "@ahp/multihost";
import { AjvSerializer } from "@ahp/serializer-ajv";
import { expect, test } from "vitest";
import { createApp, h, isProxy, ref } from "vue";
import { useChannel, useStore } from "../vue-adapter.js";
import { twoSessions } from "./support/two-sessions.js";

test("a component follows a store and a channel, moves its lease, and lets go when it unmounts", async () => {
  const { clock, testHost, host, one, two, held } = twoSessions();
  const uri = ref(one);
  const element = document.createElement("div");
  const app = createApp({
    setup() {
      // biome-ignore-start lint/correctness/useHookAtTopLevel: These are Vue's composables, which belong in `setup`.
      const connection = useStore(host.state);
      const session = useChannel(host, "session", uri);
      // biome-ignore-end lint/correctness/useHookAtTopLevel: The end of the composables.
      return () => h("p", `${connection.value.status}: ${session.value.state?.title}`);
    },
  });
  app.mount(element);
  await clock.settle();
  expect(element.textContent).toBe("connected: One");

  uri.value = two;
  await clock.settle();
  testHost.emit(two, { type: "session/titleChanged", title: "Renamed" });
  await clock.settle();
  expect([element.textContent, held()]).toEqual(["connected: Renamed", [two]]);
  app.unmount();
  await clock.settle();
  expect(held()).toEqual([]);
});

test("a session, its turn and a channel work inside ref()", async () => {
  const { host, one } = twoSessions();
  const session = ref(unwrap(await openSession(ref(host).value, one)));
  const turn = ref(session.value.chat.send("Ask for approval"));
  const channel = ref(host.channel("session", one));
  expect([session, turn, channel].map(({ value }) => isProxy(value))).toEqual([true, true, true]);

  const paused = ref(unwrap(await turn.value.wait()));
  unwrap(await paused.value.pending[0].approve());
  let text = "";
  for await (const piece of turn.value.text()) text += piece;
  expect({ text, id: turn.value.id }).toEqual({ text: expect.stringContaining("approved"), id: expect.any(String) });
  unwrap(await turn.value.cancel());

  unwrap(await channel.value.dispatch(ref({ type: "session/titleChanged", title: "New" }).value));
  expect(channel.value.getSnapshot().state.title).toBe("New");
  channel.value.release();
  expect(channel.value.getSnapshot().status).toBe("ended");
});

test("MultiHostClient works inside ref()", async () => {
  const { clock, testHost } = twoSessions();
  const hosts = ref(new MultiHostClient());
  unwrap(await hosts.value.addHost({ id: "laptop", transport: testHost.transport }));
  const sessions = useStore(() => hosts.value.sessions);
  await clock.settle();
  expect(sessions.value.map(({ summary }) => summary.title).sort()).toEqual(["One", "Two"]);
  await hosts.value.close();
});

test("AjvSerializer works inside ref()", async () => {
  const { testHost, one } = twoSessions();
  const serializer = ref(new AjvSerializer());
  expect(isProxy(serializer.value)).toBe(true);
  expect(serializer.value.decode("{").ok).toBe(false);
  const host = connect({ transport: testHost.transport, serializer: serializer.value });
  expect(unwrap(await host.channel("session", one).ready()).title).toBe("One");
  await host.close();
});
