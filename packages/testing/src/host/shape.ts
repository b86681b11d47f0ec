export type Check = (value: unknown) => boolean;
export type Shape = Readonly<Record<string, Check>>;

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
export const isString = (value: unknown): value is string => typeof value === "string";
export const isName: Check = (value) => isString(value) && value !== "";
export const isBoolean: Check = (value) => typeof value === "boolean";
export const isNumber: Check = (value) => typeof value === "number";
export const isCount: Check = (value) => typeof value === "number" && Number.isInteger(value) && value >= 0;
export const isTime: Check = (value) => isString(value) && !Number.isNaN(Date.parse(value));

export function optional(check: Check): Check {
  return (value) => value === undefined || check(value);
}

export function listOf(check: Check): Check {
  return (value) => Array.isArray(value) && value.every(check);
}

export function oneOf(...choices: readonly unknown[]): Check {
  return (value) => choices.includes(value);
}

export function shaped(shape: Shape): Check {
  return (value) => faultIn(value, shape) === undefined;
}

/** Names the first field that doesn't fit. Other fields are allowed. */
export function faultIn(value: unknown, shape: Shape): string | undefined {
  if (!isObject(value)) return "Expected an object.";
  const field = Object.keys(shape).find((name) => !shape[name]?.(value[name]));
  return field && `The field "${field}" is missing or invalid.`;
}

export const isMessage: Check = (value) => shaped({ text: isString, origin: shaped({ kind: isString }) })(value);

export const isActiveClient: Check = (value) =>
  shaped({
    clientId: isString,
    tools: listOf(shaped({ name: isString })),
    customizations: optional(listOf(shaped({ id: isString }))),
  })(value);

export const isClaim: Check = (value) =>
  shaped({ kind: oneOf("client"), clientId: isString })(value) ||
  shaped({ kind: oneOf("session"), session: isString, chat: isString })(value);
