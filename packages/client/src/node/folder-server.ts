import { mkdir } from "node:fs/promises";
import type { HostCommandMap } from "@ahp/abstractions";
import {
  type Address,
  describe,
  invalid,
  list,
  namesBelow,
  read,
  tooLarge,
  toRefusal,
} from "@ahp/abstractions/internal/folders";
import { isObject, sizeOf } from "../support/plain-data.js";
import { messageOf } from "../support/problems.js";
import type { RequestServer } from "../support/types.js";
import { entryAt, entryToReplace, type Mount, mountOf, placeToRead, placeToWrite } from "./mounts.js";
import { copy, move, remove, type WriteRules, write } from "./writing.js";

const MAX_WAITING_REQUESTS = 10_000;
const MAX_WAITING_BYTES = 134_217_728;

type ResourceMethod = Extract<keyof HostCommandMap, `resource${string}`>;
type Params<M extends ResourceMethod> = HostCommandMap[M]["params"];
type Answer<M extends ResourceMethod> = HostCommandMap[M]["result"];

/** Answers one connection's `resource*` requests from the folders that are mounted on it. */
export class FolderServer {
  readonly #mounts = new Set<Mount>();
  readonly #removers: (() => void)[] = [];
  #lastRequest: Promise<unknown> = Promise.resolve();
  #waitingRequests = 0;
  #waitingBytes = 0;

  has(address: Address): boolean {
    return [...this.#mounts].some((mount) => namesBelow(mount.address, address)?.length === 0);
  }

  /** Returns a function that unmounts. */
  mount(connection: RequestServer, mount: Mount): () => void {
    if (!this.#mounts.size) this.#listen(connection);
    this.#mounts.add(mount);
    return () => {
      if (this.#mounts.delete(mount) && !this.#mounts.size) for (const undo of this.#removers.splice(0)) undo();
    };
  }

  #listen(connection: RequestServer): void {
    const mounts = this.#mounts;
    const answer = <M extends ResourceMethod>(method: M, handler: (params: Params<M>) => Promise<Answer<M>>): void => {
      this.#removers.push(connection.onRequest(method, (params) => this.#inTurn(method, params, handler)));
    };
    const perform = <M extends Exclude<ResourceMethod, "resourceRead" | "resourceList" | "resourceResolve">>(
      method: M,
      handler: (params: Params<M>) => Promise<unknown>,
    ): void => answer(method, (params) => handler(params).then(() => ({})));
    const rulesFor = (uri: string): WriteRules => ({
      maxFileBytes: mountOf(mounts, uri).mount.maxFileBytes,
      sparesHardLinks: [...mounts].some(({ writable }) => !writable),
    });

    answer("resourceRead", async (params) =>
      read(await placeToRead(mounts, params.uri), params, mountOf(mounts, params.uri).mount.maxFileBytes),
    );
    answer("resourceList", async ({ uri }) => ({ entries: await list(await placeToRead(mounts, uri)) }));
    answer("resourceResolve", async ({ uri, followSymlinks }) =>
      describe(await (followSymlinks === false ? entryAt : placeToRead)(mounts, uri)),
    );
    perform("resourceRequest", ({ uri, write }) => (write ? placeToWrite : placeToRead)(mounts, uri));
    perform("resourceWrite", async (params) =>
      write(await placeToWrite(mounts, params.uri), params, rulesFor(params.uri)),
    );
    perform("resourceMkdir", async ({ uri }) => mkdir((await placeToWrite(mounts, uri)).path, { recursive: true }));
    perform("resourceDelete", async ({ uri, recursive }) =>
      remove(await entryToReplace(mounts, uri), recursive === true),
    );
    perform("resourceCopy", async ({ source, destination, failIfExists }) =>
      copy(
        await placeToRead(mounts, source),
        await entryToReplace(mounts, destination),
        rulesFor(destination),
        failIfExists,
      ),
    );
    perform("resourceMove", async ({ source, destination, failIfExists }) =>
      move(await entryToReplace(mounts, source), await entryToReplace(mounts, destination), failIfExists),
    );
  }

  /** Requests run one at a time, so that none can change a path between another's check and its use. */
  #inTurn<P, A>(method: ResourceMethod, params: P, handler: (params: P) => Promise<A>): Promise<A> {
    if (!isObject(params)) throw invalid(`${method} needs params.`);
    const bytes = sizeOf(params);
    const isFull = this.#waitingRequests >= MAX_WAITING_REQUESTS || this.#waitingBytes + bytes > MAX_WAITING_BYTES;
    if (this.#waitingRequests && isFull) {
      throw tooLarge("Too many requests are waiting for this client's files.", "Wait for the answers to earlier ones.");
    }
    this.#waitingRequests++;
    this.#waitingBytes += bytes;
    const answer = this.#lastRequest
      .then(() => handler(params))
      .catch((cause) => {
        throw toRefusal(cause, subjectOf(params));
      });
    const leave = (): void => {
      this.#waitingRequests--;
      this.#waitingBytes -= bytes;
    };
    this.#lastRequest = answer.then(leave, leave);
    return answer;
  }
}

const subjectOf = ({ uri, source, destination }: Record<string, unknown>): string =>
  uri === undefined ? `${messageOf(source)} or ${messageOf(destination)}` : messageOf(uri);
