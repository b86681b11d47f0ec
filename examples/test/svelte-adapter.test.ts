// @vitest-environment jsdom
import { createRequire } from "node:module";
import { compile } from "svelte/compiler";
import { expect, test } from "vitest";
import { channelStore, fromAhp } from "../svelte-adapter.js";
import { twoSessions } from "./support/two-sessions.js";

// Under Node, Svelte's exports name the server's files, which cannot mount. These are what a browser's bundle gets.
const require = createRequire(import.meta.url);
const browserFile = (path) => require(require.resolve("svelte/package.json").replace(/package\.json$/, `src/${path}`));
browserFile("internal/init-operations.js");
const { mount, unmount } = browserFile("index-client.js");
const runtime = require("svelte/internal/client");

const SOURCE = `
<script>
  const { host, uri, channelStore, fromAhp } = $props();
  const connection = $derived(fromAhp(host.state));
  const session = $derived(channelStore(host, "session", uri));
</script>
<p>{$connection.status}: {$session.state?.title}</p>`;

/** Compiles a component, and gives its code the runtime that it would import. */
function component(source) {
  const { code } = compile(source, { name: "Page", runes: true }).js;
  const body = code.replace(/^import .*$/gm, "").replace("export default ", "");
  return new Function("$", `${body}; return Page;`)(runtime);
}

test("a component follows a store and a channel, and lets go when it unmounts", async () => {
  const { clock, testHost, host, one, held } = twoSessions();
  const target = document.createElement("div");
  const page = mount(component(SOURCE), { target, props: { host, uri: one, channelStore, fromAhp } });
  await clock.settle();
  expect([target.textContent, held()]).toEqual(["connected: One", [one]]);

  testHost.emit(one, { type: "session/titleChanged", title: "Renamed" });
  await clock.settle();
  expect(target.textContent).toBe("connected: Renamed");
  await unmount(page);
  await clock.settle();
  expect(held()).toEqual([]);
});
