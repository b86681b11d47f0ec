export { type ChangesetVariables, expandChangesetUri } from "./changeset-uri.js";
export { readBytes, readText, type WriteOptions, writeBytes, writeText } from "./files.js";
export { type WatchEvent, type WatchOptions, watchResource } from "./watch.js";
