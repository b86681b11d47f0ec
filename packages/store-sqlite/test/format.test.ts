import { copyFileSync } from "node:fs";
import { SessionStatus } from "@ahp/abstractions";
import { connect, openSession, unwrap } from "@ahp/client";
import { createHost } from "@ahp/host";
import { createTransportPair } from "@ahp/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { newPath, openStore } from "./support/files.js";
import { sql } from "./support/sql.js";

/** The fixture stands for users' files, so it is never made again. A host wrote it, and was stopped during a turn. */
function copyOfFixture() {
  const path = newPath();
  copyFileSync(new URL("fixtures/format-1.db", import.meta.url), path);
  return path;
}

/** Serves the fixture to owners only. The agent answers with the data that it had saved there. */
function serveFixture() {
  let context = {};
  const host = createHost({
    store: openStore(copyOfFixture()),
    authorize: ({ principal, session }) => !session || session.owner === principal,
    agents: [
      {
        provider: "helper",
        start(given) {
          context = given;
        },
        run: ({ text, session, chat, principal }) =>
          text(JSON.stringify({ ...context.data, ...session.data, ...chat.data, principal })),
      },
    ],
  });
  onTestFinished(host.close);
  return (principal, options) => {
    const transport = () => {
      const [ours, theirs] = createTransportPair();
      host.accept(theirs, { principal });
      return ours;
    };
    const client = connect({ transport, ...options });
    onTestFinished(() => client.close());
    return client;
  };
}

describe("a file of format 1", () => {
  test("lists each session to its owner", async () => {
    const connectAs = serveFixture();
    const list = async (principal) => unwrap(await connectAs(principal).request("listSessions", {})).items;
    expect({ alice: await list("alice"), bob: await list("bob") }).toMatchObject({
      alice: [{ resource: "helper:/first", provider: "helper", title: "Named by a user", status: SessionStatus.Error }],
      bob: [{ resource: "ahp-session:/second", title: "Say hello", status: SessionStatus.Idle }],
    });
  });

  test("gives back its chats, turns, answers, edits and queue", async () => {
    const client = serveFixture()("alice");
    const session = unwrap(await openSession(client, "helper:/first"));
    const { turns, queuedMessages } = session.chat.getSnapshot().state;
    expect(turns).toMatchObject([
      {
        state: "complete",
        message: { text: "Edit the notes" },
        usage: { inputTokens: 12, outputTokens: 8 },
        responseParts: [
          { kind: "reasoning", content: "Thinking." },
          { toolCall: { toolName: "edit", status: "completed", selectedOption: { id: "allow" } } },
          { response: "accept", request: { answers: { drink: { value: { value: "tea" } } } } },
          { kind: "markdown", content: "Done, with tea. é😀" },
        ],
      },
      {
        state: "error",
        message: { text: "Keep going" },
        responseParts: [{ content: "Half a reply" }, { kind: "error", resumable: true }],
      },
    ]);
    expect(queuedMessages).toMatchObject([{ message: { text: "Queued" } }]);

    const { uri } = turns[0].responseParts[1].toolCall.content[1].after.content;
    expect(unwrap(await client.request("resourceRead", { uri })).data).toBe("new\n");

    const { config, chats } = session.getSnapshot().state;
    expect(config.values).toEqual({ mode: "plan" });
    const second = unwrap(await session.openChat(chats[1].resource));
    expect(second.getSnapshot().state.turns).toMatchObject([{ message: { text: "In a second chat" } }]);
  });

  test("resumes its interrupted turn, with what the agent had saved", async () => {
    const { chat } = unwrap(await openSession(serveFixture()("alice"), "helper:/first"));
    const { text } = unwrap(await chat.follow({}).resume().wait());
    expect(text).toMatch(/^Half a reply\s*\{"agent":1,"session":2,"chat":3,"principal":"alice"\}$/);
  });

  test("keeps a client's id for its principal", async () => {
    const connectAs = serveFixture();
    expect(await connectAs("bob", { clientId: "alice-laptop", reconnect: false }).ready()).toMatchObject({ ok: false });
    expect(await connectAs("alice", { clientId: "alice-laptop" }).ready()).toMatchObject({ ok: true });
  });

  test("has, once opened, the same tables and marks as a new file", () => {
    const [old, fresh] = [copyOfFixture(), newPath()].map((path) => {
      openStore(path).close();
      return [
        "SELECT name, sql FROM file.sqlite_schema ORDER BY name",
        "PRAGMA file.user_version",
        "PRAGMA file.application_id",
      ].flatMap((query) => sql(path, query));
    });
    expect(old).toEqual(fresh);
    expect(old).toContainEqual({ application_id: 0x41_48_50_53 });
  });
});
