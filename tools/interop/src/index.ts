export { MODEL_ID } from "./mock-model.js";
export { COUNTING, GREETING } from "./model-script.js";
export { type Relay, startRelay } from "./relay.js";
export { startVsCodeHost, type VsCodeHost } from "./vscode-host.js";
