import { AUTOMATIONS_URI, ok, ROOT_URI } from "@ahp/abstractions";
import { describe, expect, test } from "vitest";
import { call, errorsOf, fromHost, reply, wired } from "./support.js";

const TIME = "2026-03-01T10:00:00.000Z";
const root = { resource: ROOT_URI, state: { agents: [] }, fromSeq: 0 };
const greeting = (snapshots, fields) => reply({ protocolVersion: "1.1.0", serverSeq: 0, snapshots, ...fields });
const beside = (resource, state) => greeting([root, { resource, state, fromSeq: 0 }]);
const decode = (message, options) =>
  wired({ answering: "initialize", kindOf: () => undefined, ...options }).decode(message);

describe("the snapshot of a channel with no state", () => {
  const message = beside("ahp-otlp://logs", {});

  test.each([undefined, "otlp"])("may be empty, in either mode, if its kind is %s", (kind) => {
    const kindOf = (channel) => (channel === ROOT_URI ? "root" : kind);
    expect(decode(message, { kindOf })).toEqual(ok(message));
    expect(decode(message, { kindOf, unknown: "reject" })).toEqual(ok(message));
  });

  test("is no state for a channel that has one", () => {
    expect(decode(greeting([{ ...root, state: {} }])).ok).toBe(false);
  });
});

const automation = (definition, lifecycle = { status: "pending", createdAt: TIME }) =>
  beside(AUTOMATIONS_URI, {
    entries: [
      {
        resource: "a",
        definition: {
          title: "Nightly",
          message: { text: "Go", origin: { kind: "automation" } },
          session: {},
          enabled: true,
          triggers: [],
          ...definition,
        },
        runs: [{ resource: "r", automation: "a", origin: { kind: "manual" }, lifecycle, sessionCount: 0 }],
        operations: [],
        createdAt: TIME,
        modifiedAt: TIME,
      },
    ],
  });

const chat = { resource: "c", title: "", status: 1, modifiedAt: TIME };
const session = (fields) =>
  beside("s:/1", { provider: "p", title: "", status: 1, lifecycle: "ready", activeClients: [], chats: [], ...fields });
const folders = { workingDirectories: ["file:///a", { uri: "file:///b", repo: "file:///repo" }] };

test("the samples below are valid but for what each adds", () => {
  for (const message of [automation(), session({ chats: [chat] })]) {
    expect(errorsOf(decode(message, { unknown: "reject" }))).toBeUndefined();
  }
});

test.each([
  ["a state of an unknown form", beside("ahp-search:/1", { hits: [] })],
  ["one that shares fields with a chat", beside("ahp-search:/1", { resource: 1, title: 2, status: 3 })],
  ["one that shares a field with a changeset", beside("ahp-tunnels://", { status: "up", tunnels: [] })],
  ["one that looks like the automations", beside("ahp-accounts://", { entries: ["me"] })],
  ["a trigger that fires once", automation({ triggers: [{ kind: "oneTime", id: "t", runAt: TIME }] })],
  ["an automation's target", automation({ target: { kind: "chat", session: "s", chat: "c" } })],
  ["their capabilities", greeting([], { automations: { oneTime: {}, targets: { chat: {} } } })],
  ["a skipped run", automation({}, { status: "skipped", occurrenceCount: 2 })],
  ["a waiting run", automation({}, { status: "pending", createdAt: TIME, waiting: true })],
  ["a session's working directory as an object", session(folders)],
  ["a chat's", session({ chats: [{ ...chat, ...folders }] })],
  ["a summary's", call("root/sessionSummaryChanged", { channel: ROOT_URI, session: "s", changes: folders })],
  ["artifacts", session({ artifacts: [] })],
  ["their actions", fromHost({ type: "session/artifactSet", artifact: {} })],
  [
    "a file that is being edited",
    fromHost({ type: "changeset/fileSet", file: { id: "f", edit: {}, status: 1, isEditing: true } }),
  ],
])("%s passes by default, and is refused on request", (_, message) => {
  expect(decode(message)).toEqual(ok(message));
  expect(decode(message, { unknown: "reject" }).ok).toBe(false);
});

test("a known trigger must still be well formed, and a working directory must still have a URI", () => {
  expect(decode(automation({ triggers: [{ kind: "schedule", id: "t" }] })).ok).toBe(false);
  expect(errorsOf(decode(session({ workingDirectories: [{ repo: "file:///repo" }] })))).toEqual({
    "/result/snapshots/1/state/workingDirectories/0": ["must be a string"],
  });
});

test("a client may name a token's target that we don't know, but no empty account and no fraction of a second", () => {
  const faultsWith = (fields) =>
    errorsOf(wired().encode(call("authenticate", { channel: ROOT_URI, resource: "r", token: "t", ...fields }, 1)));
  expect(faultsWith({ target: { kind: "modelSource" }, accountId: "me" })).toBeUndefined();
  expect(faultsWith({ accountId: "" })).toEqual({ "/params/accountId": ["must not be empty"] });
  expect(faultsWith({ expiresIn: 1.5 })).toEqual({ "/params/expiresIn": ["must be an integer"] });
});

test.each([
  call("ping", undefined, "h1"),
  call("ping", {}, "h1"),
  call("ping", { channel: ROOT_URI }, "h1"),
  fromHost({ type: "chat/changesetsChanged", changesets: null }),
  fromHost({ type: "chat/canvasesChanged", canvases: null }),
  fromHost({ type: "session/changesetsChanged", changesets: null }),
  {
    jsonrpc: "2.0",
    method: "root/sessionSummaryChanged",
    params: { channel: "ahp-root://", session: "ahp-session:/a", changes: { activity: null } },
  },
])("%j passes in either mode", (message) => {
  expect(errorsOf(decode(message, { unknown: "reject" }))).toBeUndefined();
});
