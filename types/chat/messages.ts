import type { ContentRef, TextRange, TextSelection, URI, WithMeta } from "../common/basics.js";
import type { ModelSelection } from "../root/state.js";
import type { AgentSelection } from "../session/customizations.js";

/** @open */
export type MessageKind = "user" | "agent" | "tool" | "systemNotification" | "automation";

export interface MessageOrigin {
  kind: MessageKind;
}

/** What starts or steers a turn. */
export interface Message extends WithMeta {
  text: string;
  origin: MessageOrigin;
  attachments?: MessageAttachment[];
  model?: ModelSelection;
  agent?: AgentSelection;
}

/** @open */
export type MessageAttachment =
  | SimpleMessageAttachment
  | MessageEmbeddedResourceAttachment
  | MessageResourceAttachment
  | MessageAnnotationsAttachment
  | MessageChatAttachment;

export interface MessageAttachmentBase extends WithMeta {
  label: string;
  /** The part of the message's text that mentions it. */
  range?: TextRange;
  /** A hint for choosing an icon. */
  displayKind?: string;
}

export interface SimpleMessageAttachment extends MessageAttachmentBase {
  type: "simple";
  /** The text that the model is given for it. */
  modelRepresentation?: string;
}

export interface MessageEmbeddedResourceAttachment extends MessageAttachmentBase {
  type: "embeddedResource";
  /** Base64. */
  data: string;
  contentType: string;
  selection?: TextSelection;
}

export interface MessageResourceAttachment extends MessageAttachmentBase, ContentRef {
  type: "resource";
  selection?: TextSelection;
}

/** @experimental */
export interface MessageAnnotationsAttachment extends MessageAttachmentBase {
  type: "annotations";
  resource: URI;
  annotationIds?: string[];
}

/** Another chat's transcript. */
export interface MessageChatAttachment extends MessageAttachmentBase {
  type: "chat";
  resource: URI;
  /** The id of the last turn to include, which must have finished. */
  endTurn?: string;
}
