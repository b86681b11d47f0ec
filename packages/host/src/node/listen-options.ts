import type { IncomingMessage, Server } from "node:http";

/**
 * Who is let in is exactly one of `token`, `authenticate` and `anonymous`. Where to listen is one of: `port` and
 * `hostname`, `socketPath`, or `server`.
 */
export interface ListenOptions {
  /** A secret that clients send as `?tkn=` or as `Authorization: Bearer`. They are all the principal `local`. */
  readonly token?: string;
  /**
   * Gives the principal of an upgrade request, or `undefined` to refuse it with 401. If it throws, or takes longer than
   * `handshakeTimeoutMs`, the request gets 503. The error is dropped, since it may quote a credential.
   */
  readonly authenticate?: (request: IncomingMessage) => string | undefined | Promise<string | undefined>;
  /** Lets in anyone who can reach the address, as the principal `anonymous`. */
  readonly anonymous?: boolean;
  /** The origins whose pages may connect, such as `http://localhost:5173`. The default is none. */
  readonly allowedOrigins?: readonly string[];
  /** The default is a free port. */
  readonly port?: number;
  /** The default is `127.0.0.1`. On any other, tokens cross the network in the clear unless a proxy adds TLS. */
  readonly hostname?: string;
  /** A Unix socket, which is made for its owner alone, or a Windows pipe. */
  readonly socketPath?: string;
  /** The app's own HTTP or HTTPS server. The app starts and closes it. */
  readonly server?: Server;
  /** The one URL path to serve, such as `/ahp`. The default is every path. */
  readonly path?: string;
}
