export { createAutomation, openAutomation } from "./automation.js";
export { listAutomations } from "./catalogue.js";
export { openAutomationRun } from "./run.js";
export type * from "./types.js";
