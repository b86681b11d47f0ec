/** Opaque text that names a channel or a resource. Never normalise it: hosts compare it as it is. */
export type URI = string;

export type JsonPrimitive = string | number | boolean | null;

export type StringOrMarkdown = string | { markdown: string };

export interface WithMeta {
  /** Vendor data. Keep the keys that you don't know. */
  _meta?: Record<string, unknown>;
}

export interface Icon {
  src: URI;
  contentType?: string;
  /** Each like `48x48`, or `any` for a scalable image. */
  sizes?: string[];
  theme?: "light" | "dark";
}

/** Both numbers count from zero. */
export interface TextPosition {
  line: number;
  character: number;
}

export interface TextRange {
  start: TextPosition;
  end: TextPosition;
}

export interface TextSelection {
  range: TextRange;
}

/** Content that is kept out of state. Fetch it with `resourceRead`. */
export interface ContentRef {
  uri: URI;
  /** Roughly how many bytes to expect. */
  sizeHint?: number;
  contentType?: string;
  /** Differs whenever the content does, so it can key a cache. */
  nonce?: string;
}

export interface UsageInfo extends WithMeta {
  inputTokens?: number;
  outputTokens?: number;
  model?: string;
  cacheReadTokens?: number;
}

export interface ErrorInfo extends WithMeta {
  errorType: string;
  message: string;
  stack?: string;
}
