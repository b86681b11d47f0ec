import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inspect } from "node:util";
import { AhpClient } from "@ahp/client";
import { describe, expect, onTestFinished, test } from "vitest";
import { entries, failureOf, hostUrl, record, startHost, startRawHost } from "./support.js";

const SECRET = "s3cr3t/+ é";
const ESCAPED = encodeURIComponent(SECRET);

const ways = [
  { way: "an option", address: (url) => url, options: { token: SECRET } },
  { way: "the query", address: (url) => `${url}/?tkn=${ESCAPED}` },
  { way: "the password", address: (url) => url.replace("//", `//user:${ESCAPED}@`) },
  { way: "the user name", address: (url) => url.replace("//", `//${ESCAPED}@`) },
];

function expectClean(error) {
  expect(error.name).toBe("AhpError");
  expect(inspect(error, { depth: null, showHidden: true })).not.toContain("s3cr3t");
}

describe.each(entries)("the $name entry", ({ connect }) => {
  test.each([
    ["is hidden", (url) => connect(url, { token: SECRET }), "no access for ***"],
    ["in the URL is hidden", (url) => connect(`${url}/?tkn=${ESCAPED}`), "no access for ***"],
    ["of one letter garbles nothing", (url) => connect(url, { token: "s" }), "no access for s"],
  ])("in a host's error reply, a token %s", async (_, open, shown) => {
    const host = await startHost();
    const [{ socket, request }, transport] = await Promise.all([host.accepted(), open(host.url)]);
    const message = `no access for ${new URL(request.url, host.url).searchParams.get("tkn")}`;
    socket.on("message", (frame) => {
      const error = { code: -32009, message, data: { message } };
      socket.send(JSON.stringify({ jsonrpc: "2.0", id: JSON.parse(frame).id, error }));
    });
    await using client = AhpClient.connect(transport);
    const { problem } = await failureOf(client.request("ping", {}));
    expect({ detail: problem.detail, data: problem.rpc.data }).toEqual({
      detail: `The host refused ping: ${shown}`,
      data: { message: shown },
    });
  });

  describe.each(ways)("keeps a token in $way out of the error", ({ address, options }) => {
    test("for a bad URL", async () => {
      const good = await hostUrl();
      for (const url of [good.replace("ws:", "ftp:"), `${good}x`]) {
        expectClean(await failureOf(connect(address(url), options)));
      }
    });

    test("for a refused upgrade", async () => {
      const url = await startRawHost((request, socket) => socket.end(`HTTP/1.1 403 ${request.url}\r\n\r\n`));
      expectClean(await failureOf(connect(address(url), options)));
    });

    test("for an answer that is not HTTP", async () => {
      const url = await startRawHost((request, socket) => socket.end(`what is ${request.url}?`));
      expectClean(await failureOf(connect(address(url), options)));
    });

    test("for a constructor that quotes the URL", async () => {
      class Refusing {
        constructor(url) {
          throw new SyntaxError(`Cannot open ${url}`);
        }
      }
      const error = await failureOf(connect(address(await hostUrl()), { ...options, WebSocket: Refusing }));
      expectClean(error);
      expect(error.message).toContain("SyntaxError");
    });

    test("for a close reason that quotes it", async () => {
      const host = await startHost();
      const [far, transport] = await Promise.all([host.accepted(), connect(address(host.url), options)]);
      far.socket.close(1008, `expired: ${SECRET} or ${ESCAPED} at ${far.request.url}`);
      const error = await record(transport).closed;
      expectClean(error);
      expect(error.message).toContain("1008");
    });
  });
});

describe("the Node entry keeps a token out of the error", () => {
  const [{ connect }] = entries;

  test("for a missing Unix socket", async () => {
    const folder = mkdtempSync(join(tmpdir(), "ahp-ws-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    expectClean(await failureOf(connect(`ws+unix://${folder}/absent.sock?tkn=${ESCAPED}`)));
  });

  test("for a header that cannot be sent", async () => {
    const { url } = await startHost();
    expectClean(await failureOf(connect(url, { headers: { Authorization: "Bearer s3cr3t\n" } })));
  });

  test.each([
    ["as it was sent", SECRET, (url) => url.slice("/?".length)],
    ["as it was sent, without its name", "s3 cr3t!", (url) => url.slice("/?tkn=".length)],
    // A reason holds at most 123 bytes, and many tokens are longer.
    ["cut short", `s3cr3t${"0123456789".repeat(30)}`, (url) => url.slice("/?tkn=".length, 100)],
  ])("for a close reason that quotes it %s", async (_, token, quote) => {
    const host = await startHost();
    const [far, transport] = await Promise.all([host.accepted(), connect(host.url, { token })]);
    far.socket.close(1008, `expired: ${quote(far.request.url)}`);
    const error = await record(transport).closed;
    expectClean(error);
    expect(error.message).toBe('The WebSocket closed with code 1008: "expired: ***".');
  });

  test("for a close reason that quotes the credential made of the URL's password", async () => {
    const host = await startHost();
    const url = host.url.replace("//", `//user:${ESCAPED}@`);
    const [far, transport] = await Promise.all([host.accepted(), connect(url)]);
    far.socket.close(1008, `expired: ${far.request.headers.authorization}`);
    const { message } = await record(transport).closed;
    expect(message).toBe('The WebSocket closed with code 1008: "expired: Basic ***".');
  });

  test("for a close reason that quotes a header", async () => {
    const host = await startHost();
    const options = { headers: { Authorization: "Bearer s3cr3t" } };
    const [far, transport] = await Promise.all([host.accepted(), connect(host.url, options)]);
    far.socket.close(1008, "s3cr3t has expired");
    expectClean(await record(transport).closed);
  });
});
