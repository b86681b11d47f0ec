import type {
  ResourceListParams,
  ResourceListResult,
  ResourceReadParams,
  ResourceReadResult,
  ResourceResolveParams,
  ResourceResolveResult,
} from "@ahp/abstractions";

/**
 * The files that clients may read, and the directories in which sessions may work. `folders` in `@ahp/host/node` makes
 * one. A method refuses by throwing an `AhpError`, whose problem's `rpc.code` is sent to the client.
 */
export interface Workspace {
  /** The URI of the directory for a session that names none. */
  readonly defaultDirectory: string;
  read(params: ResourceReadParams): Promise<ResourceReadResult>;
  list(params: ResourceListParams): Promise<ResourceListResult>;
  /** Also decides on working directories: one is allowed if this says that it is a directory. */
  resolve(params: ResourceResolveParams): Promise<ResourceResolveResult>;
  /**
   * The one URI for a place that can be named in several ways, whether or not anything is there. This is what
   * `authorize` and agents are given. Without it they get the URI as the client wrote it.
   */
  canonicalUri?(uri: string): Promise<string>;
}
