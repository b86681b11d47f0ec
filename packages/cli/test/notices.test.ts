import { expect, test } from "vitest";
import { addPart } from "./support/chats.js";
import { ahp, busy, jsonLines, start } from "./support/cli.js";
import { onScreen } from "./support/terminal.js";

const notice = (content) => ({ kind: "systemNotification", content });

/** A session whose turns say "Working", and then take the parts that a test adds. */
async function working() {
  const { host, at } = await busy();
  const { session, chat } = host.addSession();
  return {
    host,
    at,
    session,
    chat,
    add: (...parts) => parts.map((part) => addPart(host, chat, part)),
    end: (action = { type: "chat/turnComplete" }) =>
      host.emit(chat, { turnId: host.stateOf(chat).activeTurn.id, duration: 1, ...action }),
  };
}
const BURST = [
  notice("Lost its context"),
  { kind: "markdown", id: "more", content: "More" },
  notice({ markdown: "Cut short" }),
];

test("run --json gives each notice once, in its place, and log shows them too", async () => {
  const { at, session, add, end } = await working();
  const cli = start(["run", "go", "--json", "--session", session, ...at]);
  await cli.out.until("Working");
  add(...BURST);
  end();
  const events = jsonLines((await cli.done).stdout).slice(1, -1);
  expect(events.map(({ type, text }) => `${type} ${text}`)).toEqual([
    "text Working",
    "notice Lost its context",
    "text More",
    "notice Cut short",
  ]);
  expect((await ahp(["log", session, ...at])).stdout).toContain(
    "Working\nNote: Lost its context\nMore\nNote: Cut short\n",
  );
});

test("run shows a notice on standard error while the turn is silent, and one that comes with a failure", async () => {
  const { at, host, session, add, end } = await working();
  const cli = start(["run", "go", "--session", session, ...at]);
  await cli.out.until("Working");
  add(notice("Lost\x1b[2J its context"));
  await cli.err.until("Note: Lost its context\n");
  host.dropConnections();
  await cli.err.until("Reconnected.");
  add(notice("Refused"));
  end({ type: "chat/error", part: { kind: "error", error: { errorType: "refusal", message: "No" } } });
  const { code, stdout, stderr } = await cli.done;
  expect({ code, stdout, notes: stderr.match(/Note: .*/g) }).toEqual({
    code: 1,
    stdout: "Working\n",
    notes: ["Note: Lost its context", "Note: Refused"],
  });
});

test("chat shows the notices of a turn that it joins midway, and later ones", async () => {
  const { at, host, session, chat: uri, add, end } = await working();
  const first = start(["run", "go", "--session", session, ...at]);
  await first.out.until("Working");
  add(...BURST);
  const chat = onScreen(["chat", session, ...at]);
  await chat.shows("Cut short");
  addPart(host, uri, notice("Last"));
  end();
  expect(await chat.shows(/Last\n\n>$/)).toContain(
    "Working\nNote: Lost its context\nMore\nNote: Cut short\nNote: Last",
  );
  await first.done;
});
