export { type ChangesetVariables, expandChangesetUri } from "./changeset-uri.js";
export { type ReadOptions, readBytes, readText, type WriteOptions, writeBytes, writeText } from "./files.js";
export { type PathHints, pathOfUri, uriOfPath } from "./paths.js";
export { type WatchEvent, type WatchOptions, watchResource } from "./watch.js";
