import type { SessionSummary } from "@ahp/abstractions";
import { projectSummary } from "../../rules/dialects.js";
import { type ListPosition, parseSessionsCursor, sessionsCursorAt } from "../../rules/paging.js";
import type { Catalogue } from "../../sessions/catalogue.js";
import type { LiveSession } from "../../sessions/live-session.js";
import { nextTask } from "../../support/next-task.js";
import { invalidParams } from "../../support/problems.js";
import type { Peer } from "../peer.js";
import type { CommandServices, Commands } from "./command.js";

const ROWS_PER_READ = 500;

interface Row {
  readonly summary: SessionSummary;
  readonly position: ListPosition;
}

/** By URI: each session that changed while a list was being read, or `undefined` if it was disposed of. */
type Changed = Map<string, LiveSession | undefined>;

/** Reads until it has more than `wanted` rows that the peer may list, or there are no more. */
async function readRows(catalogue: Catalogue, peer: Peer, wanted: number, start: ListPosition | undefined) {
  const rowsPerRead = Math.min(ROWS_PER_READ, Math.max(wanted + 1, 50));
  const found = new Map<string, Row>();
  for (let after = start; ; ) {
    const rows = await catalogue.page(rowsPerRead, after);
    for (const { owner, summary, position } of rows) {
      const { uri } = position;
      if (peer.mayList({ uri, owner, provider: summary.provider })) found.set(uri, { summary, position });
    }
    after = rows.at(-1)?.position;
    if (rows.length < rowsPerRead || found.size > wanted) return found;
    await nextTask();
  }
}

/** A session that moves to the top between two reads is in neither of them. */
function rowsPassedOver(peer: Peer, found: ReadonlyMap<string, Row>, changed: Changed): Row[] {
  return [...changed].flatMap(([uri, session]) => {
    if (!session?.summary || found.has(uri) || !peer.mayList(session.ref)) return [];
    return [{ summary: session.summary, position: { uri, modifiedAt: Date.parse(session.summary.modifiedAt) } }];
  });
}

export function listingCommands({ access, catalogue }: CommandServices): Commands {
  const underWay = new Set<Changed>();
  catalogue.listen({
    committed(session) {
      for (const changed of underWay) changed.set(session.ref.uri, session);
    },
    removed({ ref }, _chats, whole) {
      if (whole) for (const changed of underWay) changed.set(ref.uri, undefined);
    },
  });

  return {
    // With no limit it gives them all, since VS Code never asks for a second page.
    async listSessions({ cursor, limit }, { peer, reply }) {
      access.require({ principal: peer.principal, operation: "listSessions" });
      const after = cursor === undefined ? undefined : parseSessionsCursor(cursor);
      if (cursor !== undefined && !after) throw invalidParams("The cursor didn't come from listSessions.");
      const wanted = limit !== undefined && limit >= 1 ? Math.floor(limit) : Number.POSITIVE_INFINITY;
      const changed: Changed = new Map();
      underWay.add(changed);
      const found = await readRows(catalogue, peer, wanted, after).finally(() => underWay.delete(changed));
      const rows = [...found.values(), ...(after ? [] : rowsPassedOver(peer, found, changed))];
      const page = rows.sort((one, other) => other.position.modifiedAt - one.position.modifiedAt).slice(0, wanted);
      const last = rows.length > wanted ? page.at(-1) : undefined;
      const stillExists = ({ position: { uri } }: Row) => !changed.has(uri) || changed.get(uri) !== undefined;
      // A stored row never says that a turn is running.
      const current = ({ summary }: Row) => {
        const live = catalogue.inMemory(summary.resource)?.summary;
        return projectSummary(live?.createdAt === summary.createdAt ? live : summary, peer.dialect);
      };
      reply({ items: page.filter(stillExists).map(current), nextCursor: last && sessionsCursorAt(last.position) });
    },
  };
}
