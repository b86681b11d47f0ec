// How the client and the host keep a peer's `resource*` requests inside a folder. It needs Node, and is no public API.
export { type Address, namesBelow, parseAddress } from "./address.js";
export { childOf, contains, followLink, type Place, statsOf, walk } from "./confine.js";
export { alreadyExists, codeOf, denied, invalid, notFound, stale, tooLarge, toRefusal } from "./errors.js";
export { byteCount, contentOf, describe, etagOf, existing, list, read, regularFile } from "./reading.js";
