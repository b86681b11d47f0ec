/** A version 4 UUID. `crypto.randomUUID` is missing from pages that are not served over HTTPS. */
export function randomId(): string {
  return "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (slot) => {
    const [byte = 0] = crypto.getRandomValues(new Uint8Array(1));
    return (slot === "x" ? byte & 15 : 8 | (byte & 3)).toString(16);
  });
}
