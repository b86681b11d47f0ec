import { AhpClient } from "@ahp/client";

/** Asks the host directly, over a link that has no faults. */
export async function asAuditor({ host, clock }, ask) {
  await using client = AhpClient.connect(await host.transport(new AbortController().signal), { clock });
  await client.initialize({ clientId: "auditor" });
  return await ask(client);
}

export async function listSessions(client) {
  const sessions = [];
  let cursor: string | undefined;
  do {
    const page = await client.request("listSessions", { cursor });
    sessions.push(...page.items);
    cursor = page.nextCursor;
  } while (cursor);
  return sessions;
}
