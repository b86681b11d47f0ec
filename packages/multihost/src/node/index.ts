export { FileClientIdStore } from "./file-store.js";
