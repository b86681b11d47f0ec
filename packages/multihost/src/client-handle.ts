import { type ChannelKind, fail, ok, type Result } from "@ahp/abstractions";
import type { CallOptions, Channel, HostConnection } from "@ahp/client";
import { handleExpired, notConnected } from "./problems.js";
import type { HostClientHandle } from "./types.js";

/** A host answers a dispatch only on a channel that is held, so this holds it until the dispatch settles. */
export async function dispatchOnce<K extends ChannelKind>(
  connection: HostConnection,
  { kind, uri }: { kind: K; uri: string },
  action: Parameters<Channel<K>["dispatch"]>[0],
  options?: CallOptions,
): Promise<Result<void>> {
  const channel = connection.channel(kind, uri);
  try {
    return await channel.dispatch(action, options);
  } finally {
    channel.release();
  }
}

export function handleOnCurrent(hostId: string, connection: HostConnection): Result<HostClientHandle> {
  const state = connection.state.getSnapshot();
  if (state.status !== "connected") return fail(notConnected(hostId, state.status));
  const { generation } = state;
  const check = (): Result<void> => {
    const now = connection.state.getSnapshot();
    return now.status === "connected" && now.generation === generation ? ok() : fail(handleExpired(hostId));
  };
  const whileCurrent = async <T>(call: () => Promise<Result<T>>): Promise<Result<T>> => {
    const checked = check();
    return checked.ok ? call() : checked;
  };
  return ok({
    hostId,
    generation,
    check,
    request: (method, params, options) =>
      whileCurrent(() => connection.request(method, params, { ...options, generation })),
    notify: (method, params, options) =>
      whileCurrent(() => connection.notify(method, params, { ...options, generation })),
    dispatch: (kind, uri, action, options) =>
      whileCurrent(() => dispatchOnce(connection, { kind, uri }, action, { ...options, generation })),
  });
}
