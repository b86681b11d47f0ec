import { openAnnotations, unwrap } from "@ahp/client";
import { expect, test } from "vitest";
import { HABITS } from "../support/real.js";
import { greetedHost } from "../support/scripted.js";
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
    habits !== "spec"
      ? { "vscode.agentFeedback": { kind: "user", state: "accepted", sessionResource: session.uri } }
      : undefined,
  );

  unwrap(await notes.reply(added.id, { markdown: "*Because.*" }));
  unwrap(await notes.resolve(added.id));
  expect(onHost()).toMatchObject([
    { resolved: true, entries: [{ text: "Why?" }, { text: { markdown: "*Because.*" } }] },
  ]);
  unwrap(await notes.resolve(added.id, { resolved: false }));
  expect(onHost()).toMatchObject([{ resolved: false }]);
  unwrap(await notes.remove(added.id));
  expect(onHost()).toEqual([]);
  expect(await notes.reply(added.id, "Too late")).toMatchObject(failure("NotFound"));
});

test("a newer VS Code's annotations are at the URI that the session names, and its agent can see them", async () => {
  const { session } = await working({ habits: "vscode-next" });
  using notes = unwrap(await openAnnotations(session));
  expect(notes.uri).toBe(session.getSnapshot().state.annotations.resource);
  expect(unwrap(await notes.add({ resource, text: "Why?" }))._meta).toHaveProperty(["vscode.agentFeedback"]);
});

test("where none is named, both forms are tried, and a host with neither says so", async () => {
  const { host, socket, clock, hold } = await greetedHost();
  const uri = "agent:/1";
  const session = { host, uri, channel: await hold("session", uri, { chats: [] }) };
  async function opening() {
    const opened = openAnnotations(session);
    await clock.settle();
    expect(socket.last("subscribe").params.channel).toBe("agent:/1/annotations");
    await socket.refuse("subscribe", -32001);
    return { opened };
  }
  const neither = await opening();
  await socket.refuse("subscribe", -32001);
  expect(await neither.opened).toMatchObject(failure("OrchestrationUnavailable"));
  const newer = await opening();
  await socket.snapshot("ahp-annotations:/1", { annotations: [] });
  expect(unwrap(await newer.opened).uri).toBe("ahp-annotations:/1");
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
