import { ROOT_URI } from "@ahp/abstractions";
import { describe, expect, test } from "vitest";
import { HABITS, startChat, textOf } from "./raw-client.js";

const rename = (title) => ({ type: "session/titleChanged", title });

describe.each(HABITS)("with %s habits", (habits) => {
  test("a replay holds the missed actions of the named channels, and lists those that are gone", async () => {
    const { host, session, chat, rejoin } = await startChat({ habits, replayBufferSize: 3 });
    for (const title of ["A", "B", "C"]) host.emit(session, rename(title));
    host.emit(chat, { type: "chat/activityChanged", activity: "Busy" });
    const { result } = await rejoin(1, [session, "gone:/x"]);
    expect(result).toEqual({
      type: "replay",
      actions: [
        { channel: session, action: rename("B"), serverSeq: 2 },
        { channel: session, action: rename("C"), serverSeq: 3 },
      ],
      missing: ["gone:/x"],
    });
    expect((await rejoin(0, [session, "gone:/x"])).result).toEqual({
      type: "snapshot",
      snapshots: [{ resource: session, state: host.stateOf(session), fromSeq: 4 }],
    });
  });

  test("a session that was made anew under its old URI comes back by snapshot", async () => {
    const { host, session, rejoin } = await startChat({ habits });
    host.dropConnections();
    host.disposeSession(session);
    host.addSession({ uri: session, title: "Second" });
    expect((await rejoin(0, [session])).result.snapshots).toMatchObject([{ state: { title: "Second" } }]);
  });

  test("a restart forgets clients and terminals, keeps sessions, and interrupts the turn", async () => {
    const script = () => [{ kind: "text", text: "Before. " }, { kind: "wait" }, { kind: "text", text: "After." }];
    const { host, client, chat, join, rejoin, lastTurn } = await startChat({ habits, script });
    await client.result("createTerminal", { channel: "term:/1", claim: { kind: "client", clientId: "one" } });
    await client.prompt(chat, "Go");
    host.restart();
    expect([host.serverSeq, host.connectionCount, host.stateOf("term:/1")]).toEqual([0, 0, undefined]);
    expect(host.stateOf(ROOT_URI).terminals).toEqual([]);
    expect((await rejoin(5, [chat])).error.code).toBe(-32008);
    expect(lastTurn().responseParts.at(-1)).toMatchObject({
      error: { errorType: "executionInterrupted" },
      resumable: true,
    });
    expect(lastTurn().id === "t1").toBe(habits === "spec");
    await (await join()).dispatch(chat, { type: "chat/turnResume", turnId: lastTurn().id });
    expect([lastTurn().state, textOf(lastTurn())]).toEqual(["complete", "Before. After."]);
  });

  test("a rebuilt chat has new ids that no replay mentions", async () => {
    const { host, client, chat, rejoin, lastTurn } = await startChat({ habits });
    await client.prompt(chat, "Hi");
    host.rebuildChat(chat);
    expect((await rejoin(host.serverSeq, [chat])).result).toEqual({ type: "replay", actions: [], missing: [] });
    expect(lastTurn().id).not.toBe("t1");
  });
});
