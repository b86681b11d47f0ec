export { MODEL_ID } from "./mock-model.js";
export { COMMIT_MESSAGE, COUNTING, GREETING } from "./model-script.js";
export { type Relay, startRelay } from "./relay.js";
export { startVsCodeHost, type VsCodeHost } from "./vscode-host.js";
