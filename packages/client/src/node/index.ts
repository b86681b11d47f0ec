export { type AttachFileOptions, attachFile } from "./attach-file.js";
export { pluginFolder } from "./plugin-folder.js";
export { type ServedFolder, type ServeFolderOptions, serveFolder } from "./serve-folder.js";
