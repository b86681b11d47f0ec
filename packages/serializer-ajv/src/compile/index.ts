export { type CompiledWire, compileWire, type JsonSchema, type WireSchemas } from "./compile-wire.js";
