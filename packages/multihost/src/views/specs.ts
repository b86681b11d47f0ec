import type { AgentInfo, SessionSummary } from "@ahp/abstractions";
import { NOTHING } from "../member.js";
import type { HostEntry, HostedAgent, HostedSession } from "../types.js";
import type { ViewSpec } from "./merged-view.js";

/** In the order in which they were added. */
export const HOSTS: ViewSpec<HostEntry, HostEntry> = {
  watch: (member, onChange) => member.onChange(onChange),
  read: (member) => ({ list: member.entries, stale: false }),
  row: ({ id, order }, item) => ({ item, rank: order, hostId: id, tie: 0 }),
};

/** By host, each in its host's own order. */
export const AGENTS: ViewSpec<AgentInfo, HostedAgent> = {
  byIndex: true,
  watch: (member, onChange) => member.onChange(onChange),
  read: (member) => ({ list: member.agents, stale: member.connection.root.getSnapshot().status !== "live" }),
  row: ({ id, label, order }, agent, stale, index) => ({
    item: { hostId: id, hostLabel: label, stale, agent },
    rank: order,
    hostId: id,
    tie: index,
  }),
};

/** Newest first, then by host id, then by URI. */
export const SESSIONS: ViewSpec<SessionSummary, HostedSession> = {
  watch: (member, onChange) => member.watchSessions(onChange),
  read({ connection }) {
    const { status, state } = connection.sessions.getSnapshot();
    return { list: state ?? NOTHING, stale: status !== "live" };
  },
  row({ id, label }, summary, stale) {
    // Hosts differ in time zone and precision, so their timestamps cannot be compared as text.
    const time = typeof summary.modifiedAt === "string" ? Date.parse(summary.modifiedAt) : Number.NaN;
    return {
      item: { hostId: id, hostLabel: label, stale, summary },
      rank: Number.isNaN(time) ? Infinity : -time,
      hostId: id,
      tie: String(summary.resource),
    };
  },
};
