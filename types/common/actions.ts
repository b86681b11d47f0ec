import type { URI } from "./basics.js";

// The generator fills in both unions. An action is any type whose `type` is "<channel kind>/<name>".

/** Any action, of any channel. */
export interface StateAction {
  type: string;
}

/** Any action that a client may dispatch. */
export interface ClientAction {
  type: string;
}

/** The dispatch that an action answers. */
export interface ActionOrigin {
  clientId: string;
  clientSeq: number;
}

export interface ActionEnvelope {
  channel: URI;
  action: StateAction;
  /** Rises across the whole host, so gaps within a channel are normal. */
  serverSeq: number;
  /** Absent when the host itself acted. */
  origin?: ActionOrigin;
  /** Present when the host refused the action, which must then not be applied. */
  rejectionReason?: string;
}

export interface DispatchActionParams {
  channel: URI;
  clientSeq: number;
  action: ClientAction;
}
