import type { CreateResourceWatchParams, ResourceChange, ResourceWatchState } from "@ahp/abstractions";
import type { Core } from "../core.js";
import type { Connection } from "../wire/connection.js";
import { canonical, matchesGlob, relative } from "./paths.js";

function covers({ root, recursive, includes, excludes }: ResourceWatchState, path: string): boolean {
  const rest = relative(canonical(root), path);
  if (rest === undefined || (!recursive && rest.includes("/"))) return false;
  const matches = (glob: string) => matchesGlob(glob, decodeURIComponent(rest));
  return !excludes?.items.some(matches) && (!includes?.items.length || includes.items.some(matches));
}

/** Watches on the file system. Each lasts only while a connection wants it. */
export class Watches {
  readonly #core: Core;
  /** The connection that made each watch. */
  readonly #makers = new Map<string, Connection>();

  constructor(core: Core) {
    this.#core = core;
  }

  create(connection: Connection, { uri: root, recursive, includes, excludes }: CreateResourceWatchParams): string {
    const core = this.#core;
    core.files.stat(root);
    const uri = `ahp-resource-watch:${core.vscode ? "//r" : ""}/${core.nextId("watch")}`;
    core.channels.add("resourceWatch", uri, { root, recursive: recursive === true, includes, excludes });
    this.#makers.set(uri, connection);
    return uri;
  }

  report(change: ResourceChange): void {
    for (const uri of [...this.#makers.keys()]) {
      const watch = this.#core.channels.state("resourceWatch", uri);
      if (!watch || !covers(watch, change.uri)) continue;
      this.#core.apply(uri, { type: "resourceWatch/changed", changes: { items: [change] } });
    }
  }

  disconnected(connection: Connection): void {
    for (const [uri, maker] of [...this.#makers]) {
      if (maker === connection || connection.subscriptions.has(uri)) this.releaseIfUnwatched(uri);
    }
  }

  releaseIfUnwatched(uri: string): void {
    const { network, channels } = this.#core;
    if ([...network.connections].some(({ subscriptions }) => subscriptions.has(uri))) return;
    if (this.#makers.delete(uri)) channels.remove(uri);
  }
}
