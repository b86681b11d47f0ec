import xterm from "@xterm/headless";
import { onTestFinished } from "vitest";
import { start } from "./cli.js";

/** Starts a command whose output goes to an emulated terminal, so that a test sees what a person would. */
export function onScreen(argv, { columns = 80, ...options } = {}) {
  const cli = start(argv, { terminal: true, ...options });
  Object.assign(cli.stdout, { columns, rows: 24 });
  const terminal = new xterm.Terminal({ cols: columns, rows: 24, convertEol: true, allowProposedApi: true });
  cli.stdout.on("data", (text) => terminal.write(text));
  onTestFinished(async () => {
    cli.interrupt("SIGTERM");
    await cli.done;
  });

  /** The screen and its scrollback. */
  function text() {
    const { active } = terminal.buffer;
    const rows = Array.from({ length: active.length }, (_, row) => active.getLine(row).translateToString().trimEnd());
    return rows.join("\n").trimEnd();
  }

  /** Resolves with the screen once it matches. */
  async function shows(expected) {
    const matches = () => (typeof expected === "string" ? text().includes(expected) : expected.test(text()));
    onTestFinished(({ task }) => void (task.result?.state === "fail" && !matches() && console.error(text())));
    while (!matches()) {
      const written = await new Promise((resolve) => {
        const listener = terminal.onWriteParsed(() => resolve(listener));
      });
      written.dispose();
    }
    return text();
  }

  return { ...cli, shows, type: (keys) => cli.keyboard.write(keys) };
}
