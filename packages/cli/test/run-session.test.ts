import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { connect, ErrorCode } from "@ahp/client";
import { RpcError, TestHost } from "@ahp/testing";
import { describe, expect, test } from "vitest";
import { parseAddress } from "../src/host/address.js";
import { workingFolder } from "../src/sessions/folder.js";
import { ahp, scratch, served, start } from "./support/cli.js";

test("the printed URI continues the session", async () => {
  const { at, host, paramsOf } = await served();
  const [, session] = /Session: (\S+)/.exec((await ahp(["run", "first", ...at])).stderr);
  expect((await ahp(["run", "second", "--session", session, ...at])).stdout).toMatch(/^Hello.*second\n$/);
  const { turns } = host.stateOf(host.stateOf(session).defaultChat);
  expect(turns.map(({ message }) => message.text)).toEqual(["first", "second"]);
  expect(paramsOf("createSession")).toHaveLength(1);
});

test("a prompt for a busy session waits, and leaves the running turn alone", async () => {
  const { at, host } = await served({ script: (prompt) => (prompt === "slow" ? [{ kind: "wait" }] : undefined) });
  const { session, chat } = host.addSession();
  host.startTurn(chat, "slow");
  const queued = new Promise((resolve) => host.onEnvelope(({ state }) => state?.queuedMessages?.length && resolve()));
  const cli = start(["run", "next", "--session", session, ...at]);
  await queued;
  host.emit(chat, { type: "chat/turnComplete", turnId: host.stateOf(chat).activeTurn.id, duration: 1 });
  expect(await cli.done).toMatchObject({ code: 0, stderr: expect.stringContaining("busy") });
  expect(host.stateOf(chat).turns).toHaveLength(2);
});

test("--provider and --model choose the agent and its model", async () => {
  const { at, paramsOf, dispatched } = await served({ agents: [{ provider: "one" }, { provider: "two" }] });
  const { stderr } = await ahp(["run", "go", "--provider", "two", "--model", "other", ...at]);
  expect(paramsOf("createSession")).toMatchObject([{ provider: "two" }]);
  expect(dispatched("chat/turnStarted")).toMatchObject([{ message: { model: { id: "other" } } }]);
  expect(stderr).toContain("lists no model other");
});

test("a model that arrives after authentication is waited for", async () => {
  const { at, host } = await served({ providerStatus: "authenticationRequired" });
  const cli = start(["run", "go", "--model", "late", ...at], { env: { AHP_AUTH_TOKEN: "bearer-secret" } });
  await cli.err.until("Session:");
  const [agent] = host.stateOf("ahp-root://").agents;
  const models = [{ id: "late", provider: agent.provider, name: "Late" }];
  host.emit("ahp-root://", { type: "root/agentsChanged", agents: [{ ...agent, models }] });
  expect(await cli.done).toMatchObject({ code: 0, stderr: expect.not.stringContaining("warning") });
});

describe("settings", () => {
  const isolation = { type: "string", title: "Isolation", enum: ["folder", "worktree"] };
  const properties = { isolation, branch: { type: "string", title: "Branch" }, depth: { type: "number", title: "N" } };

  async function configFor(settings, offered) {
    const { at, host, paramsOf } = await served();
    host.handle("resolveSessionConfig", () => {
      if (!offered) throw new RpcError(ErrorCode.MethodNotFound, "No such method.");
      return { schema: { type: "object", properties: offered }, values: {} };
    });
    const result = await ahp(["run", "go", ...settings.flatMap((setting) => ["--config", setting]), ...at]);
    return { ...result, config: paramsOf("createSession")[0]?.config };
  }

  test("an agent that has isolation works in the folder, unless told otherwise", async () => {
    expect((await configFor([], properties)).config).toEqual({ isolation: "folder" });
    expect((await configFor(["isolation=worktree"], properties)).config).toEqual({ isolation: "worktree" });
  });

  test.each([[{}], [undefined]])("an agent whose settings are %j is given none", async (offered) => {
    expect(await configFor([], offered)).toMatchObject({ code: 0, config: undefined });
  });

  test("a value is JSON if it can be, and else text", async () => {
    const { config } = await configFor(["a=1", "b=true", 'c={"x":[1]}', "d=plain=text", 'e="2"', "f="], {});
    expect(config).toEqual({ a: 1, b: true, c: { x: [1] }, d: "plain=text", e: "2", f: "" });
  });

  test("a text setting stays text even if it looks like a number", async () => {
    expect((await configFor(["branch=1.10", "depth=3"], properties)).config).toMatchObject({
      branch: "1.10",
      depth: 3,
    });
  });

  test.each([
    ["isolation=worktre", "folder, worktree"],
    ["depth=deep", "JSON number"],
    ["isolation", "KEY=VALUE"],
  ])("%s is refused before a session is made", async (setting, advice) => {
    const result = await configFor([setting], properties);
    expect(result).toMatchObject({ code: 2, config: undefined, stderr: expect.stringContaining(advice) });
  });

  test("a setting that the agent doesn't list is sent with a warning", async () => {
    const result = await configFor(["brunch=x"], properties);
    expect(result).toMatchObject({ config: { brunch: "x" }, stderr: expect.stringContaining("no setting brunch") });
  });
});

describe("the folder", () => {
  test("is the current one, or --cwd from there", async () => {
    const { at, paramsOf } = await served();
    const cwd = scratch();
    mkdirSync(join(cwd, "a #1"));
    await ahp(["run", "go", ...at], { cwd });
    await ahp(["run", "go", "--cwd", "a #1", ...at], { cwd });
    const folders = paramsOf("createSession").flatMap(({ workingDirectories }) => workingDirectories);
    expect(folders).toEqual([pathToFileURL(cwd).href, `${pathToFileURL(cwd)}/a%20%231`]);
  });

  test.each(["missing", "/no/such/folder"])("%s, which neither side has, is refused", async (folder) => {
    const { at, paramsOf } = await served();
    expect(await ahp(["run", "go", "--cwd", folder, ...at])).toMatchObject({ code: 2 });
    expect(paramsOf("createSession")).toEqual([]);
  });

  test("a VS Code host that lacks this folder, as one behind a tunnel would, gets a warning", async () => {
    const { at } = await served({ habits: "vscode" });
    expect((await ahp(["run", "go", ...at], { cwd: scratch() })).stderr).toContain("warning: The host has no folder");
  });

  async function onRemoteHost(cwd) {
    await using testHost = new TestHost();
    testHost.handle("resourceResolve", ({ uri }) => ({ uri, type: "directory" }));
    await using host = connect({ transport: testHost.transport });
    return await workingFolder({ io: { cwd: "/here" } }, host, parseAddress("wss://host.example"), cwd);
  }

  test.each([
    [undefined, undefined],
    ["/srv/my app#2", "file:///srv/my%20app%232"],
    ["C:\\Users\\me", "file:///C:/Users/me"],
    ["vscode-remote://box/app", "vscode-remote://box/app"],
  ])("%s on a remote host is %s", async (cwd, uri) => {
    expect(await onRemoteHost(cwd)).toBe(uri);
  });

  test("a relative path means nothing on a remote host", async () => {
    await expect(onRemoteHost("app")).rejects.toThrow("absolute path");
  });
});
