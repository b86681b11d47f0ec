export { type ServedHost, type ServeOptions, serveWebSocket } from "./serve-web-socket.js";
