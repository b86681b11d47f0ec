import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { readBytes, readText, unwrap, watchResource, writeBytes, writeText } from "@ahp/client";
import { serveFolder } from "@ahp/client/node";
import { expect, test } from "vitest";
import { connectTo, connectViaRelay, failure, until } from "./support/client.js";
import { newFolder, newSession, useVsCode } from "./support/vscode.js";

const vscode = useVsCode();

async function next(stream, isWanted) {
  for (;;) {
    const { done, value } = await stream.next();
    if (done) throw new Error("The stream finished.");
    if (isWanted(value)) return value;
  }
}

/** The host starts watching some time after it has answered, and says nothing when, so the file is saved until seen. */
async function saveUntilSeen(watch, folder, name) {
  const saving = setInterval(() => writeFile(join(folder.path, name), String(Date.now())), 250);
  try {
    return await next(watch, ({ changes }) => changes?.some(({ uri }) => uri === `${folder.uri}/${name}`));
  } finally {
    clearInterval(saving);
  }
}

test("a binary file makes the round trip unharmed", async () => {
  const { host } = await connectTo(vscode.url);
  const folder = await newFolder(vscode);
  const bytes = Uint8Array.from({ length: 70_001 }, (_, index) => index % 256);

  unwrap(await writeBytes(host, `${folder.uri}/data.bin`, bytes));
  expect(Buffer.compare(await readFile(join(folder.path, "data.bin")), bytes)).toBe(0);
  expect(Buffer.compare(unwrap(await readBytes(host, `${folder.uri}/data.bin`)), bytes)).toBe(0);
});

test("text makes the round trip, and the host's refusals are typed", async () => {
  const { host } = await connectTo(vscode.url);
  const uri = `${(await newFolder(vscode)).uri}/note.txt`;

  expect(await readText(host, uri)).toMatchObject(failure("NotFound"));
  unwrap(await writeText(host, uri, "naïve 🌍\r\n"));
  expect(await writeText(host, uri, "other", { createOnly: true })).toMatchObject(failure("Conflict"));
  expect(unwrap(await readText(host, uri))).toBe("naïve 🌍\r\n");
});

test("a watch reports changes, says when it was interrupted, and goes on", async () => {
  const { host, relay } = await connectViaRelay(vscode);
  const folder = await newFolder(vscode);
  using watch = unwrap(await watchResource(host, folder.uri));

  expect((await saveUntilSeen(watch, folder, "before.txt")).type).toBe("changed");
  relay.cut();
  await next(watch, ({ type }) => type === "missed");
  expect((await saveUntilSeen(watch, folder, "after.txt")).type).toBe("changed");
});

test("the host loads a plugin from a folder that the client serves", async () => {
  const { host, session } = await newSession(vscode);
  const { path } = await newFolder(vscode);
  const files = {
    ".plugin/plugin.json": JSON.stringify({ name: "kitchen" }),
    "skills/brew/SKILL.md": "---\nname: brew\ndescription: Makes tea\n---\nBoil the water first.\n",
  };
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(path, name)), { recursive: true });
    await writeFile(join(path, name), content);
  }

  // Under this URI the host can reach the files only by asking the client.
  using served = unwrap(await serveFolder(host, path, { uri: "virtual://client/kitchen" }));
  const plugin = { type: "plugin", id: "kitchen", name: "kitchen", uri: served.uri, enabled: true, nonce: "1" };
  const activeClient = { clientId: host.clientId, tools: [], customizations: [plugin] };
  unwrap(await session.channel.dispatch({ type: "session/activeClientSet", activeClient }));

  const published = ({ state }) => state.customizations?.find(({ id }) => id === plugin.id);
  expect(published(await until(session, (synced) => published(synced)?.children?.length))).toMatchObject({
    load: { kind: "loaded" },
    children: [{ type: "skill", name: "brew", description: "Makes tea" }],
  });
});

test("a range is right, although this host sends the whole file", async () => {
  const { host, replies } = await connectTo(vscode.url);
  const file = `${(await newFolder(vscode)).uri}/digits`;
  unwrap(await writeBytes(host, file, Uint8Array.of(0, 1, 2, 3, 4)));
  expect(unwrap(await readBytes(host, file, { position: 1, length: 2 }))).toEqual(Uint8Array.of(1, 2));
  expect(replies.findLast(({ method }) => method === "resourceRead").result.data).toBe("AAECAwQ=");
});
