import { contextOf, openChanges, unwrap } from "@ahp/client";
import { describe, expect, test } from "vitest";
import { transfersOf } from "../../src/support/transfers.js";
import { HABITS } from "../support/real.js";
import { failure, fileUri, watch, working } from "./support.js";

const [A, B] = [fileUri("a.txt"), fileUri("b.txt")];
const edit = (uri, content) => ({ kind: "edit", uri, content });

describe.each(["spec", "vscode", "vscode-1.141", "vscode-next"])("with %s habits", (habits) => {
  test("a turn's changes, read at once, have the file that it edited", async () => {
    const { session, testHost, run, inTime } = await working({ habits, changesets: true });
    testHost.writeFile(A, "one\n");
    await run(edit(B, "earlier"));
    const turn = await run(edit(A, "two\n"));
    using changes = unwrap(await openChanges(session, { turnId: turn.id }));
    expect(unwrap(await inTime(changes.read()))).toEqual([{ uri: A, before: "one\n", after: "two\n" }]);
  });

  test("a handle that is kept sees the next turn's edits when it is read at once", async () => {
    const { session, run, inTime } = await working({ habits });
    await run(edit(A, "1"));
    using changes = unwrap(await openChanges(session));
    expect(unwrap(await inTime(changes.read()))).toEqual([{ uri: A, after: "1" }]);
    await run(edit(B, Uint8Array.of(0xff)));
    expect(unwrap(await inTime(changes.read({ files: [B] })))).toEqual([{ uri: B, binary: true }]);
    expect(await changes.read({ files: ["a.txt"] })).toMatchObject(failure("NotFound", /a\.txt is not among/));
  });

  test("one file is discarded and the rest committed", async () => {
    const { session, testHost, run, inTime } = await working({ habits });
    testHost.writeFile(A, "kept");
    await run(edit(A, "changed"), edit(B, "new"));
    using changes = unwrap(await openChanges(session, { kind: "uncommitted" }));
    unwrap(await inTime(changes.invoke("discard-changes", { file: A })));
    expect(unwrap(await inTime(changes.read()))).toEqual([{ uri: B, after: "new" }]);
    unwrap(await inTime(changes.invoke("commit")));
    expect(unwrap(await inTime(changes.read()))).toEqual([]);
    expect(await inTime(changes.invoke("comit"))).toMatchObject(failure("NotFound", /no operation comit/));
  });

  test("files are marked as reviewed, and unmarked", async () => {
    const { session, testHost, run, inTime } = await working({ habits });
    await run(edit(A, "1"), edit(B, "2"));
    using changes = unwrap(await openChanges(session, { kind: "branch" }));
    const reviewed = () => testHost.stateOf(changes.uri, "changeset").files.map((file) => !!file.reviewed);
    unwrap(await inTime(changes.markReviewed([A, B])));
    unwrap(await inTime(changes.markReviewed([A], { reviewed: false })));
    expect(reviewed()).toEqual([false, true]);
  });
});

const URI = "test-changes:/1";
const fileIn = (scheme, more = {}) => ({
  id: "id-a",
  edit: { after: { uri: A, content: { uri: `${scheme}:///workspace/a.txt` } } },
  ...more,
});

/** A changeset whose every step the test spells out. */
async function byHand(habits, state, changeKind = "turn", options = {}) {
  const rig = await working({ habits });
  const offer = (...changesets) =>
    rig.testHost.emit(rig.session.uri, { type: "session/changesetsChanged", changesets });
  const emit = async (type, fields, uri = URI) => {
    rig.testHost.emit(uri, { type: `changeset/${type}`, ...fields });
    await rig.clock.settle();
  };
  const listing = { label: "", changeKind, uriTemplate: URI };
  rig.testHost.addChannel("changeset", URI, { status: "ready", files: [], ...state });
  offer(listing);
  await rig.clock.settle();
  const changes = unwrap(await openChanges(rig.session, { kind: changeKind, ...options }));
  return { ...rig, changes, emit, offer, listing };
}

describe("settling", () => {
  test("on a standard host it takes no time once the status is ready", async () => {
    const { changes, emit } = await byHand("spec", { status: "recomputing" });
    const settling = watch(changes.settled());
    await emit("contentChanged", { files: [fileIn("file")] });
    expect(settling.done).toBe(false);
    await emit("statusChanged", { status: "ready" });
    expect(unwrap(settling.result).files).toHaveLength(1);
  });

  test("on VS Code a turn's files from a checkpoint settle at once", async () => {
    const { changes, emit } = await byHand("vscode", { files: [fileIn("session-db")] });
    const settling = watch(changes.settled());
    await emit("statusChanged", { status: "ready" });
    expect(settling.done).toBe(false);
    await emit("contentChanged", { files: [fileIn("git-blob")] });
    expect(settling.done).toBe(true);
  });

  test("other files must keep still, which the same files sent again do; a second call does not wait", async () => {
    const { changes, clock, emit } = await byHand("vscode", {});
    const settling = watch(changes.settled());
    await clock.advance(1_900);
    await emit("contentChanged", { files: [fileIn("file")] });
    await clock.advance(1_900);
    await emit("contentChanged", { files: [fileIn("file")] });
    expect(settling.done).toBe(false);
    await clock.advance(100);
    expect(settling.done).toBe(true);
    expect(await changes.settled()).toEqual(settling.result);
  });

  /** A finished turn whose changeset is empty so far, on a host that gives `answer` when asked for its checkpoint. */
  async function afterTurn(answer, kind = "turn", prompt = "Go") {
    const rig = await byHand("vscode", {});
    const { session, testHost, clock, offer, listing } = rig;
    const turn = session.chat.send(prompt);
    unwrap(await turn.wait());
    const error = { errorType: "git", message: "No checkpoint" };
    testHost.addChannel("changeset", "probe:/1", { status: answer, error, files: [] });
    testHost.addChannel("changeset", "all:/1", { status: "ready", files: [] });
    offer(
      listing,
      { label: "", changeKind: "compare-turns", uriTemplate: "probe:/1" },
      { label: "", changeKind: "session", uriTemplate: "all:/1" },
    );
    await clock.settle();
    const opening = openChanges(session, kind === "session" ? {} : { kind, turnId: turn.id });
    const probes = () =>
      rig.sent.filter(({ method, params }) => method === "subscribe" && params.channel === "probe:/1");
    const settling = watch(opening.then((opened) => unwrap(opened).settled()));
    await clock.settle();
    return { ...rig, probes, settling };
  }

  test("an empty turn settles once the host says that its checkpoint exists", async () => {
    const { settling, clock, probes, host } = await afterTurn("ready");
    await clock.advance(1_999);
    expect(probes()).toHaveLength(0);
    await clock.advance(2_000);
    expect({ done: settling.done, probes: probes().length }).toEqual({ done: false, probes: 1 });
    await clock.advance(1);
    expect(unwrap(settling.result).files).toEqual([]);
    await clock.advance(5_000);
    expect(host.subscriptions).not.toContain("probe:/1");
  });

  test.each([
    ["turn", 0],
    ["session", 2_000],
  ])("a checkpoint that is later than the quiet period is waited for (%s)", async (kind, quietMs) => {
    const { settling, clock, emit } = await afterTurn("error", kind);
    await clock.advance(12_000);
    expect(settling.done).toBe(false);
    await emit("contentChanged", { files: [fileIn("git-blob")] });
    await emit("contentChanged", { files: [fileIn("git-blob")] }, "all:/1");
    await clock.advance(quietMs);
    expect(unwrap(settling.result).files).toHaveLength(1);
  });

  test("one that never comes is given up on, and none is expected after a shell command", async () => {
    const never = await afterTurn("error");
    await never.clock.advance(19_000);
    expect(unwrap(never.settling.result).files).toEqual([]);
    const command = await afterTurn("error", "turn", "!ls");
    await command.clock.advance(2_000);
    expect({ done: command.settling.done, probes: command.probes() }).toEqual({ done: true, probes: [] });
  });

  test("time without the host is not quiet", async () => {
    const { changes, clock, testHost, host } = await byHand("vscode", {});
    const settling = watch(changes.settled());
    testHost.goOffline();
    await clock.advance(5_000);
    testHost.goOnline();
    unwrap(await host.reconnect());
    await clock.advance(1_000);
    expect(settling.done).toBe(false);
    await clock.advance(1_100);
    expect(settling.result.ok).toBe(true);
  });

  test("quietMs replaces the wait", async () => {
    const { changes } = await byHand("vscode", {}, "session", { quietMs: 0 });
    expect(unwrap(await changes.settled()).files).toEqual([]);
  });

  test("it ends with the host's error, a timeout, an abort or a release", async () => {
    const { changes, emit, inTime } = await byHand("vscode", { status: "computing" });
    expect(await inTime(changes.settled({ timeoutMs: 5_000 }))).toMatchObject(failure("Timeout", /did not settle/));
    expect(await changes.settled({ signal: AbortSignal.abort() })).toMatchObject(failure("Cancelled"));
    const failing = changes.read();
    await emit("statusChanged", { status: "error", error: { errorType: "git", message: "No index\n  at stack" } });
    expect(await failing).toMatchObject(failure("HostError", /No index$/));
    await emit("statusChanged", { status: "computing" });
    const released = changes.settled();
    changes.release();
    expect(await released).toMatchObject(failure("Cancelled"));
  });

  test.each(HABITS)("files that are not files give a problem (%s)", async (habits) => {
    const { changes, inTime } = await byHand(habits, { files: [null, 7, { id: "x" }], operations: 7 });
    expect(await inTime(changes.read())).toMatchObject(failure("ProtocolViolation"));
    expect(await inTime(changes.invoke("commit"))).toMatchObject(failure("NotFound"));
  });
});

describe("operations", () => {
  test("a 1.1.0 host does not discard a file that has changed since it was read", async () => {
    const { session, testHost, run } = await working({ protocolVersions: ["1.1.0"] });
    testHost.writeFile(A, "0");
    await run(edit(A, "1"));
    using changes = unwrap(await openChanges(session, { kind: "uncommitted" }));
    unwrap(await changes.read());
    await run(edit(A, "2"));
    expect(await changes.invoke("discard-changes", { file: A })).toMatchObject(failure("Conflict"));
    unwrap(await changes.read());
    unwrap(await changes.invoke("discard-changes", { file: A }));
  });

  const operations = (status = "idle") => [{ id: "revert", label: "", scopes: ["resource"], status }];

  async function invoking(habits, state) {
    const rig = await byHand(habits, state);
    const targets = [];
    rig.testHost.writeFile(A, "text");
    rig.testHost.handle("invokeChangesetOperation", ({ target }) => {
      targets.push(target);
      return {};
    });
    return { ...rig, targets };
  }

  test("a read after an operation waits for VS Code to look at the files again", async () => {
    const { session, testHost, clock, run, inTime } = await working({ habits: "vscode" });
    await run(edit(A, "new"));
    using changes = unwrap(await openChanges(session, { kind: "uncommitted" }));
    unwrap(await inTime(changes.settled()));
    testHost.handle("invokeChangesetOperation", (_, { next }) => {
      clock.setTimer(5_000, next);
      return {};
    });
    unwrap(await inTime(changes.invoke("commit")));
    expect(unwrap(await inTime(changes.read()))).toEqual([]);
  });

  test("a target has the nonce of the version that the app has seen", async () => {
    const files = (nonce) => [fileIn("file", { nonce })];
    const { changes, emit, targets } = await invoking("spec", { files: files("1"), operations: operations() });
    const [first] = changes.getSnapshot().state.files;
    unwrap(await changes.invoke("revert", { file: A }));
    await emit("contentChanged", { files: files("2") });
    unwrap(await changes.read());
    await emit("contentChanged", { files: files("3") });
    const range = { start: { line: 0, character: 0 }, end: { line: 1, character: 0 } };
    unwrap(await changes.invoke("revert", { file: "id-a", range, side: "after" }));
    unwrap(await changes.invoke("revert", { file: first }));
    expect(targets).toEqual([
      { kind: "resource", resource: A, nonce: "1" },
      { kind: "range", resource: A, nonce: "2", range, side: "after" },
      { kind: "resource", resource: A, nonce: "1" },
    ]);
  });

  test("a file that is undefined or unknown does not become the whole changeset", async () => {
    const { changes, targets } = await invoking("spec", { operations: operations() });
    expect(await changes.invoke("revert", { file: undefined })).toMatchObject(failure("ValidationFailed"));
    expect(await changes.invoke("revert", { file: A })).toMatchObject(failure("NotFound"));
    expect(targets).toEqual([]);
  });

  test("a disabled one gives Conflict, but VS Code is given time to offer it", async () => {
    const standard = await invoking("spec", { operations: operations("disabled") });
    expect(await standard.changes.invoke("revert")).toMatchObject(failure("Conflict", /disabled/));
    const { changes, clock, emit } = await invoking("vscode", { operations: [] });
    const invoked = changes.invoke("revert");
    await clock.advance(4_000);
    await emit("operationsChanged", { operations: operations() });
    expect((await invoked).ok).toBe(true);
  });

  test("marking is refused where the changeset has no review", async () => {
    const { changes } = await invoking("spec", { files: [fileIn("file")] });
    expect(await changes.markReviewed([A])).toMatchObject(failure("OrchestrationUnavailable", /branch/));
  });
});

test("a file that the host cannot read fails the call, unless the app allows for that", async () => {
  const submodule = { id: "sub", edit: { after: { uri: B, content: { uri: B } } } };
  const { changes, testHost } = await byHand("spec", { files: [submodule, fileIn("file")] });
  testHost.writeFile(A, "text");
  expect(await changes.read()).toMatchObject(failure("NotFound", /b\.txt/));
  expect(unwrap(await changes.read({ allowUnreadable: true }))).toEqual([
    { uri: B, unreadable: expect.objectContaining({ code: "NotFound" }) },
    { uri: A, after: "text" },
  ]);
  expect(await changes.read({ allowUnreadable: true, maxBytes: 1 })).toMatchObject(failure("LimitExceeded"));
});

describe("opening", () => {
  test("a turn's changeset is taken from its chat before its session", async () => {
    const { session, testHost, clock, run } = await working({ changesets: true });
    await run(edit(A, "1"));
    const uri = `${session.chat.uri}/changeset/turn/a%20turn`;
    testHost.addChannel("changeset", uri, { status: "ready", files: [] });
    const changesets = ["{unknown}", "{turnId}"].map((variable) => ({
      label: "",
      changeKind: "turn",
      uriTemplate: `${session.chat.uri}/changeset/turn/${variable}`,
    }));
    testHost.emit(session.chat.uri, { type: "chat/changesetsChanged", changesets });
    await clock.settle();
    expect(unwrap(await openChanges(session, { turnId: "a turn" })).uri).toBe(uri);
  });

  test("two turns are compared", async () => {
    const { session, run } = await working();
    const [first, second] = [await run(edit(A, "1")), await run(edit(A, "2"))];
    using changes = unwrap(await openChanges(session, { originalTurnId: first.id, modifiedTurnId: second.id }));
    expect(unwrap(await changes.read())).toEqual([{ uri: A, before: "1", after: "2" }]);
  });

  test("a turn with no id, or a kind that is not offered, is refused", async () => {
    const { session, run } = await working();
    await run(edit(A, "1"));
    expect(await openChanges(session, { turnId: undefined })).toMatchObject(failure("ValidationFailed", /turnId/));
    expect(await openChanges(session, { kind: "staged" })).toMatchObject(failure("NotFound", /uncommitted/));
    expect(await openChanges(session, { quietMs: -1 })).toMatchObject(failure("ValidationFailed", /quietMs/));
  });
});

test("the default waits allow for a slow transfer, and a given timeout is firm", async () => {
  const { session, host, testHost, clock } = await working({}, { keepAlive: false });
  testHost.addChannel("changeset", "slow:/1", { status: "computing", files: [] });
  const changesets = [{ label: "All", changeKind: "session", uriTemplate: "slow:/1" }];
  testHost.emit(session.uri, { type: "session/changesetsChanged", changesets });
  await clock.settle();
  using changes = unwrap(await openChanges(session));
  const calls = [changes.settled(), changes.invoke("commit"), changes.settled({ timeoutMs: 30_000 })].map(watch);
  transfersOf(contextOf(host)).noteProgress();
  await clock.advance(30_000);
  expect(calls.map(({ done }) => done)).toEqual([false, false, true]);
  await clock.advance(30_000);
  expect(calls.map(({ result }) => result)).toMatchObject(calls.map(() => failure("Timeout")));
});

test.each(HABITS)("files that become something other than a list give a problem (%s)", async (habits) => {
  const { run, session, testHost, clock, inTime } = await working({ habits });
  const turn = await run(edit(A, "one"));
  await clock.advance(10_000);
  using changes = unwrap(await openChanges(session, { turnId: turn.id }));
  await clock.advance(10_000);
  testHost.emit(changes.uri, { type: "changeset/contentChanged", files: null });
  await clock.settle();
  expect(await inTime(changes.read())).toMatchObject(failure("ProtocolViolation"));
});
