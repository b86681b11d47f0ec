import type { URI } from "../common/basics.js";
import type { BaseParams } from "../common/params.js";

/**
 * `channel` is a new `ahp-tcp:/<id>`, to subscribe to with a window. It ends with the client's connection, so never
 * name it in `initialize` or `reconnect`.
 * @since 1.1.0
 * @experimental
 */
export interface CreateTcpConnectionParams extends BaseParams {
  host: string;
  port: number;
}

/**
 * @since 1.1.0
 * @experimental
 */
export interface TcpDataParams {
  channel: URI;
  /** Base64. */
  data: string;
}

/**
 * The sender has no more to write.
 * @since 1.1.0
 * @experimental
 */
export interface TcpEofParams {
  channel: URI;
}

/**
 * Aborts the connection.
 * @since 1.1.0
 * @experimental
 */
export interface TcpResetParams {
  channel: URI;
}
