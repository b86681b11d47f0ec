import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { installVsCode } from "./install.js";
import { MockModel } from "./mock-model.js";
import { MODEL_URL, type ServerProcess, startServer } from "./server-process.js";

export interface VsCodeHost {
  /** A `ws+unix://` URL, the same after a restart. */
  readonly url: string;
  /** The path of the socket in `url`. */
  readonly socket: string;
  /** An empty folder for sessions to work in, which `stop` removes. */
  readonly folder: string;
  /** The host's home folder, with its saved sessions and its logs. */
  readonly home: string;
  readonly model: MockModel;
  /** Resolves, with the end of its output, when the server that is now running ends. */
  ended(): Promise<string>;
  /** The id of a process that lives as long as the server that is now running. */
  pid(): number | undefined;
  /** Kills the host and starts it again on the same data. With `moved`, it listens there instead of at `url`. */
  restart(moved?: { socket: string; token: string }): Promise<void>;
  stop(): Promise<void>;
}

/**
 * Runs VS Code's real agent host, offline, with a mock model. The first call on a machine installs it.
 * With a `token`, clients must present it. The host never outlives this process.
 */
export async function startVsCodeHost({ token }: { token?: string } = {}): Promise<VsCodeHost> {
  if (token !== undefined && !/^[\w-]+$/.test(token)) {
    throw new Error("VS Code takes only letters, digits, _ and - in a connection token.");
  }
  const installation = await installVsCode();
  const root = await mkdtemp(join(tmpdir(), "ahp-"));
  const home = join(root, "home");
  const folder = join(root, "work");
  const socket = join(root, "host.sock");
  const modelSocket = join(root, "model.sock");
  const model = new MockModel(MODEL_URL);
  const start = (moved?: { socket: string; token: string }) =>
    startServer({ ...installation, home, socket, modelSocket, token, ...moved });

  let server: ServerProcess | undefined;
  let restarting: Promise<unknown> | undefined;
  const stop = async () => {
    // A restart that is under way would otherwise start a server after this one is killed.
    await restarting;
    await server?.kill();
    model.close();
    await rm(root, { recursive: true, force: true });
  };

  try {
    await mkdir(join(home, "tmp"), { recursive: true });
    await mkdir(folder);
    await model.listen(modelSocket);
    server = await start();
  } catch (error) {
    await stop();
    throw error;
  }
  return {
    url: `ws+unix://${socket}`,
    socket,
    folder,
    home,
    model,
    ended: async () => server?.ended ?? "",
    pid: () => server?.pid,
    restart(moved) {
      const restarted = Promise.resolve(restarting).then(async () => {
        await server?.kill();
        server = await start(moved);
      });
      restarting = restarted.catch(() => {});
      return restarted;
    },
    stop,
  };
}
