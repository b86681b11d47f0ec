import { discoverHosts } from "@ahp/transport-ws/discovery";
import type { Context } from "../context.js";
import { HOW_TO_START } from "../host/route.js";
import { printList } from "../output/table.js";

export async function hosts(context: Context, { json }: { json?: boolean }): Promise<void> {
  const found = (await discoverHosts()).map(({ id, label, pid }) => ({ id, label, pid }));
  printList(context, found, {
    json,
    heading: ["ID", "PID", "HOST"],
    rowOf: ({ id, pid, label }) => [id, pid, label],
    ifEmpty: `No host runs on this machine. ${HOW_TO_START}`,
  });
}
