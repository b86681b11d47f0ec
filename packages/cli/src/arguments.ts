import type { ChannelKind } from "@ahp/client";
import { InvalidArgumentError } from "commander";
import { usage } from "./failure.js";

// The values that options and arguments take. `--help` loads this file, so it imports no library but the parser.

export type Setting = readonly [key: string, text: string];

export const CHANNEL_KINDS = Object.keys({
  root: true,
  session: true,
  chat: true,
  terminal: true,
  changeset: true,
  annotations: true,
  resourceWatch: true,
  automation: true,
  automationRun: true,
  canvas: true,
  otlp: true,
  mcp: true,
} satisfies Record<ChannelKind, true>);

export const repeatable =
  <T>(parse: (text: string) => T) =>
  (text: string, earlier: T[] = []): T[] => [...earlier, parse(text)];

export function seconds(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError("It must be a number of seconds above 0.");
  return Number(text);
}

export function port(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("It must be from 0 to 65535.");
  return Number(text);
}

export function versions(text: string, earlier: string[] = []): string[] {
  const listed = text.split(",").map((version) => version.trim());
  if (listed.every((version) => /^\d+\.\d+\.\d+(-[\w.-]+)?$/.test(version))) return [...earlier, ...listed];
  throw new InvalidArgumentError("It must be versions such as 1.0.0,0.9.0.");
}

export function setting(argument: string): Setting {
  const split = argument.indexOf("=");
  if (split < 1) throw usage("--config takes KEY=VALUE, such as --config isolation=worktree.");
  return [argument.slice(0, split), argument.slice(split + 1)];
}

/** A page's address as a browser gives it in the `Origin` header. */
export function origin(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url?.host || text.includes("*")) {
    throw usage("--allow-origin takes one exact origin, such as http://localhost:5173. Repeat it for more.");
  }
  return `${url.protocol}//${url.host}`;
}
