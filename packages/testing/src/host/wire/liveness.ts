import type { Clock } from "@ahp/abstractions";
import { isObject } from "../shape.js";
import type { Connection } from "./connection.js";
import type { HostRequests } from "./host-requests.js";
import type { Network } from "./network.js";

const PING_AFTER_MS = 10_000;
const HANG_UP_AFTER_MS = 20_000;

/**
 * Pings a client that has gone silent, and hangs up if it stays so. It isn't known whether VS Code takes an error reply
 * as a sign of life, so this doesn't.
 */
export function pingSilentClients(clock: Clock, network: Network, hostRequests: HostRequests): void {
  const timers = new Map<Connection, () => void>();
  function ping(connection: Connection): void {
    timers.set(
      connection,
      clock.setTimer(HANG_UP_AFTER_MS, () => connection.drop()),
    );
    hostRequests.send(connection, "ping", {}).catch(() => {});
  }
  network.onMessage.add((connection, decoded) => {
    if (!connection.open || connection.clientId === undefined) return;
    if ("message" in decoded && isObject(decoded.message) && "error" in decoded.message) return;
    timers.get(connection)?.();
    timers.set(
      connection,
      clock.setTimer(PING_AFTER_MS, () => ping(connection)),
    );
  });
  network.onEnded.add((connection) => {
    timers.get(connection)?.();
    timers.delete(connection);
  });
}
