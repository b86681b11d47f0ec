import { parseSessionsCursor, sessionsCursorAt } from "@ahp/host/internal/rules";
import type { Environment } from "../environment.js";
import type { Sessions } from "../sessions/sessions.js";
import { isCount, isString, optional } from "../shape.js";
import { invalidParams } from "../wire/rpc-error.js";
import type { Commands } from "./command.js";

interface Needs {
  readonly env: Environment;
  readonly sessions: Sessions;
}

const DEFAULT_PAGE_SIZE = 50;

/** Sessions modified at the same time are listed in the order in which they were made, so a cursor holds that number. */
const cursorAfter = (modifiedAt: string, position: number) =>
  sessionsCursorAt({ modifiedAt: Date.parse(modifiedAt), uri: String(position) });

function parseCursor(cursor: string): { modifiedMs: number; position: number } {
  const place = parseSessionsCursor(cursor);
  if (!place || !isCount(Number(place.uri))) throw invalidParams("The cursor didn't come from listSessions.");
  return { modifiedMs: place.modifiedAt, position: Number(place.uri) };
}

export const catalogueCommands = ({ env, sessions }: Needs): Commands => ({
  listSessions: {
    shape: { cursor: optional(isString), limit: optional(isCount) },
    run({ cursor, limit }) {
      const all = sessions.list();
      if (env.vscode) return { items: all.map(({ summary }) => summary) };
      const after = cursor === undefined ? undefined : parseCursor(cursor);
      const rest = all.filter(
        ({ summary, position }) =>
          !after || (Date.parse(summary.modifiedAt) - after.modifiedMs || position - after.position) < 0,
      );
      const pageSize = env.options.pageSize ?? DEFAULT_PAGE_SIZE;
      const page = rest.slice(0, Math.min(limit || pageSize, pageSize));
      const last = rest.length > page.length ? page.at(-1) : undefined;
      return {
        items: page.map(({ summary }) => summary),
        nextCursor: last && cursorAfter(last.summary.modifiedAt, last.position),
      };
    },
  },
});
