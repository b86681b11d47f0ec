import { openAnnotations, unwrap } from "@ahp/client";
import { expect, test } from "vitest";
import { HABITS } from "../support/real.js";
import { failure, fileUri, working } from "./support.js";

const resource = fileUri("a.txt");
const at = (line, character) => ({ line, character });

test.each(HABITS)("a thread is started, answered, resolved and removed (%s)", async (habits) => {
  const { session, testHost } = await working({ habits });
  using notes = unwrap(await openAnnotations(session));
  const onHost = () => testHost.stateOf(notes.uri, "annotations").annotations;
  const range = { start: at(0, 0), end: at(0, 3) };
  const added = unwrap(await notes.add({ resource, range, text: "Why?", turnId: "t" }));
  expect(onHost()).toEqual([added]);
  expect(added).toMatchObject({ resource, range, origin: { session: session.uri, turnId: "t" } });
  expect(added._meta).toEqual(
    habits === "vscode"
      ? { "vscode.agentFeedback": { kind: "user", state: "accepted", sessionResource: session.uri } }
      : undefined,
  );

  unwrap(await notes.reply(added.id, { markdown: "*Because.*" }));
  unwrap(await notes.resolve(added.id));
  expect(onHost()).toMatchObject([{ resolved: true, entries: [{ text: "Why?" }, { text: { markdown: "*Because.*" } }] }]);
  unwrap(await notes.resolve(added.id, { resolved: false }));
  expect(onHost()).toMatchObject([{ resolved: false }]);
  unwrap(await notes.remove(added.id));
  expect(onHost()).toEqual([]);
  expect(await notes.reply(added.id, "Too late")).toMatchObject(failure("NotFound"));
});

test("the URI that the session names comes before any other", async () => {
  const { host, session, testHost } = await working();
  testHost.addChannel("annotations", "notes:/1", { annotations: [] });
  const state = { ...session.getSnapshot().state, annotations: { resource: "notes:/1" } };
  const naming = { ...session, host, channel: { ready: async () => ({ ok: true, value: state }) } };
  expect(unwrap(await openAnnotations(naming)).uri).toBe("notes:/1");
});

test("where none is named, both forms are tried, and a host with neither says so", async () => {
  const { session } = await working({ habits: "vscode" });
  const older = unwrap(await openAnnotations(session));
  expect(older.uri).toBe(`${session.uri}/annotations`);

  const other = await working({ habits: "vscode" });
  other.testHost.removeChannel(`${other.session.uri}/annotations`);
  expect(await openAnnotations(other.session)).toMatchObject(failure("OrchestrationUnavailable"));
  const newer = other.session.uri.replace(/^[^:]+/, "ahp-annotations");
  other.testHost.addChannel("annotations", newer, { annotations: [] });
  expect(unwrap(await openAnnotations(other.session)).uri).toBe(newer);
});

test.each([
  ["resource", { resource: "/home/me/a.txt" }],
  ["resource", { resource: "C:\\a.txt" }],
  ["text", { text: " " }],
  ["range", { range: { start: at(2, 0), end: at(1, 5) } }],
  ["range", { range: { start: at(-1, 0), end: at(1, 0.5) } }],
  ["range", { range: { startLineNumber: 1 } }],
])("a bad %s is refused before it is sent: %j", async (field, fields) => {
  const { session, count } = await working();
  using notes = unwrap(await openAnnotations(session));
  const added = await notes.add({ resource, text: "Why?", ...fields });
  expect(added).toMatchObject(failure("ValidationFailed", new RegExp(`^${field}`)));
  expect(count("dispatchAction")).toBe(0);
});
