import { describe, expect, test } from "vitest";
import { HABITS, startChat } from "./raw-client.js";

const [A, B] = ["file:///workspace/a.txt", "file:///workspace/new/b.txt"];
const edit = (uri, content) => ({ kind: "edit", uri, content });

/** A host with the file A, whose agent takes the steps that `turn` is given. */
async function workspace(habits, options = {}) {
  let steps = [];
  const world = await startChat({ habits, script: () => steps, ...options });
  const { host, client, clock, session, chat } = world;
  host.writeFile(A, "one\n");
  const read = async (ref) => ref && (await client.result("resourceRead", { uri: ref.uri })).data;
  const sides = async ({ before, after }) => [await read(before?.content), await read(after?.content)];
  const uriOf = (path) => `${session}/changeset/${path}`;
  return {
    ...world,
    read,
    sides,
    uriOf,
    async turn(id, ...given) {
      steps = given;
      await client.prompt(chat, "Go", id);
      await clock.advance(500);
    },
    async changesIn(path) {
      await client.subscribe(uriOf(path));
      await clock.advance(200);
      return Promise.all(host.stateOf(uriOf(path)).files.map(async ({ id, edit }) => [id, ...(await sides(edit))]));
    },
    invoke: (operationId, resource) =>
      client.call("invokeChangesetOperation", {
        channel: uriOf("uncommitted"),
        operationId,
        target: resource && { kind: "resource", resource },
      }),
  };
}

describe.each(HABITS)("with %s habits", (habits) => {
  test.each([true, false])(
    "an approval shows its input and edits, which happen only if approved: %s",
    async (approved) => {
      const { host, turn, lastCall, onCall, read, sides } = await workspace(habits);
      const edits = [{ uri: A, content: "one\ntwo\n" }];
      await turn("t1", {
        kind: "tool",
        name: "edit",
        input: { path: A },
        inputByReference: true,
        confirm: true,
        edits,
      });
      expect(await read(lastCall().toolInput)).toBe(JSON.stringify({ path: A }));
      expect(await sides(lastCall().edits.items[0])).toEqual(["one\n", "one\ntwo\n"]);
      await onCall("chat/toolCallConfirmed", { approved, confirmed: "user-action", reason: "denied" });
      expect(Buffer.from(host.readFile(A)).toString()).toBe(approved ? "one\ntwo\n" : "one\n");
      expect(lastCall().content?.[0].diff).toEqual(approved ? { added: 1, removed: 0 } : undefined);
    },
  );

  test("each changeset holds its own share of the edits, a subagent's among them", async () => {
    const { host, session, turn, changesIn } = await workspace(habits);
    await turn("t1", edit(A, "two\n"));
    await turn("t 2", edit(A, null), { kind: "subagent", steps: [edit(B, "b")] });
    const second = [
      [A, "two\n", undefined],
      [B, undefined, "b"],
    ];
    expect(host.stateOf(session).changesets.map(({ changeKind }) => changeKind)).toContain("turn");
    expect(await changesIn("turn/t1")).toEqual([[A, "one\n", "two\n"]]);
    expect(await changesIn("turn/t%202")).toEqual(second);
    expect(await changesIn("compare/t1/t%202")).toEqual(second);
    expect(await changesIn("turn/unknown")).toEqual([]);
    expect(await changesIn("session")).toEqual([
      [A, "one\n", undefined],
      [B, undefined, "b"],
    ]);
  });

  test("a rebuilt turn keeps its changes under both ids", async () => {
    const { host, chat, turn, changesIn, lastTurn } = await workspace(habits);
    await turn("t1", edit(A, "two\n"));
    host.rebuildChat(chat);
    for (const id of ["t1", lastTurn().id]) expect(await changesIn(`turn/${id}`)).toHaveLength(1);
  });

  test("discarding restores a file, and committing empties only what is uncommitted", async () => {
    const { host, client, uriOf, turn, changesIn, invoke } = await workspace(habits);
    await turn("t1", edit(A, "two\n"), edit(B, "b"));
    expect(await changesIn("uncommitted")).toHaveLength(2);
    expect((await invoke("discard-changes")).error.code).toBe(-32602);
    expect((await invoke("push")).error.code).toBe(-32602);
    await invoke("discard-changes", A);
    expect(Buffer.from(host.readFile(A)).toString()).toBe("one\n");
    expect((await invoke("commit")).result.message.markdown).toMatch("Committed 1");
    expect(client.mirror("changeset", uriOf("uncommitted")).files).toEqual([]);
    expect(await changesIn("session")).toEqual([[B, undefined, "b"]]);
  });

  test("operations on what is uncommitted are disabled while a turn runs", async () => {
    const { turn, changesIn, invoke } = await workspace(habits);
    await turn("t1", edit(A, "two\n"));
    await changesIn("uncommitted");
    await turn("t2", { kind: "wait" });
    expect((await invoke("commit")).error.message).toMatch("disabled");
  });

  test("a review mark lasts until the file changes again", async () => {
    const { host, client, uriOf, turn, changesIn } = await workspace(habits);
    await turn("t1", edit(A, "two\n"), edit(B, "b"));
    const review = async (path) => {
      await changesIn(path);
      return client.dispatch(uriOf(path), { type: "changeset/filesReviewChanged", files: [A, B], reviewed: true });
    };
    expect("rejectionReason" in (await review("session"))).toBe(habits === "vscode");
    await review("branch");
    await turn("t2", edit(A, "three\n"));
    expect(host.stateOf(uriOf("branch")).files.map(({ reviewed }) => reviewed)).toEqual([undefined, true]);
  });

  test("the agent annotates a file", async () => {
    const { host, client, session, turn } = await workspace(habits);
    await turn("t1", { kind: "annotate", uri: A, text: "Why?" });
    const uri = host.stateOf(session).annotations?.resource ?? `${session}/annotations`;
    expect((await client.subscribe(uri)).annotations).toMatchObject([
      { resource: A, origin: { session, turnId: "t1" }, entries: [{ text: "Why?" }] },
    ]);
  });
});

test("VS Code says that a changeset is ready before it is, and leaves no timer once closed", async () => {
  const { host, client, clock, session, chat } = await startChat({
    habits: "vscode",
    changesets: true,
    script: (prompt) => [edit(A, prompt)],
  });
  expect(host.stateOf(session).changesets).toMatchObject([{ changeKind: "uncommitted" }]);
  await client.prompt(chat, "First");
  const uri = `${session}/changeset/turn/t1`;
  expect(await client.subscribe(uri)).toMatchObject({ status: "ready", files: [] });
  await clock.advance(300);
  expect(client.mirror("changeset", uri)).toMatchObject({ status: "computing", files: [] });
  await clock.advance(200);
  expect(client.mirror("changeset", uri)).toMatchObject({ status: "ready", files: [{ id: A }] });
  await client.prompt(chat, "Second", "t2");
  await host.close();
  expect(clock.pendingTimers).toBe(0);
});

test.each(["turn/%", "turn", "session/more", "nothing"])("%s names no changeset", async (path) => {
  const { client, uriOf } = await workspace("spec", { changesets: true });
  expect(await client.errorCode("subscribe", { channel: uriOf(path) })).toBe(-32001);
});

test("VS Code can't discard a new file", async () => {
  const { turn, changesIn, invoke } = await workspace("vscode");
  await turn("t1", edit(B, "b"));
  await changesIn("uncommitted");
  expect((await invoke("discard-changes", B)).error.code).toBe(-32603);
});
