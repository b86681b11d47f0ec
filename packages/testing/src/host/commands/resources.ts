import { ErrorCode, type ResourceWriteParams } from "@ahp/abstractions";
import type { Environment } from "../environment.js";
import { fromBase64, isUtf8, toBase64 } from "../files/encoding.js";
import type { FileSystem } from "../files/file-system.js";
import type { Watches } from "../files/watches.js";
import { isCount, isString, listOf, oneOf, optional, shaped } from "../shape.js";
import { RpcError } from "../wire/rpc-error.js";
import type { Commands } from "./command.js";

interface Needs {
  readonly env: Environment;
  readonly files: FileSystem;
  readonly watches: Watches;
}

function write(files: FileSystem, params: ResourceWriteParams): void {
  const { uri, data, encoding, createOnly, ifMatch, mode = "truncate", position = 0 } = params;
  const added = encoding === "base64" ? fromBase64(data) : new TextEncoder().encode(data);
  const exists = files.exists(uri);
  if (createOnly && exists) throw new RpcError(ErrorCode.AlreadyExists, `${uri} already exists.`);
  if (ifMatch !== undefined && (!exists || files.stat(uri).etag !== ifMatch)) {
    throw new RpcError(ErrorCode.Conflict, `${uri} has changed since the etag was read.`);
  }
  const old = exists ? files.read(uri) : new Uint8Array();
  const at = mode === "append" ? Math.max(0, old.length - position) : Math.min(position, old.length);
  const tail = old.subarray(mode === "truncate" ? old.length : at);
  const bytes = new Uint8Array(at + added.length + tail.length);
  bytes.set(old.subarray(0, at));
  bytes.set(added, at);
  bytes.set(tail, at + added.length);
  files.write(uri, bytes);
}

export function resourceCommands({ env, files, watches }: Needs): Commands {
  const isEncoding = oneOf("utf-8", "base64");
  const isGlobs = optional(shaped({ items: listOf(isString) }));
  const target = { uri: isString };
  const transfer = { source: isString, destination: isString };
  return {
    resourceRead: {
      shape: { ...target, encoding: optional(isEncoding), position: optional(isCount), length: optional(isCount) },
      run({ uri, encoding, position, length }) {
        const whole = files.read(uri);
        const isRanged = env.modern && (position !== undefined || length !== undefined);
        const bytes = isRanged ? whole.subarray(position).subarray(0, length) : whole;
        const size = isRanged ? whole.length : undefined;
        // A range that cuts a character can't be given as text.
        const asBase64 = encoding === "base64" || ((isRanged || !env.vscode) && !isUtf8(bytes));
        if (asBase64) return { data: toBase64(bytes), encoding: "base64", size };
        return { data: new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes), encoding: "utf-8", size };
      },
    },
    resourceWrite: {
      shape: {
        ...target,
        data: isString,
        encoding: isEncoding,
        mode: optional(oneOf("truncate", "append", "insert")),
        position: optional(isCount),
      },
      run(params) {
        write(files, params);
        return {};
      },
    },
    resourceList: { shape: target, run: ({ uri }) => ({ entries: files.list(uri) }) },
    resourceResolve: { shape: target, run: ({ uri }) => files.stat(uri) },
    resourceMkdir: {
      shape: target,
      run({ uri }) {
        files.makeDirectory(uri);
        return {};
      },
    },
    resourceDelete: {
      shape: target,
      run({ uri, recursive }) {
        files.delete(uri, recursive === true);
        return {};
      },
    },
    resourceCopy: {
      shape: transfer,
      run({ source, destination, failIfExists }) {
        files.copy(source, destination, failIfExists === true);
        return {};
      },
    },
    resourceMove: {
      shape: transfer,
      run({ source, destination, failIfExists }) {
        files.copy(source, destination, failIfExists === true);
        files.delete(source, true);
        return {};
      },
    },
    // Every client may read and write every file, so there is nothing left to grant.
    resourceRequest: { shape: target, run: () => ({}) },
    createResourceWatch: {
      shape: { ...target, includes: isGlobs, excludes: isGlobs },
      run: (params, connection) => ({ channel: watches.create(connection, params) }),
    },
  };
}
