export { folders } from "./folders.js";
export { type Listener, listen } from "./listen.js";
export type { ListenOptions } from "./listen-options.js";
