import type { SessionSummary } from "@ahp/abstractions";
import { projectSummary } from "../../rules/dialects.js";
import { type ListPosition, parseSessionsCursor, sessionsCursorAt } from "../../rules/paging.js";
import { nextTask } from "../../support/next-task.js";
import { invalidParams } from "../../support/problems.js";
import type { CommandServices, Commands } from "./command.js";

const ROWS_PER_READ = 500;

export const listingCommands = ({ access, catalogue }: CommandServices): Commands => ({
  // With no limit it gives them all, since VS Code never asks for a second page.
  async listSessions({ cursor, limit }, { peer, reply }) {
    access.require({ principal: peer.principal, operation: "listSessions" });
    let after = cursor === undefined ? undefined : parseSessionsCursor(cursor);
    if (cursor !== undefined && !after) throw invalidParams("The cursor didn't come from listSessions.");
    const wanted = limit !== undefined && limit >= 1 ? Math.floor(limit) : Number.POSITIVE_INFINITY;
    const rowsPerRead = Math.min(ROWS_PER_READ, Math.max(wanted + 1, 50));
    const found: { summary: SessionSummary; position: ListPosition }[] = [];
    for (;;) {
      const rows = await catalogue.page(rowsPerRead, after);
      for (const { owner, summary, position } of rows) {
        if (peer.mayList({ uri: position.uri, owner, provider: summary.provider })) found.push({ summary, position });
      }
      after = rows.at(-1)?.position;
      if (rows.length < rowsPerRead || found.length > wanted) break;
      await nextTask();
    }
    const page = found.slice(0, wanted);
    const last = found.length > wanted ? page.at(-1) : undefined;
    // A stored row never says that a turn is running.
    const current = ({ summary }: (typeof page)[number]) => {
      const live = catalogue.inMemory(summary.resource)?.summary;
      return projectSummary(live?.createdAt === summary.createdAt ? live : summary, peer.dialect);
    };
    reply({ items: page.map(current), nextCursor: last && sessionsCursorAt(last.position) });
  },
});
