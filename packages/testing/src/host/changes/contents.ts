import type { ContentRef, FileEdit } from "@ahp/abstractions";
import type { Environment } from "../environment.js";
import { bytesOf } from "../files/encoding.js";
import type { FileSystem } from "../files/file-system.js";
import { type Change, countLines } from "./change.js";

interface Needs {
  readonly env: Environment;
  readonly files: FileSystem;
}

const VSCODE_SCHEMES = { pending: "pending-edit-content", result: "session-db", changeset: "git-blob" };

type Use = keyof typeof VSCODE_SCHEMES;

/** Publishes content under URIs that `resourceRead` can fetch. */
export class Contents {
  readonly #env: Environment;
  readonly #files: FileSystem;
  readonly #ids = new WeakMap<Uint8Array, string>();

  constructor({ env, files }: Needs) {
    this.#env = env;
    this.#files = files;
  }

  /** The change that writing `content` would make now. */
  changeOf({ uri, content }: { uri: string; content: string | Uint8Array | null }): Change {
    const before = this.#files.exists(uri) ? this.#files.read(uri) : undefined;
    if (content === null) return { uri, before, after: undefined };
    return { uri, before, after: bytesOf(content) };
  }

  /** The same for as long as a file keeps these bytes. */
  idOf(bytes: Uint8Array): string {
    const id = this.#ids.get(bytes) ?? this.#env.nextId("content");
    this.#ids.set(bytes, id);
    return id;
  }

  publish(bytes: Uint8Array, use: Use): ContentRef {
    const uri = `${this.#env.vscode ? VSCODE_SCHEMES[use] : "ahp-content"}:/${this.idOf(bytes)}`;
    if (!this.#files.exists(uri)) this.#files.write(uri, bytes);
    return this.#env.vscode ? { uri } : { uri, sizeHint: bytes.length };
  }

  describe(change: Change, use: Use): FileEdit {
    const side = (bytes: Uint8Array | undefined) => bytes && { uri: change.uri, content: this.publish(bytes, use) };
    return { before: side(change.before), after: side(change.after), diff: countLines(change) };
  }
}
