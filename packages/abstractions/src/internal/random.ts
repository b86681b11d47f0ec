/** Bytes for an id that has to be unique, not secret. React Native has no `crypto`. */
export const randomBytes = (count: number): Uint8Array =>
  globalThis.crypto?.getRandomValues(new Uint8Array(count)) ?? new Uint8Array(count).map(() => Math.random() * 256);
