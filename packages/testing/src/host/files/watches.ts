import type { CreateResourceWatchParams, ResourceChange, ResourceWatchState } from "@ahp/abstractions";
import type { Environment } from "../environment.js";
import type { Channels } from "../state/channels.js";
import type { Connection } from "../wire/connection.js";
import type { Network } from "../wire/network.js";
import type { FileSystem } from "./file-system.js";
import { canonical, matchesGlob, relative } from "./paths.js";

function covers({ root, recursive, includes, excludes }: ResourceWatchState, path: string): boolean {
  const rest = relative(canonical(root), path);
  if (rest === undefined || (!recursive && rest.includes("/"))) return false;
  const matches = (glob: string) => matchesGlob(glob, decodeURIComponent(rest));
  return !excludes?.items.some(matches) && (!includes?.items.length || includes.items.some(matches));
}

interface Needs {
  readonly env: Environment;
  readonly network: Network;
  readonly channels: Channels;
  readonly files: FileSystem;
}

/** Watches on the file system. Each lasts only while a connection wants it. */
export class Watches {
  readonly #env: Environment;
  readonly #network: Network;
  readonly #channels: Channels;
  readonly #files: FileSystem;
  /** The connection that made each watch. */
  readonly #makers = new Map<string, Connection>();

  constructor({ env, network, channels, files }: Needs) {
    this.#env = env;
    this.#network = network;
    this.#channels = channels;
    this.#files = files;
    files.onChanged.add((change) => this.#report(change));
    network.onEnded.add((connection) => this.#disconnected(connection));
  }

  create(connection: Connection, { uri: root, recursive, includes, excludes }: CreateResourceWatchParams): string {
    this.#files.stat(root);
    const uri = `ahp-resource-watch:${this.#env.vscode ? "//r" : ""}/${this.#env.nextId("watch")}`;
    this.#channels.add("resourceWatch", uri, { root, recursive: recursive === true, includes, excludes });
    this.#makers.set(uri, connection);
    return uri;
  }

  #report(change: ResourceChange): void {
    for (const uri of [...this.#makers.keys()]) {
      const watch = this.#channels.state("resourceWatch", uri);
      if (!watch || !covers(watch, change.uri)) continue;
      this.#channels.apply(uri, { type: "resourceWatch/changed", changes: { items: [change] } });
    }
  }

  #disconnected(connection: Connection): void {
    for (const [uri, maker] of [...this.#makers]) {
      if (maker === connection || connection.subscriptions.has(uri)) this.releaseIfUnwatched(uri);
    }
  }

  releaseIfUnwatched(uri: string): void {
    if ([...this.#network.connections].some(({ subscriptions }) => subscriptions.has(uri))) return;
    if (this.#makers.delete(uri)) this.#channels.remove(uri);
  }
}
