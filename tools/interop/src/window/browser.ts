import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { findProgram } from "../programs.js";

const LAUNCHER =
  '#!/bin/sh\nexec nsenter --target "$TARGET" --user --net --preserve-credentials "$CHROMIUM_PATH" "$@"\n';

/** The browser that `CHROMIUM_PATH` names, or else the one on `PATH`. */
export function findChromium(): string {
  const path = process.env.CHROMIUM_PATH || ["chromium", "chromium-browser"].map(findProgram).find(Boolean);
  if (!path) throw new Error("VS Code's window needs Chromium. Install it, or set CHROMIUM_PATH.");
  return path;
}

/** Starts Chromium in the network of the process `pid`. Playwright drives it over a pipe, which needs no network. */
export async function launchInNetworkOf(
  pid: number,
  { program, home }: { program: string; home: string },
): Promise<Browser> {
  const launcher = join(home, "chromium");
  await writeFile(launcher, LAUNCHER, { mode: 0o700 });
  return chromium.launch({
    executablePath: launcher,
    args: ["--disable-gpu"],
    env: { HOME: home, PATH: process.env.PATH, TARGET: String(pid), CHROMIUM_PATH: program },
  });
}
