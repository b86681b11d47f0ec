export { type ServedFolder, type ServeFolderOptions, serveFolder } from "./serve-folder.js";
