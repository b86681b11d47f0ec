import { execFileSync } from "node:child_process";
import { chmodSync, chownSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { inspect } from "node:util";
import { unwrap } from "@ahp/abstractions";
import { dataFolder, discoverHosts, localHost, publishHost } from "@ahp/transport-ws/discovery";
import { describe, expect, onTestFinished, test } from "vitest";
import { registries } from "../src/discovery/registries.js";
import { endedPid, entryFor, greeter, list, reached, registryIn, useScratchHome, write } from "./discovery-support.js";
import { failureOf, startRawHost } from "./support.js";

const scratch = useScratchHome();
const { userData } = scratch;
const labels = async (options) => (await discoverHosts(options)).map(({ label }) => label);
const whyNone = async (options) => (await failureOf(reached(localHost(options)))).problem;
const makeOld = (path) => utimesSync(path, 1, 1);
const ANOTHER_USER = 65_534;
const isWindows = process.platform === "win32";
const posixTest = test.skipIf(isWindows);

describe("the usual places", () => {
  const posix = (platform, env = {}) => ({ platform, env, home: "/h" });
  const windows = (env) => ({ platform: "win32", env, home: "C:\\h" });

  test.each([
    [posix("linux"), "/h/.config/Code", "/h/.local/share/ahp"],
    [posix("linux", { XDG_CONFIG_HOME: "/c", XDG_DATA_HOME: "/d" }), "/c/Code", "/d/ahp"],
    [posix("linux", { XDG_CONFIG_HOME: "", VSCODE_PORTABLE: "" }), "/h/.config/Code", "/h/.local/share/ahp"],
    [posix("linux", { XDG_CONFIG_HOME: "/c", VSCODE_APPDATA: "/a", AHP_DATA_DIR: "/d" }), "/a/Code", "/d"],
    [posix("linux", { VSCODE_APPDATA: "/a", VSCODE_PORTABLE: "/p" }), "/p/user-data", "/h/.local/share/ahp"],
    [posix("darwin"), "/h/Library/Application Support/Code", "/h/Library/Application Support/ahp"],
    [windows({ APPDATA: "D:\\r", LOCALAPPDATA: "D:\\l" }), "D:/r/Code", "D:/l/ahp"],
    [windows({ USERPROFILE: "E:\\u" }), "E:/u/AppData/Roaming/Code", "C:/h/AppData/Local/ahp"],
  ])("on %j", (system, vscode, own) => {
    const folders = registries({}, system).map(({ folder }) => folder.replaceAll("\\", "/"));
    expect([folders[0], folders.at(-1)]).toEqual([`${vscode}/agent-host/local-endpoint`, `${own}/hosts`]);
  });
});

describe("discoverHosts", () => {
  test("lists editors first, then standalone hosts, then published ones, and shows no token", async () => {
    list(userData(), { type: "standalone" });
    for (const product of ["Code - OSS", "Code - Insiders", "Code"]) list(userData(product));
    await publishHost({ url: `ws+unix://${scratch.home}/absent.sock?tkn=s3cr3t`, label: "Mine" });
    const hosts = await discoverHosts();
    const expected = ["VS Code", "VS Code Insiders", "Code - OSS", "VS Code (standalone host)", "Mine"];
    expect(hosts).toEqual(
      expected.map((label) => ({ id: expect.any(String), label, pid: process.pid, transport: expect.any(Function) })),
    );
    expect(new Set(hosts.map(({ id }) => id)).size).toBe(5);
    expect(inspect(hosts, { depth: null, showHidden: true })).not.toContain("s3cr3t");
  });

  test("looks only in the folders that are named", async () => {
    const custom = join(scratch.home, "custom");
    list(userData());
    list(custom);
    await publishHost({ url: `ws+unix://${scratch.home}/absent.sock`, label: "Mine" });
    expect(await labels({ userDataDir: custom })).toEqual([`VS Code in ${custom}`]);
    expect(await labels({ dataDir: dataFolder() })).toEqual(["Mine"]);
    expect(await labels({ userDataDir: [custom, custom, userData()] })).toHaveLength(2);
  });

  test("reads the list of older builds, where a file of its own wins", async () => {
    const [current, old] = [await greeter("current"), await greeter("old")];
    list(userData(), { instanceId: "same", ...current });
    const oldList = [null, entryFor(userData(), { instanceId: "same" }), entryFor(userData(), old)];
    write(join(registryIn(userData()), "metadata.json"), JSON.stringify(oldList));
    expect(await Promise.all((await discoverHosts()).map(({ transport }) => reached(transport)))).toEqual([
      "current",
      "old",
    ]);
  });

  test("reads an entry with a byte order mark, Windows line ends and fields that it doesn't know", async () => {
    list(userData(), { more: 1 }, (entry) => `\ufeff${JSON.stringify(entry, null, 2).replaceAll("\n", "\r\n")}`);
    expect(await labels()).toEqual(["VS Code"]);
  });

  const inEntries = (name) => join(dirname(list(userData(), {}, () => "{}")), name);
  const withFields = (fields) => () => list(userData(), fields);
  const tcp = (host, port) => withFields({ endpoint: { type: "tcp", host, port } });

  test.each([
    ["its process has ended", () => list(userData(), { pid: endedPid() })],
    ["not JSON", () => list(userData(), {}, (entry) => JSON.stringify(entry).slice(0, -30))],
    ["not JSON", () => list(userData(), {}, () => "")],
    ["schemaVersion", () => list(userData(), {}, () => "null")],
    ["schemaVersion", withFields({ schemaVersion: 3 })],
    ["type", withFields({ type: "other" })],
    ["pid", withFields({ pid: 0 })],
    ["pid", withFields({ pid: -1 })],
    ["pid", withFields({ pid: 2 ** 40 })],
    ["connectionToken", withFields({ connectionToken: 7 })],
    ["endpoint", withFields({ endpoint: null })],
    ["endpoint", withFields({ endpoint: { type: "socket", path: "\ud800" } })],
    ["endpoint", withFields({ endpoint: { type: "url", url: "ws://" } })],
    ["endpoint", tcp("127.0.0.1", 65_536)],
    ["endpoint", tcp("a/b?", 1)],
    ["endpoint", tcp("127.0.0.256", 1)],
    ["endpoint", tcp("::1%lo", 1)],
    ["hash", () => write(inEntries("copy.json"), JSON.stringify(entryFor(userData())))],
    ["over 1048576 bytes", withFields({ padding: "x".repeat(2 ** 20) })],
    ["not a file", () => mkdirSync(inEntries("folder.json"))],
    ["not a list", () => write(join(registryIn(userData()), "metadata.json"), "{}")],
    ...(isWindows
      ? []
      : [
          ["not a file", () => execFileSync("mkfifo", [inEntries("pipe.json")])],
          ["another user", () => chmodSync(list(userData()), 0o620)],
          ["another user", () => chmodSync(list(userData()), 0o602)],
        ]),
  ])("skips a bad entry and says why, and it hides no other: %s (%#)", async (reason, spoil) => {
    spoil();
    const { detail } = await whyNone();
    expect(detail).toContain(reason);
    expect(detail).not.toContain("s3cr3t");
    list(userData());
    expect(await labels()).toEqual(["VS Code"]);
  });

  posixTest.each(["entries", "."])("trusts nothing while others may write to the folder %j", async (folder) => {
    list(userData());
    list(userData("Code - Insiders"));
    chmodSync(join(registryIn(userData()), folder), 0o777);
    expect(await labels()).toEqual(["VS Code Insiders"]);
  });

  posixTest("trusts no file, folder or socket that another user owns", async () => {
    const path = join(scratch.home, "host.sock");
    const file = list(userData(), await greeter("host", path));
    const me = process.geteuid();
    if (me === 0) {
      for (const owned of [file, dirname(file), path]) {
        chownSync(owned, ANOTHER_USER, 0);
        expect(await labels()).toEqual([]);
        chownSync(owned, me, 0);
      }
    }
    expect(await labels()).toEqual(["VS Code"]);
    // Only root can give a file away, but anyone can pose as someone else.
    const { geteuid } = process;
    onTestFinished(() => Object.assign(process, { geteuid }));
    process.geteuid = () => me + 1;
    expect(await labels()).toEqual([]);
  });

  test("writes nothing, and leaves a dead entry where it is", async () => {
    list(userData(), { pid: endedPid() });
    const before = readdirSync(scratch.home, { recursive: true });
    await discoverHosts();
    await whyNone();
    expect(readdirSync(scratch.home, { recursive: true })).toEqual(before);
  });

  test("gives a transport that follows its host across a restart, and never moves to one that ran beside it", async () => {
    const first = list(userData(), await greeter("first"));
    makeOld(list(userData(), await greeter("beside")));
    const [{ transport }] = await discoverHosts();
    expect(await reached(transport)).toBe("first");
    rmSync(first);
    await expect(reached(transport)).rejects.toThrow("VS Code is no longer running.");
    list(userData(), await greeter("restarted"));
    expect(await reached(transport)).toBe("restarted");
  });

  test("gives an editor's transport that doesn't take a standalone host for the editor restarted", async () => {
    const editor = list(userData(), await greeter("editor"));
    const [{ transport }] = await discoverHosts();
    rmSync(editor);
    list(userData(), { type: "standalone", ...(await greeter("standalone")) });
    await expect(reached(transport)).rejects.toThrow("VS Code is no longer running.");
  });
});

describe("localHost", () => {
  test("says where it looked and how to start a host", async () => {
    const { code, detail, remedy } = await whyNone();
    expect({ code, remedy }).toEqual({
      code: "RuntimeHostUnavailable",
      remedy: expect.stringContaining("code agent host"),
    });
    for (const folder of [userData(), userData("Code - Insiders"), dataFolder()]) expect(detail).toContain(folder);
  });

  posixTest.each(["plain.sock", "a b:c?d#e%41é.sock", "./dot.sock"])("reaches the socket %j", async (name) => {
    list(userData(), await greeter("host", `${scratch.home}/${name}`));
    expect(await reached(localHost())).toBe("host");
  });

  test("reaches a named pipe", async () => {
    // Elsewhere than on Windows, this is the name of a socket in the current folder.
    const before = process.cwd();
    process.chdir(scratch.home);
    try {
      list(userData(), await greeter("host", `\\\\.\\pipe\\ahp-test-${process.pid}`));
      expect(await reached(localHost())).toBe("host");
    } finally {
      process.chdir(before);
    }
  });

  test("dials loopback for a host that listens on every address", async () => {
    const fields = await greeter("host");
    list(userData(), { ...fields, endpoint: { ...fields.endpoint, host: "0.0.0.0" } });
    expect(await reached(localHost())).toBe("host");
  });

  test("passes over entries whose process id lives on, but which don't answer or refuse their token", async () => {
    makeOld(list(userData(), await greeter("right")));
    list(userData());
    list(userData(), { ...(await greeter("wrong")), connectionToken: "outdated" });
    expect(await reached(localHost())).toBe("right");
  });

  test("takes a refused token for an outdated entry, which is worth another attempt", async () => {
    list(userData(), { ...(await greeter("host")), connectionToken: "outdated" });
    expect(await whyNone()).toMatchObject({ code: "RuntimeHostUnavailable", remedy: "Restart it." });
  });

  test("begins with another host after one that used up an attempt", async () => {
    const attempt = new AbortController();
    const { port } = new URL(await startRawHost(() => attempt.abort()));
    makeOld(list(userData(), await greeter("right")));
    list(userData(), { endpoint: { type: "tcp", host: "127.0.0.1", port: Number(port) } });
    const factory = localHost();
    await expect(factory(attempt.signal)).rejects.toMatchObject({ code: "Cancelled" });
    expect(await reached(factory, { openTimeoutMs: 0 })).toBe("right");
  });

  test("keeps to its host while that runs, and to its installation after that", async () => {
    const first = list(userData(), await greeter("first"));
    makeOld(first);
    list(userData("Code - Insiders"), await greeter("insiders"));
    const factory = localHost();
    expect(await reached(factory)).toBe("first");
    const second = list(userData(), await greeter("second"));
    expect(await reached(factory)).toBe("first");
    rmSync(first);
    expect(await reached(factory)).toBe("second");
    rmSync(second);
    await expect(reached(factory)).rejects.toMatchObject({ code: "RuntimeHostUnavailable" });
  });

  test("shows its own limits, and keeps the client's", async () => {
    list(userData(), await greeter("lengthy"));
    const factory = localHost({ openTimeoutMs: 60_000, userDataDir: userData() });
    expect(factory.limits).toStrictEqual({ openTimeoutMs: 60_000 });
    await expect(reached(factory, { maxFrameBytes: 4 })).rejects.toMatchObject({ code: "LimitExceeded" });
  });
});

describe("publishHost", () => {
  const entries = () => join(dataFolder(), "hosts", "entries");
  async function publish(name, label = "Mine") {
    const { connectionToken: token, endpoint } = await greeter(name);
    return publishHost({ url: `ws://127.0.0.1:${endpoint.port}`, token, label });
  }

  posixTest("lists a host, for its owner alone, until it is withdrawn", async () => {
    const published = unwrap(await publish("host"));
    expect(await discoverHosts()).toMatchObject([{ id: published.id, label: "Mine", pid: process.pid }]);
    expect(await reached(localHost())).toBe("host");
    const paths = [dirname(entries()), entries(), ...readdirSync(entries()).map((name) => join(entries(), name))];
    expect(paths.map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o700, 0o600]);
    expect(readdirSync(scratch.home)).toEqual(["data"]);
    await published.withdraw();
    await published[Symbol.asyncDispose]();
    expect(readdirSync(entries())).toEqual([]);
  });

  test("is followed across a restart by its label", async () => {
    const first = unwrap(await publish("first"));
    const factory = localHost();
    await reached(factory);
    await first.withdraw();
    await publish("other", "Another");
    await expect(reached(factory)).rejects.toThrow("Mine is no longer running.");
    await publish("restarted");
    expect(await reached(factory)).toBe("restarted");
  });

  test("clears away the entry of a host that was killed", async () => {
    await publish("killed");
    const path = join(entries(), readdirSync(entries())[0]);
    write(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), pid: endedPid() }));
    const { id } = unwrap(await publish("next"));
    expect(readdirSync(entries())).toEqual([expect.stringContaining(id)]);
  });

  test("has its label shown without control characters", async () => {
    await publish("host", "a\u001b[2J\u202eb");
    expect(await labels()).toEqual(["a [2J b"]);
  });

  posixTest("refuses a bad URL or label, and a folder that it can't use", async () => {
    const refused = (code, text) => ({ ok: false, problem: { code, detail: expect.stringContaining(text) } });
    expect(await publishHost({ url: "nowhere", label: "Mine" })).toMatchObject(refused("ValidationFailed", "url"));
    expect(await publish("host", "")).toMatchObject(refused("ValidationFailed", "label"));
    write(dataFolder(), "a file");
    expect(await publish("host")).toMatchObject(refused("ProviderMisconfigured", "ENOTDIR"));
    rmSync(dataFolder());
    mkdirSync(entries(), { recursive: true, mode: 0o700 });
    chmodSync(entries(), 0o777);
    expect(await publish("host")).toMatchObject(refused("ProviderMisconfigured", "another user"));
    expect(readdirSync(entries())).toEqual([]);
  });
});
