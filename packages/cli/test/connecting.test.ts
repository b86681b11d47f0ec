import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { describe, expect, onTestFinished, test } from "vitest";
import { ahp, served } from "./support/cli.js";

const PASSWORD = "pr0xy-p@ss";

/** A proxy that tunnels to this test's host alone, for the user who knows the password. */
async function proxyTo(url) {
  const tunnels = [];
  const server = createServer().on("connect", (request, client) => {
    client.on("error", () => {});
    if (request.headers["proxy-authorization"] !== `Basic ${btoa(`me:${PASSWORD}`)}`) {
      return client.end("HTTP/1.1 407 Proxy Authentication Required\r\n\r\n");
    }
    tunnels.push(request.url);
    const upstream = connect(Number(new URL(url).port), "127.0.0.1", () => client.write("HTTP/1.1 200 OK\r\n\r\n"));
    client.pipe(upstream.on("error", () => {})).pipe(client);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { tunnels, with: (password) => `http://me:${password}@127.0.0.1:${server.address().port}` };
}

describe("a proxy", () => {
  test.each(["--proxy", "AHP_PROXY"])("given by %s carries the turn, and its password shows nowhere", async (way) => {
    const { at, url } = await served({ script: () => [{ kind: "text", text: `It is ${PASSWORD}` }] });
    const proxy = await proxyTo(url);
    const address = proxy.with(encodeURIComponent(PASSWORD));
    const [flags, env] = way === "--proxy" ? [[way, address], {}] : [[], { [way]: address }];
    expect(await ahp(["run", "go", ...at, ...flags], { env })).toMatchObject({ code: 0, stdout: "It is ***\n" });
    expect(proxy.tunnels).toEqual([new URL(url).host]);
  });

  test("that refuses the password says where to give it", async () => {
    const { at, url } = await served();
    const { code, stderr } = await ahp(["sessions", ...at, "--proxy", (await proxyTo(url)).with("mistaken")]);
    expect({ code, stderr }).toEqual({ code: 4, stderr: expect.stringMatching(/407.*proxy's user and password/) });
    expect(stderr).not.toContain("mistaken");
  });

  test("that can't be used is refused, never ignored", async () => {
    const { at } = await served();
    const bad = await ahp(["sessions", ...at, "--proxy", "me:hunter22@proxy"]);
    expect(bad).toMatchObject({ code: 2, stderr: expect.not.stringContaining("hunter22") });
    expect((await ahp(["run", "go", "--proxy", at[1].replace("ws", "http")])).code).toBe(2);
  });
});

describe("--protocol-version", () => {
  test("replaces the offer", async () => {
    const { at, paramsOf } = await served();
    expect((await ahp(["sessions", ...at, "--protocol-version", "1.0.0, 0.9.0"])).code).toBe(0);
    expect(paramsOf("initialize")).toMatchObject([{ protocolVersions: ["1.0.0", "0.9.0"] }]);
  });

  test("is named when the host takes none of them", async () => {
    const result = await ahp(["sessions", ...(await served()).at, "--protocol-version", "0.1.0"]);
    expect(result).toMatchObject({ code: 6, stderr: expect.stringContaining("--protocol-version") });
  });

  test("takes only versions", async () => {
    expect((await ahp(["sessions", "--protocol-version", "latest"])).code).toBe(2);
  });
});
