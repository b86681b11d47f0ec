/**
 * In a browser, calls back when the network or the page comes back. Elsewhere it never does. Returns a function that
 * stops listening.
 */
export function onNetworkBack(callback: () => void): () => void {
  const page: Document | undefined = globalThis.document;
  const window: Partial<EventTarget> = globalThis;
  const shown = (): void => {
    if (page?.visibilityState !== "hidden") callback();
  };
  const listen = (verb: "addEventListener" | "removeEventListener"): void => {
    window[verb]?.("online", callback);
    window[verb]?.("pageshow", callback);
    page?.[verb]?.("visibilitychange", shown);
  };
  listen("addEventListener");
  return () => listen("removeEventListener");
}
