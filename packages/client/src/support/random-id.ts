/** React Native has no `crypto`. These ids have to be unique, not secret. */
const randomBytes = (count: number): Uint8Array =>
  globalThis.crypto?.getRandomValues(new Uint8Array(count)) ?? new Uint8Array(count).map(() => Math.random() * 256);

/** A version 4 UUID. `crypto.randomUUID` is missing from pages that are not served over HTTPS. */
export function randomId(): string {
  const bytes = randomBytes(36);
  return "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (slot, index: number) => {
    const byte = bytes[index] ?? 0;
    return (slot === "x" ? byte & 15 : 8 | (byte & 3)).toString(16);
  });
}
