export type { StoreRule } from "./rules.js";
export {
  type CreateFixture,
  type StoreCheck,
  type StoreConformanceOptions,
  type StoreFixture,
  storeConformance,
} from "./suite.js";
