export { acpAgent } from "./acp-agent.js";
export { type KnownAgent, knownAgents } from "./known-agents.js";
export type { AcpAgentOptions } from "./options.js";
