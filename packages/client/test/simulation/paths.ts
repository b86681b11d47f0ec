const each = (topic: string, paths: string[]) => paths.map((path) => `${topic}: ${path}`);

const EVERY_HOST = [
  ...each("recovery", ["replay", "snapshots", "restart", "missing", "keep-alive"]),
  ...each("cut", ["clean", "client unaware", "host unaware", "late frames", "in a handshake"]),
  ...each("cut", ["with frames on their way to the client", "with frames on their way to the host"]),
  ...each("unreadable", ["action", "notification", "reply"]),
  ...each("channel", ["stale", "stalled", "optimistic", "session ended", "chat ended", "terminal ended"]),
  ...each(
    "channel",
    ["root", "session", "chat", "terminal"].map((kind) => `${kind} live at the end`),
  ),
  ...each("dispatch", ["ok", "PolicyRejected", "OutcomeUnknown", "NotFound", "Cancelled", "echoed in a replay"]),
  ...each(
    "dispatch",
    ["NotFound", "Cancelled", "Conflict", "RuntimeHostUnavailable"].map((code) => `${code}, not sent`),
  ),
  ...each("dispatch", [
    "unknown after a snapshot",
    "unknown after a replay",
    "unknown at its timeout",
    "unknown, applied",
    "unknown, not applied",
  ]),
  ...each("turn", ["completed", "cancelled", "paused", "queued", "resumed or followed to its end"]),
  ...each("turn", ["TurnFailed", "NotFound", "PolicyRejected", "OutcomeUnknown"]),
  ...each("approval", ["given", "denied"]),
  ...each("tool", ["run", "run after approval"]),
  ...each("subscribe", ["refused", "unanswered"]),
  "handshake: lands after a later one",
  "session disposed of after a restart",
  "long outage",
  "session replaced at its URI",
  "closed in mid-run",
];

/** What the runs must reach between them, so that they cannot pass by doing nothing. Only VS Code needs a new id. */
export const pathsFor = (habits: string) =>
  habits === "vscode" ? [...EVERY_HOST, "recovery: new client id"] : EVERY_HOST;
