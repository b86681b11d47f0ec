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

/** A cursor names the last entry listed, not an offset, so a removal between pages hides no other session. */
function parseCursor(cursor: string): { modifiedMs: number; position: number } {
  const match = /^sessions:(-?\d+):(\d+)$/.exec(cursor);
  if (!match) throw invalidParams("The cursor didn't come from listSessions.");
  return { modifiedMs: Number(match[1]), position: Number(match[2]) };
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
        nextCursor: last && `sessions:${Date.parse(last.summary.modifiedAt)}:${last.position}`,
      };
    },
  },
});
