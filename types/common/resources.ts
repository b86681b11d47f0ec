import type { URI } from "./basics.js";
import type { RootParams } from "./params.js";

export type ContentEncoding = "base64" | "utf-8";

/** What a write does at `position`: cut the file there, count back from its end, or splice in. */
export type ResourceWriteMode = "truncate" | "append" | "insert";

/** @open */
export type ResourceType = "file" | "directory" | "symlink";

export interface ResourceParamsBase extends RootParams {
  uri: URI;
}

export interface ResourceTransferBase extends RootParams {
  source: URI;
  destination: URI;
  /** Without this, the destination is overwritten. */
  failIfExists?: boolean;
}

export interface ResourceReadParams extends ResourceParamsBase {
  /** Only a wish: decode by the encoding of the result. */
  encoding?: ContentEncoding;
  /**
   * The first byte to read. The receiver may ignore the range: see `size` in the result.
   * @asType integer
   * @minimum 0
   * @since 1.1.0
   */
  position?: number;
  /**
   * The most bytes to read.
   * @asType integer
   * @minimum 0
   * @since 1.1.0
   */
  length?: number;
}

export interface ResourceReadResult {
  data: string;
  encoding: ContentEncoding;
  contentType?: string;
  /**
   * The whole resource's size in bytes, if `data` is the range that was asked for. Without it, `data` is everything.
   * @asType integer
   * @since 1.1.0
   */
  size?: number;
}

export interface ResourceWriteParams extends ResourceParamsBase {
  data: string;
  encoding: ContentEncoding;
  contentType?: string;
  createOnly?: boolean;
  /** Absent means `truncate`. */
  mode?: ResourceWriteMode;
  /** In bytes. */
  position?: number;
  /** Write only if the `etag` from `resourceResolve` still holds. */
  ifMatch?: string;
}

export type ResourceWriteResult = Record<string, unknown>;

export interface ResourceListParams extends ResourceParamsBase {}

export interface ResourceListResult {
  entries: DirectoryEntry[];
}

export interface DirectoryEntry {
  name: string;
  type: "file" | "directory";
}

export interface ResourceCopyParams extends ResourceTransferBase {}

export type ResourceCopyResult = Record<string, unknown>;

export interface ResourceMoveParams extends ResourceTransferBase {}

export type ResourceMoveResult = Record<string, unknown>;

export interface ResourceDeleteParams extends ResourceParamsBase {
  /** Needed for a directory that isn't empty. */
  recursive?: boolean;
}

export type ResourceDeleteResult = Record<string, unknown>;

/** Asks the other side for access to a resource. */
export interface ResourceRequestParams extends ResourceParamsBase {
  read?: boolean;
  write?: boolean;
}

export type ResourceRequestResult = Record<string, unknown>;

export interface ResourceResolveParams extends ResourceParamsBase {
  followSymlinks?: boolean;
}

export interface ResourceResolveResult {
  uri: URI;
  type: ResourceType;
  size?: number;
  /** When it was last modified, in ISO 8601. */
  mtime?: string;
  /** When it was created, in ISO 8601. */
  ctime?: string;
  contentType?: string;
  etag?: string;
}

/** Makes missing parents too, and accepts a directory that exists. */
export interface ResourceMkdirParams extends ResourceParamsBase {}

export type ResourceMkdirResult = Record<string, unknown>;
