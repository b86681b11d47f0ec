import { mkdir } from "node:fs/promises";
import type { HostCommandMap } from "@ahp/abstractions";
import type { RequestServer } from "../support/types.js";
import { type Address, namesBelow, parseAddress } from "./address.js";
import { followLink, type Place, walk } from "./confine.js";
import { denied, invalid, toRefusal } from "./errors.js";
import { contentOf, describe, encode, list } from "./reading.js";
import { copy, move, remove, write } from "./writing.js";

export interface Mount {
  readonly address: Address;
  /** With no link in it. */
  readonly root: string;
  readonly writable: boolean;
  readonly maxFileBytes: number;
}

type ResourceMethod = Extract<keyof HostCommandMap, `resource${string}`>;
type Access = "read" | "write";

/** Answers one connection's `resource*` requests from the folders that are mounted on it. */
export class FolderServer {
  readonly #connection: RequestServer;
  readonly #mounts = new Set<Mount>();
  readonly #removers: (() => void)[] = [];
  #lastRequest: Promise<unknown> = Promise.resolve();

  constructor(connection: RequestServer) {
    this.#connection = connection;
  }

  has(address: Address): boolean {
    return [...this.#mounts].some((mount) => namesBelow(mount.address, address)?.length === 0);
  }

  /** Returns a function that unmounts. */
  mount(mount: Mount): () => void {
    if (!this.#mounts.size) this.#listen();
    this.#mounts.add(mount);
    return () => {
      if (this.#mounts.delete(mount) && !this.#mounts.size) for (const undo of this.#removers.splice(0)) undo();
    };
  }

  #listen(): void {
    this.#answer("resourceRead", async ({ uri, encoding }) =>
      encode(await contentOf(await this.#target(uri, "read"), this.#find(uri).mount.maxFileBytes), encoding),
    );
    this.#answer("resourceList", async ({ uri }) => ({ entries: await list(await this.#target(uri, "read")) }));
    this.#answer("resourceResolve", async ({ uri, followSymlinks }) =>
      describe(await (followSymlinks === false ? this.#entry(uri, "read") : this.#target(uri, "read"))),
    );
    this.#perform("resourceRequest", ({ uri, write }) => this.#target(uri, write ? "write" : "read"));
    this.#perform("resourceWrite", async (params) =>
      write(await this.#target(params.uri, "write"), params, this.#find(params.uri).mount.maxFileBytes),
    );
    this.#perform("resourceMkdir", async ({ uri }) =>
      mkdir((await this.#target(uri, "write")).path, { recursive: true }),
    );
    this.#perform("resourceDelete", async ({ uri, recursive }) =>
      remove(await this.#entry(uri, "write"), recursive === true),
    );
    this.#perform("resourceCopy", async ({ source, destination, failIfExists }) =>
      copy(await this.#target(source, "read"), await this.#entry(destination, "write"), failIfExists),
    );
    this.#perform("resourceMove", async ({ source, destination, failIfExists }) =>
      move(await this.#entry(source, "write"), await this.#entry(destination, "write"), failIfExists),
    );
  }

  /** Requests run one at a time, so that none can change a path between another's check and its use. */
  #answer<M extends ResourceMethod>(
    method: M,
    handler: (params: HostCommandMap[M]["params"]) => Promise<HostCommandMap[M]["result"]>,
  ): void {
    const remover = this.#connection.onRequest(method, (params) => {
      if (typeof params !== "object" || !params) throw invalid(`${method} needs params.`);
      const answer = this.#lastRequest
        .then(() => handler(params))
        .catch((cause) => {
          throw toRefusal(cause, subjectOf(params));
        });
      this.#lastRequest = answer.then(ignore, ignore);
      return answer;
    });
    this.#removers.push(remover);
  }

  #perform<M extends Exclude<ResourceMethod, "resourceRead" | "resourceList" | "resourceResolve">>(
    method: M,
    handler: (params: HostCommandMap[M]["params"]) => Promise<unknown>,
  ): void {
    this.#answer(method, (params) => handler(params).then(() => ({})));
  }

  /** Where mounts nest, the innermost decides. */
  #find(uri: string): { mount: Mount; names: readonly string[] } {
    const address = parseAddress(uri);
    let found: { mount: Mount; names: readonly string[] } | undefined;
    for (const mount of this.#mounts) {
      const names = namesBelow(mount.address, address);
      if (names && (!found || names.length < found.names.length)) found = { mount, names };
    }
    if (!found) throw denied(`Not in a folder that this client serves: ${uri}`);
    return found;
  }

  #entry(uri: string, access: Access): Promise<Place> {
    const { mount, names } = this.#find(uri);
    if (access === "write" && !mount.writable) throw denied(`This client serves ${uri} read-only.`);
    return walk(mount.root, names, uri);
  }

  async #target(uri: string, access: Access): Promise<Place> {
    return followLink(await this.#entry(uri, access));
  }
}

const ignore = (): void => {};

const subjectOf = (params: HostCommandMap[ResourceMethod]["params"]): string =>
  "uri" in params ? params.uri : `${params.source} or ${params.destination}`;
