import type { ProtectedResourceMetadata } from "./auth.js";
import type { WithMeta } from "./basics.js";
import type { ResourceRequestParams } from "./resources.js";

/** Every error that the protocol names. A receiver accepts other codes too. -32006 is reserved. */
export interface ErrorMap {
  ParseError: { code: -32700 };
  InvalidRequest: { code: -32600 };
  MethodNotFound: { code: -32601 };
  InvalidParams: { code: -32602 };
  InternalError: { code: -32603 };
  SessionNotFound: { code: -32001 };
  ProviderNotFound: { code: -32002 };
  SessionAlreadyExists: { code: -32003 };
  TurnInProgress: { code: -32004 };
  UnsupportedProtocolVersion: { code: -32005; data?: UnsupportedProtocolVersionErrorData };
  AuthRequired: { code: -32007; data?: AuthRequiredErrorData };
  NotFound: { code: -32008 };
  PermissionDenied: { code: -32009; data?: PermissionDeniedErrorData };
  AlreadyExists: { code: -32010 };
  Conflict: { code: -32011 };
  TcpConnectionOpenFailed: { code: -32012 };
}

// VS Code adds `_meta` to this one.
export interface UnsupportedProtocolVersionErrorData extends WithMeta {
  /** Versions, or ranges such as `^0.9.0`. */
  supportedVersions: string[];
}

export interface AuthRequiredErrorData {
  resources: ProtectedResourceMetadata[];
}

export interface PermissionDeniedErrorData {
  /** Pass this to `resourceRequest` to ask for the access that was missing. */
  request?: ResourceRequestParams;
}
