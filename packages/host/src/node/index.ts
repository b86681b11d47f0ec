export { folders } from "./folders.js";
export { type Listener, type ListenOptions, listen } from "./listen.js";
