export { AjvSerializer } from "./ajv-serializer.js";
export type { AjvSerializerOptions } from "./options.js";
export type { Refusal } from "./refusal.js";
export type { Methods, Validator, ValidatorError, Wire } from "./wire.js";
