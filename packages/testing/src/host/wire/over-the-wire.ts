/** The value as a client would get it: a copy, without the keys that hold `undefined`. */
export const overTheWire = <T>(value: T): T => JSON.parse(JSON.stringify(value));
