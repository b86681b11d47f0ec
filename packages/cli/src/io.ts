import { openSync } from "node:fs";
import type { Readable, Writable } from "node:stream";
import { ReadStream } from "node:tty";
import type { Clock } from "@ahp/client";
import { SIGNAL_EXIT_CODES, type StopSignal } from "./failure.js";

export type Input = Readable & { readonly isTTY?: boolean; readonly fd?: number; setRawMode?(isRaw: boolean): unknown };
export type Output = Writable & { readonly isTTY?: boolean; readonly columns?: number; readonly rows?: number };
export type Env = Readonly<Record<string, string | undefined>>;

/** All that a command takes from its process. */
export interface Io {
  readonly stdin: Input;
  readonly stdout: Output;
  readonly stderr: Output;
  readonly env: Env;
  readonly cwd: string;
  /** Default: the system's. */
  readonly clock?: Clock;
  /** The user's keyboard, for when standard input has been used up. */
  openKeyboard(): Readable | undefined;
  /** Told of the first signal. A second one ends the process. */
  onSignal(listener: (signal: StopSignal) => void): void;
}

export function processIo(): Io {
  return {
    get stdin() {
      return process.stdin;
    },
    stdout: process.stdout,
    stderr: process.stderr,
    env: process.env,
    get cwd() {
      return process.cwd();
    },
    openKeyboard() {
      try {
        return new ReadStream(openSync(process.platform === "win32" ? "\\\\.\\CONIN$" : "/dev/tty", "r"));
      } catch {
        return undefined;
      }
    },
    onSignal(listener) {
      let firstAt: number | undefined;
      for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
        process.on(signal, () => {
          if (firstAt === undefined) {
            firstAt = performance.now();
            listener(signal);
          } else if (performance.now() - firstAt > ECHO_WINDOW_MS) process.exit(SIGNAL_EXIT_CODES[signal]);
        });
      }
    },
  };
}

/** npm passes on the Ctrl-C that the terminal has already sent, so one press can arrive twice. */
const ECHO_WINDOW_MS = 250;
