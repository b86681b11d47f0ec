import { createHash, randomBytes } from "node:crypto";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { dataFolder } from "@ahp/transport-ws/discovery";
import { ExitCode, Failure, reasonOf, usage } from "../failure.js";
import { textIn } from "../input.js";

const OWNER_ONLY = 0o600;

/** Where the host of a folder keeps things. Each folder has its own, since a store serves one process at a time. */
export function filesOf(folder: string): { sessions: string; token: string; port: string } {
  const home = join(dataFolder(), "folders", createHash("sha256").update(folder).digest("hex").slice(0, 16));
  return { sessions: join(home, "sessions.db"), token: join(home, "token"), port: join(home, "port") };
}

function read(file: string): string | undefined {
  try {
    return textIn(readFileSync(file))?.trim();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return "";
    throw new Failure(ExitCode.Failed, `Can't read ${file}: ${reasonOf(error)}. Delete it, and a new one is made.`);
  }
}

function write(file: string, text: string): void {
  try {
    writeFileSync(file, `${text}\n`, { mode: OWNER_ONLY });
  } catch (error) {
    throw new Failure(ExitCode.Failed, `Can't write ${file}: ${reasonOf(error)}. Set AHP_DATA_DIR to another folder.`);
  }
}

/** The token in the file, which is made if there is none. It lasts, so that a client that has it needs no new one. */
export function savedToken(file: string): string {
  const remedy = "Delete it, and a new token is made.";
  // Windows has no modes. There, the data folder's access list keeps others out.
  if (process.platform !== "win32" && (statSync(file, { throwIfNoEntry: false })?.mode ?? 0) & 0o077) {
    throw usage(`Other users have access to ${file}. ${remedy}`);
  }
  const saved = read(file);
  if (saved === undefined || /[^!-~]/.test(saved)) throw usage(`${file} must hold one word of ASCII. ${remedy}`);
  if (saved) return saved;
  const token = randomBytes(24).toString("hex");
  write(file, token);
  return token;
}

/** The port of the last run, which VS Code's settings may name. 0 asks for a free one. */
export const savedPort = (file: string): number => Number(read(file)) || 0;

export const savePort = (file: string, url: string): void => write(file, new URL(url).port);
