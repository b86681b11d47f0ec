export type { TransportRule } from "./rules.js";
export {
  type OpenFixture,
  type TransportCheck,
  type TransportConformanceOptions,
  transportConformance,
} from "./suite.js";
export type { TransportFixture } from "./trial.js";
