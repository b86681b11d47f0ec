/** React Native has no `crypto`. These ids have to be unique, not secret. */
const randomByte = (): number => globalThis.crypto?.getRandomValues(new Uint8Array(1))[0] ?? Math.random() * 256;

/** A version 4 UUID. `crypto.randomUUID` is missing from pages that are not served over HTTPS. */
export const randomId = (): string =>
  "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (slot) =>
    (slot === "x" ? randomByte() & 15 : 8 | (randomByte() & 3)).toString(16),
  );
