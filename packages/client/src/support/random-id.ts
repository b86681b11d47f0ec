import { randomBytes } from "@ahp/abstractions/internal/random";

/** A version 4 UUID. `crypto.randomUUID` is missing from pages that are not served over HTTPS. */
export function randomId(): string {
  const bytes = randomBytes(36);
  return "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (slot, index: number) => {
    const byte = bytes[index] ?? 0;
    return (slot === "x" ? byte & 15 : 8 | (byte & 3)).toString(16);
  });
}
