import { stripVTControlCharacters } from "node:util";
import { connect, createSession, openAnnotations, openChanges, unwrap } from "@ahp/client";
import { webSocket } from "@ahp/transport-ws";
import { createPatch } from "diff";

const { AHP_URL = "ws://localhost:5172", AHP_TOKEN, AHP_AUTH_TOKEN, AHP_MODEL } = process.env;
const [repository = "file:///home/me/project", task = "Fix the typos in README.md"] = process.argv.slice(2);

await using host = connect({ transport: webSocket(AHP_URL, { token: AHP_TOKEN }), auth: () => AHP_AUTH_TOKEN });
// VS Code gives the session a worktree and a branch of its own, so the commit holds only the agent's work.
await using session = unwrap(await createSession(host, { workingDirectories: [repository] }));
const turn = session.chat.send(task, { model: AHP_MODEL, onConfirm: (call) => call.deny() });
unwrap(await turn.wait());

using changes = unwrap(await openChanges(session, { turnId: turn.id }));
using notes = unwrap(await openAnnotations(session));
const files = unwrap(await changes.read());
for (const { uri, before = "", after = "", binary } of files) {
  console.log(stripVTControlCharacters(binary ? `${uri} is binary` : createPatch(uri, before, after)));
  if (after.includes("TODO")) unwrap(await notes.add({ resource: uri, text: "This still has a TODO." }));
}
using uncommitted = unwrap(await openChanges(session, { kind: "uncommitted" }));
if (files.length > 0) unwrap(await uncommitted.invoke("commit"));
