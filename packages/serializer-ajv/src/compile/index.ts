export { type CompiledWire, compileWire, type WireSchemas } from "./compile-wire.js";
