import { describe, expect, test } from "vitest";
import { HABITS, onTestHost } from "../support/real.js";
import { C, chatState, S, sessionState, T } from "../support/samples.js";
import { greetedHost } from "../support/scripted.js";

const ENDED = { status: "ended", problem: { code: "NotFound" } };

describe.each(HABITS)("on a host with %s habits", (habits) => {
  test("a disposed session ends, with its chat, and is never shown in place of its successor", async () => {
    const { host, testHost, uris, clock } = await onTestHost({ habits });
    const held = [host.channel("session", uris.session), host.channel("chat", uris.chat)];
    const bystander = host.channel("chat", testHost.addSession().chat);
    await clock.settle();
    const events = held[1].events();
    await events.next();
    testHost.disposeSession(uris.session);
    testHost.addSession({ uri: uris.session, workingDirectories: ["file:///b"] });
    await clock.settle();
    expect(held.map((channel) => channel.getSnapshot())).toMatchObject([ENDED, ENDED]);
    expect(await events.next()).toMatchObject({ done: true });
    expect(bystander.getSnapshot().status).toBe("live");
    expect(await host.channel("session", uris.session).ready()).toMatchObject({
      value: { workingDirectories: ["file:///b"] },
    });
  });

  test("a chat held without its session ends with it", async () => {
    const { host, testHost, uris, clock } = await onTestHost({ habits });
    const chat = host.channel("chat", uris.chat);
    await chat.ready();
    testHost.disposeSession(uris.session);
    await clock.settle();
    expect(chat.getSnapshot()).toMatchObject(ENDED);
  });

  test("a second chat ends when another client disposes of it, even after its session was released", async () => {
    const { host, join, uris, clock } = await onTestHost({ habits });
    const other = join();
    const uri = habits === "vscode" ? uris.chat.replace("default", "second") : "ahp-chat:/second";
    expect(await other.request("createChat", { channel: uris.session, chat: uri })).toMatchObject({ ok: true });
    const session = host.channel("session", uris.session);
    await session.ready();
    const chat = host.channel("chat", uri);
    await chat.ready();
    session.release();
    await other.request("disposeChat", { channel: uri });
    await clock.settle();
    expect([chat.getSnapshot(), host.subscriptions.length]).toMatchObject([ENDED, 1]);
  });

  test("a disposed terminal ends", async () => {
    const { host, join, clock } = await onTestHost({ habits });
    await host.request("createTerminal", { channel: T, claim: { kind: "client", clientId: host.clientId } });
    const terminal = host.channel("terminal", T);
    await terminal.ready();
    await join().request("disposeTerminal", { channel: T });
    await clock.settle();
    expect(terminal.getSnapshot()).toMatchObject(ENDED);
  });
});

test("our own dispose ends a session and what derives from it, though the host says nothing", async () => {
  const rig = await greetedHost();
  const held = [
    await rig.hold("session", S, sessionState()),
    await rig.hold("annotations", `${S}/annotations`, { annotations: [] }),
  ];
  rig.host.request("disposeSession", { channel: S });
  await rig.clock.settle();
  await rig.socket.reply("disposeSession", null);
  expect(held.map((channel) => channel.getSnapshot())).toMatchObject([ENDED, ENDED]);
});

test("a movable chat that leaves its session is asked for again, not ended", async () => {
  const rig = await greetedHost();
  await rig.hold("session", S, sessionState({ chats: [{ resource: C }] }));
  const chat = await rig.hold("chat", C, chatState({ movable: true }));
  await rig.socket.action(S, 1, { type: "session/chatRemoved", chat: C });
  await rig.socket.snapshot(C, chatState({ movable: true }), 1);
  expect([chat.getSnapshot().status, rig.socket.sent("subscribe", C).length]).toEqual(["live", 2]);
});

test("a session that turns out to be gone has its chats checked", async () => {
  const rig = await greetedHost();
  const session = await rig.hold("session", S, sessionState({ defaultChat: C, chats: [{ resource: C }] }));
  const chat = await rig.hold("chat", C, chatState());
  session.refresh();
  await rig.clock.settle();
  await rig.socket.refuse("subscribe", -32001);
  await rig.socket.refuse("subscribe", -32001);
  expect([session.getSnapshot(), chat.getSnapshot()]).toMatchObject([ENDED, ENDED]);
});
