// Generated from types/ by `pnpm generate`. Do not edit.

/** The one root channel, which commands about the whole connection also name. */
export const ROOT_URI = "ahp-root://" as const;

/**
 * The one channel that lists automations.
 * @experimental
 */
export const AUTOMATIONS_URI = "ahp-automations://" as const;

/** The versions that a client offers, favourite first. 0.10.0 is VS Code 1.141's name for 1.0.0. */
export const PROTOCOL_VERSIONS = ["1.1.0", "1.0.0", "0.10.0", "0.9.0"] as const;

/** The bits of a status. `status & ActivityMask` is one of the first four; the others are flags. */
export const SessionStatus = {
  Idle: 1,
  Error: 2,
  InProgress: 8,
  InputNeeded: 24,
  IsRead: 32,
  IsArchived: 64,
  ActivityMask: 31,
} as const;

/** A set of bits, for sessions and chats alike. Test bits, and keep those that you don't know. */
export type SessionStatus = number;

/** The JSON-RPC error codes that the protocol names. A host may send others. */
export const ErrorCode = {
  ParseError: -32700,
  InvalidRequest: -32600,
  MethodNotFound: -32601,
  InvalidParams: -32602,
  InternalError: -32603,
  SessionNotFound: -32001,
  ProviderNotFound: -32002,
  SessionAlreadyExists: -32003,
  TurnInProgress: -32004,
  UnsupportedProtocolVersion: -32005,
  AuthRequired: -32007,
  NotFound: -32008,
  PermissionDenied: -32009,
  AlreadyExists: -32010,
  Conflict: -32011,
  TcpConnectionOpenFailed: -32012,
} as const;
