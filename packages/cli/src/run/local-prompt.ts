import { discoverHosts } from "@ahp/transport-ws/discovery";
import type { Context } from "../context.js";
import { usage } from "../failure.js";
import { isNamed } from "../host/route.js";
import { hasWaitingInput } from "../input.js";

/** How the ids and the usual labels of hosts look, so that one that has stopped is still taken for a host. */
const HOST_NAME = /^([\da-f]{4,12}|VS Code( \w+)?|ahp host( in .*)?)$/;

/** In `ahp run --local "Say hello"`, the parser takes the prompt for a host. This tells which of the two the word is. */
export async function isPrompt({ io }: Context, word: string, attachesInput: boolean): Promise<boolean> {
  if (HOST_NAME.test(word) || (await discoverHosts()).some((host) => isNamed(host, word))) return false;
  if (attachesInput || !hasWaitingInput(io.stdin)) return true;
  throw usage(`"${word}" is no host here. If it is the prompt, put it before --local. \`ahp hosts\` lists the hosts.`);
}
