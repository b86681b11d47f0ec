import { once } from "node:events";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { WebSocketServer } from "ws";
import { stripControls } from "../src/output/controls.js";
import { Secrets } from "../src/output/secrets.js";
import { controlFilter } from "../src/output/text-filter.js";
import { plain } from "../src/output/tool-text.js";
import { ahp, jsonLines, scripted, served } from "./support/cli.js";

const CONTROL = /[^\P{Cc}\t\n]/u;
const HOSTILE = "a\x1b[2J\x1b]52;c;aGk=\x07b\x9b31m\x1bP+q\x1b\\c\x08\x00\x7f\u202e";

function filtered(pieces) {
  const filter = controlFilter();
  return pieces.map((piece) => filter.push(piece)).join("") + filter.end();
}

describe("control characters", () => {
  test.each([
    ["\x1b[1;31mred\x1b[0m", "red"],
    ["\x1b]8;;https://a.example\x1b\\link\x1b]8;;\x1b\\", "link"],
    ["\x9d0;title\x9cx\x9b2Ky\x1bcz", "xyz"],
    ["one\r\r\ntwo\rthree\tfour", "one\ntwo\nthree\tfour"],
    ["\x1b]never closed\nnext line", "never closed\nnext line"],
    ["👩‍💻 שלום", "👩‍💻 שלום"],
  ])("%j is shown as %j, wherever it is split", (text, shown) => {
    for (let at = 0; at <= text.length; at++) expect(filtered([text.slice(0, at), text.slice(at)])).toBe(shown);
    expect(filtered(text.split(""))).toBe(shown);
  });

  test("none gets through, whatever the pieces", () => {
    const unit = fc.constantFrom(..."\x1b[]\\P0;m\x07\x9b\x9c\x9d\r\n a");
    const property = fc.property(fc.array(fc.string({ unit })), (pieces) => {
      expect(filtered(pieces) + stripControls(pieces.join(""))).not.toMatch(CONTROL);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test("a character is never written in halves", () => {
    expect(controlFilter().push("a\ud83d")).toBe("a");
  });

  test("a reply, a tool and an error are all cleaned, while --json keeps the exact text", async () => {
    const { at } = await scripted(
      { kind: "text", text: [...HOSTILE] },
      { kind: "tool", name: HOSTILE, result: HOSTILE },
      { kind: "fail", message: HOSTILE },
    );
    const { stdout, stderr } = await ahp(["run", "go", ...at]);
    expect(stdout).toBe("abc\\u202e\nabc\\u202e\n");
    expect(stderr).toContain(String.raw`The turn failed: abc\u202e`);
    const json = (await ahp(["run", "go", "--json", ...at])).stdout;
    expect(stderr + json).not.toMatch(CONTROL);
    expect(jsonLines(json).reduce((text, event) => text + (event.text ?? ""), "")).toBe(HOSTILE);
  });

  test("a title can't add a row to the list of sessions", async () => {
    const { at, host } = await served();
    host.addSession({ title: `one\ntwo${HOSTILE}` });
    expect((await ahp(["sessions", ...at])).stdout).toMatch(/TITLE\n.* one twoabc\\u202e\n$/);
  });
});

test.each([
  [{ terminal: true }, true],
  [{ terminal: true, env: { NO_COLOR: "" } }, true],
  [{ terminal: true, env: { NO_COLOR: "1" } }, false],
  [{ terminal: true, env: { TERM: "dumb" } }, false],
  [{ terminal: false }, false],
])("with %j, colour is %s", async (options, isColoured) => {
  const { stdout, stderr } = await ahp(["run", "hi"], options);
  expect([stdout.includes("\x1b"), stderr.includes("\x1b")]).toEqual([false, isColoured]);
});

test("--stats prints the client's metrics to standard error, even after a failure", async () => {
  const { code, stdout, stderr } = await ahp(["call", "nope", "--stats", ...(await served()).at]);
  expect([code, stdout]).toEqual([6, ""]);
  expect(stderr).toContain("ahp.client.messages.sent{ahp.message.kind=request} 2\n");
  expect(stderr).toMatch(/request\.duration\{rpc\.method=nope,ahp\.outcome=error\} count=1 mean=[\d.]+ms/);
});

test("no direction control reaches the terminal", () => {
  expect(stripControls("a\u202a\u202d\u2067\u2069\u200fb")).toBe(String.raw`a\u202a\u202d\u2067\u2069b`);
});

test.each([[[]], [["--json"]], [["--strict"]]])(
  "a reply nested 20,000 deep is a problem with %j, and no bug",
  async (flags) => {
    const server = new WebSocketServer({ host: "127.0.0.1", port: 0 }).on("connection", (socket) =>
      socket.on("message", (frame) => {
        const { id, method } = JSON.parse(frame);
        const snapshots = [{ resource: "ahp-root://", fromSeq: 0, state: { agents: [] } }];
        const handshake = JSON.stringify({ protocolVersion: "1.0.0", serverSeq: 0, snapshots });
        const result = method === "initialize" ? handshake : "[".repeat(20_000) + "]".repeat(20_000);
        socket.send(`{"jsonrpc":"2.0","id":${id},"result":${result}}`);
      }),
    );
    onTestFinished(() => server.close());
    await once(server, "listening");
    const { code, stderr } = await ahp(["call", "deep", ...flags, "--url", `ws://127.0.0.1:${server.address().port}`]);
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(/deeply nested|nested more than/) });
  },
);

// At the square of their length, these would take hours.
test.each(["ws+", "ws://a:", "?tkn", "[a](file:"])("megabytes of %s are printed", (unit) => {
  const text = unit.repeat(1_000_000);
  expect(new Secrets().hide(plain({ markdown: text }))).toBe(text);
});
