export { AjvSerializer } from "./ajv-serializer.js";
export type { AjvSerializerOptions } from "./options.js";
export type { Wire } from "./wire.js";
