import { closeSync, fchmodSync, fstatSync, ftruncateSync, openSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Frame } from "@ahp/client";
import type { Context } from "../context.js";
import { ExitCode, Failure, reasonOf, usage } from "../failure.js";
import { revealControls } from "../output/controls.js";
import type { Sender } from "./entry.js";

const OWNER_ONLY = 0o600;

/** Writes a transcript. Each line is written at once, so that no way of ending the process loses one. */
export class Recorder {
  readonly #context: Context;
  readonly #path: string;
  #file?: number;

  constructor(context: Context, path: string) {
    this.#context = context;
    this.#path = path;
    try {
      // A file that exists keeps its contents until it is known to be private.
      this.#file = openSync(resolve(context.io.cwd, path), "a", OWNER_ONLY);
      if (fstatSync(this.#file).isFile()) {
        fchmodSync(this.#file, OWNER_ONLY);
        ftruncateSync(this.#file);
      }
    } catch (error) {
      this.close();
      throw usage(this.#complaint(error));
    }
  }

  add(connection: number, from: Sender, frame: Frame): void {
    if (this.#file === undefined) return;
    const message = this.#serialize(typeof frame === "string" ? frame : new TextDecoder().decode(frame));
    try {
      writeFileSync(this.#file, `{"connection":${connection},"from":"${from}","message":${revealControls(message)}}\n`);
    } catch (error) {
      this.close();
      this.#context.stop(new Failure(ExitCode.Failed, this.#complaint(error)));
    }
  }

  close(): void {
    if (this.#file !== undefined) closeSync(this.#file);
    this.#file = undefined;
  }

  #serialize(text: string): string {
    const { secrets } = this.#context;
    try {
      return secrets.stringify(JSON.parse(text));
    } catch {
      return JSON.stringify(secrets.hideInBrokenJson(text));
    }
  }

  #complaint(error: unknown): string {
    return `Can't record to ${this.#path}: ${reasonOf(error)}. Give --record another path.`;
  }
}
