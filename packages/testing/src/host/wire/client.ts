/** A client as its handshake described it. */
export interface Client {
  readonly clientId: string;
  /** The protocol version agreed with it. */
  readonly version: string;
}
