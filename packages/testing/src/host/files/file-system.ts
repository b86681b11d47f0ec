import {
  type Clock,
  type DirectoryEntry,
  ErrorCode,
  type ResourceChange,
  type ResourceResolveResult,
} from "@ahp/abstractions";
import { Hook } from "../hook.js";
import { invalidParams, RpcError } from "../wire/rpc-error.js";
import { canonical, isRoot, parentOf, relative } from "./paths.js";

export const WORKSPACE_URI = "file:///workspace";

interface Node {
  /** A directory has none. */
  readonly bytes?: Uint8Array;
  readonly version: number;
  readonly createdMs: number;
  readonly modifiedMs: number;
}

const ROOT: Node = { version: 0, createdMs: 0, modifiedMs: 0 };
const typeOf = ({ bytes }: Node) => (bytes ? "file" : "directory");

/** Files and directories in memory, under URIs of any scheme. Fails with the protocol's error codes. */
export class FileSystem {
  readonly onChanged = new Hook<[ResourceChange]>();
  readonly #nodes = new Map<string, Node>([[WORKSPACE_URI, ROOT]]);
  readonly #clock: Clock;
  #version = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  exists(uri: string): boolean {
    return this.#find(canonical(uri)) !== undefined;
  }

  stat(uri: string): ResourceResolveResult {
    const node = this.#require(canonical(uri));
    return {
      uri,
      type: typeOf(node),
      size: node.bytes?.length,
      ctime: new Date(node.createdMs).toISOString(),
      mtime: new Date(node.modifiedMs).toISOString(),
      etag: `v${node.version}`,
    };
  }

  read(uri: string): Uint8Array {
    const { bytes } = this.#require(canonical(uri));
    if (!bytes) throw invalidParams(`${uri} is a directory.`);
    return bytes;
  }

  list(uri: string): DirectoryEntry[] {
    const directory = this.#requireDirectory(canonical(uri));
    return this.#within(directory)
      .filter(({ rest }) => rest !== "" && !rest.includes("/"))
      .map(({ rest, node }): DirectoryEntry => ({ name: decodeURIComponent(rest), type: typeOf(node) }))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  write(uri: string, bytes: Uint8Array): void {
    const path = canonical(uri);
    const old = this.#find(path);
    if (old && !old.bytes) throw invalidParams(`${uri} is a directory.`);
    this.#requireDirectory(parentOf(path));
    this.#put(path, bytes);
  }

  /** Makes a file hold `bytes`, with any directories that it needs, or without `bytes` makes it not exist. */
  set(uri: string, bytes: Uint8Array | undefined): void {
    if (bytes) {
      this.makeDirectory(parentOf(canonical(uri)));
      this.write(uri, bytes);
    } else if (this.exists(uri)) this.delete(uri, false);
  }

  makeDirectory(uri: string): void {
    const path = canonical(uri);
    const old = this.#find(path);
    if (old?.bytes) throw new RpcError(ErrorCode.AlreadyExists, `${uri} is a file.`);
    if (old) return;
    this.makeDirectory(parentOf(path));
    this.#put(path, undefined);
  }

  delete(uri: string, recursive: boolean): void {
    const path = canonical(uri);
    this.#require(path);
    const doomed = this.#within(path).reverse();
    if (!recursive && doomed.some(({ rest }) => rest !== "")) throw invalidParams(`${uri} is not empty.`);
    for (const entry of doomed) {
      this.#nodes.delete(entry.path);
      this.onChanged.run({ uri: entry.path, type: "deleted" });
    }
  }

  copy(source: string, destination: string, failIfExists: boolean): void {
    const from = canonical(source);
    const to = canonical(destination);
    this.#require(from);
    this.#requireDirectory(parentOf(to));
    if (failIfExists && this.#find(to)) throw new RpcError(ErrorCode.AlreadyExists, `${destination} already exists.`);
    if (isRoot(from) || isRoot(to) || relative(from, to) !== undefined || relative(to, from) !== undefined) {
      throw invalidParams("The source and the destination overlap, or one of them is a root.");
    }
    if (this.#find(to)) this.delete(to, true);
    for (const { rest, node } of this.#within(from)) this.#put(rest === "" ? to : `${to}/${rest}`, node.bytes);
  }

  #find(path: string): Node | undefined {
    return isRoot(path) ? ROOT : this.#nodes.get(path);
  }

  #require(path: string): Node {
    const node = this.#find(path);
    if (!node) throw new RpcError(ErrorCode.NotFound, `${path} doesn't exist.`);
    return node;
  }

  #requireDirectory(path: string): string {
    if (this.#require(path).bytes) throw new RpcError(ErrorCode.NotFound, `${path} is not a directory.`);
    return path;
  }

  /** The node at `top` and all below it, parents first. */
  #within(top: string): { path: string; rest: string; node: Node }[] {
    return [...this.#nodes].flatMap(([path, node]) => {
      const rest = relative(top, path);
      return rest === undefined ? [] : [{ path, rest, node }];
    });
  }

  #put(path: string, bytes: Uint8Array | undefined): void {
    const old = this.#nodes.get(path);
    const modifiedMs = this.#clock.now();
    this.#nodes.set(path, { bytes, version: ++this.#version, createdMs: old?.createdMs ?? modifiedMs, modifiedMs });
    this.onChanged.run({ uri: path, type: old ? "updated" : "added" });
  }
}
