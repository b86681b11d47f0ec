import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startBridge } from "./bridge.js";
import { findChromium, launchInNetworkOf } from "./browser.js";
import { type ChatView, showChatView } from "./chat-view.js";
import { startEditorServer } from "./editor-server.js";

/** On two busy cores, the window takes about a minute to list a host's agents. */
const PATIENCE_MS = 120_000;

export interface WindowOptions {
  /** The host's `ws://` URL, on 127.0.0.1. A host that restarts must take the same port. */
  readonly url: string;
  readonly token: string;
  /** The folder to open. The window lists only the sessions that work in it. */
  readonly folder: string;
}

export interface VsCodeWindow extends ChatView {
  /** Breaks the window's connection to the host, and each new one until the returned function is called. */
  cut(): () => void;
  close(): Promise<void>;
}

/**
 * Opens VS Code's real window, in Chromium, as a client of the given host. The browser and VS Code's server share a
 * private network whose only way out leads to that host. The first call on a machine installs VS Code. If a step fails,
 * it stops what it had started, and nothing outlives this process.
 */
export async function openWindow({ url, token, folder }: WindowOptions): Promise<VsCodeWindow> {
  const program = findChromium();
  const root = await mkdtemp(join(tmpdir(), "ahp-window-"));
  const undo = [() => rm(root, { recursive: true, force: true, maxRetries: 3 })];
  const close = async () => {
    for (const step of undo.splice(0).reverse()) await step();
  };
  try {
    const home = join(root, "home");
    const hostSocket = join(root, "host.sock");
    await mkdir(home);
    const bridge = await startBridge(hostSocket, Number(new URL(url).port));
    undo.push(bridge.close);
    const server = await startEditorServer({ home, hostSocket, token });
    undo.push(server.stop);
    const browser = await launchInNetworkOf(server.pid, { program, home });
    undo.push(() => browser.close());

    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, reducedMotion: "reduce" });
    page.setDefaultTimeout(PATIENCE_MS);
    await page.goto(`${server.url}/?${new URLSearchParams({ folder })}`);
    return { ...(await showChatView(page)), cut: bridge.cut, close };
  } catch (error) {
    await close();
    throw error;
  }
}
