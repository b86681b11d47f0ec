import { AhpError, AUTOMATIONS_URI, type ChannelEvent, type ChannelKind, ROOT_URI } from "@ahp/client";
import type { Context } from "../context.js";
import { Interrupted, usage } from "../failure.js";
import { type HostOptions, withHost } from "../host/with-host.js";
import { failureOf } from "../problems.js";
import { sessionNamed } from "../sessions/catalogue.js";

const FIXED_URIS: Partial<Record<ChannelKind, string>> = { root: ROOT_URI, automation: AUTOMATIONS_URI };

export async function watch(
  context: Context,
  kind: ChannelKind,
  given: string | undefined,
  options: HostOptions,
): Promise<void> {
  const { print, signal } = context;
  const name = given ?? FIXED_URIS[kind];
  if (!name) throw usage(`A ${kind} channel needs a URI, as in \`ahp watch ${kind} URI\`.`);
  await withHost(context, options, async (host) => {
    const uri = kind === "session" ? await sessionNamed(context, host, name) : name;
    const channel = host.channel(kind, uri);
    try {
      for await (const event of channel.events({ signal })) {
        if (options.json) print.json(event);
        else show(context, event);
        await print.drained(signal);
      }
    } catch (error) {
      // Ctrl-C is the usual end of a watch.
      if (signal.reason instanceof Interrupted) return;
      if (!AhpError.is(error) || error.code !== "ProtocolViolation") throw error;
      throw failureOf(error.problem, { remedy: `Check that the channel's kind is ${kind}.` });
    }
    const last = channel.getSnapshot();
    if (last.status === "ended" && last.state === undefined) throw new AhpError(last.problem);
    print.progress(`${uri} has ended.`);
  });
}

function show({ print, secrets }: Context, event: ChannelEvent<unknown>): void {
  if (event.type === "snapshot") {
    print.line(`${event.fromSeq} snapshot`);
    print.json(event.state ?? null, 2);
  } else if (event.type === "action") {
    const { serverSeq, action, rejectionReason } = event.envelope;
    const { type, ...fields } = action;
    const verdict = rejectionReason === undefined ? "" : ` (rejected: ${rejectionReason})`;
    print.line(`${serverSeq} ${type}${verdict} ${secrets.stringify(fields)}`);
  } else print.line(`- ${event.method} ${secrets.stringify(event.params ?? null)}`);
}
