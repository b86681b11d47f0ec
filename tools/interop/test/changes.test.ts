import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { openAnnotations, openChanges, previewToolCall, unwrap } from "@ahp/client";
import { expect, test } from "vitest";
import { COMMIT_MESSAGE } from "../src/index.js";
import { failure } from "./support/client.js";
import { newRepository } from "./support/repository.js";
import { call, newFolder, newSession, useVsCode } from "./support/vscode.js";

const vscode = useVsCode();

async function inRepository(prepare = () => {}) {
  const repository = await newRepository(vscode);
  await prepare(repository);
  const made = await newSession(vscode, { workingDirectories: [repository.uri], config: { isolation: "folder" } });
  async function run(prompt) {
    const turn = made.send(prompt, { onConfirm: (confirmation) => confirmation.approve() });
    const result = unwrap(await turn.wait());
    expect(result.status).toBe("completed");
    return { ...result, id: turn.id };
  }
  const bash = (command) => run(call("bash", { command, description: "Edit" }));
  return { ...made, repository, run, bash, uri: (name) => `${repository.uri}/${name}` };
}

test("a turn's edits through bash are there when its changes are read at once", async () => {
  const { session, bash, run, uri } = await inRepository();
  const first = await bash("echo two >> a.txt");
  using changes = unwrap(await openChanges(session, { turnId: first.id }));
  expect(unwrap(await changes.read())).toEqual([{ uri: uri("a.txt"), before: "one\n", after: "one\ntwo\n" }]);

  const second = await bash("rm a.txt; head -c 3 /dev/zero > b.bin; echo né > c.txt");
  using later = unwrap(await openChanges(session, { turnId: second.id }));
  expect(unwrap(await later.read())).toEqual([
    { uri: uri("a.txt"), before: "one\ntwo\n" },
    { uri: uri("b.bin"), binary: true },
    { uri: uri("c.txt"), after: "né\n" },
  ]);
  using whole = unwrap(await openChanges(session));
  expect(unwrap(await whole.read({ files: [uri("a.txt")] }))).toEqual([{ uri: uri("a.txt"), before: "one\n" }]);

  const third = await bash("echo 3 > d.txt");
  using compared = unwrap(await openChanges(session, { originalTurnId: second.id, modifiedTurnId: third.id }));
  expect(unwrap(await compared.read())).toEqual([{ uri: uri("d.txt"), after: "3\n" }]);

  using none = unwrap(await openChanges(session, { turnId: (await run("Hello")).id }));
  expect(unwrap(await none.read())).toEqual([]);
});

test("so they are where Git takes longer than the quiet period", async () => {
  const { session, bash, uri } = await inRepository(async ({ path, git }) => {
    await writeFile(join(path, ".git/info/attributes"), "slow.txt filter=slow\n");
    git("config", "filter.slow.clean", "sleep 3; cat");
  });
  await bash("echo two >> a.txt");
  const turn = await bash("echo new > slow.txt");
  using changes = unwrap(await openChanges(session, { turnId: turn.id }));
  expect(unwrap(await changes.read())).toEqual([{ uri: uri("slow.txt"), after: "new\n" }]);
});

test("a file is reviewed, another is discarded, and the rest is committed", async () => {
  const { session, bash, uri, repository } = await inRepository();
  await bash("echo two >> a.txt; echo new > b.txt");
  using branch = unwrap(await openChanges(session, { kind: "branch" }));
  unwrap(await branch.markReviewed([uri("b.txt")]));
  const reviewed = branch.getSnapshot().state.files.filter((file) => file.reviewed);
  expect(reviewed.map(({ id }) => id)).toEqual([uri("b.txt")]);

  using uncommitted = unwrap(await openChanges(session, { kind: "uncommitted" }));
  expect(await uncommitted.markReviewed([uri("b.txt")])).toMatchObject(failure("OrchestrationUnavailable"));
  unwrap(await uncommitted.invoke("discard-changes", { file: uri("a.txt") }));
  expect(await readFile(join(repository.path, "a.txt"), "utf8")).toBe("one\n");
  expect(unwrap(await uncommitted.read())).toEqual([{ uri: uri("b.txt"), after: "new\n" }]);
  unwrap(await uncommitted.invoke("commit"));
  expect(repository.git("show", "--format=%s", "--name-only")).toBe(`${COMMIT_MESSAGE}\n\nb.txt`);
  expect(unwrap(await uncommitted.read())).toEqual([]);
});

test("the agent sees an annotation that we add, and we see one of its own", async () => {
  const { session, run, uri } = await inRepository();
  using notes = unwrap(await openAnnotations(session));
  const range = { start: { line: 0, character: 0 }, end: { line: 0, character: 3 } };
  const { id } = unwrap(await notes.add({ resource: uri("a.txt"), range, text: "Why one?" }));
  unwrap(await notes.add({ resource: uri("a.txt"), text: "About the whole file" }));
  unwrap(await notes.reply(id, "And why not two?"));
  const { text } = await run(call("listComments", {}));
  for (const said of ["Why one?", "And why not two?", "About the whole file"]) expect(text).toContain(said);

  unwrap(await notes.remove(id));
  expect((await run(call("listComments", {}))).text).not.toContain("Why one?");
  const lines = { startLineNumber: 1, startColumn: 1, endLineNumber: 1, endColumn: 4 };
  await run(call("addComment", { resourceUri: uri("a.txt"), range: lines, text: "From the agent" }));
  expect(notes.getSnapshot().state.annotations.at(-1)).toMatchObject({ range, entries: [{ text: "From the agent" }] });
});

test("a preview shows an edit before it is approved, and a shell call's bare command", async () => {
  const { host, send } = await newSession(vscode);
  const outside = await newFolder(vscode);
  const path = join(outside.path, "notes.txt");
  await writeFile(path, "old\n");
  async function previewOf(prompt) {
    const turn = send(prompt);
    const [confirmation] = unwrap(await turn.wait()).pending;
    const preview = unwrap(await previewToolCall(host, confirmation.toolCall));
    unwrap(await confirmation.deny());
    unwrap(await turn.wait());
    return preview;
  }
  expect((await previewOf(call("edit", { path, old_str: "old", new_str: "new" }))).edits).toEqual([
    { uri: `${outside.uri}/notes.txt`, before: "old\n", after: "new\n" },
  ]);
  expect(await previewOf(call("bash", { command: "touch x", description: "Touch" }))).toEqual({
    input: "touch x",
    edits: [],
  });
});
