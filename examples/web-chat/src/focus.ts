/** Focuses the message box. On a touch screen that would raise the keyboard, so there it is the conversation. */
export function focusChat(): void {
  const box = matchMedia("(pointer: coarse)").matches ? null : document.querySelector<HTMLElement>("main textarea");
  (box ?? document.querySelector<HTMLElement>("main"))?.focus();
}

/** Many controls go away once they are used. The browser would then drop the focus at the top of the page. */
export function rescueFocus(root: Element): void {
  let focused: EventTarget | null = null;
  root.addEventListener("focusin", (event) => {
    focused = event.target;
  });
  new MutationObserver(() => {
    const isGone = focused instanceof Element && (!focused.isConnected || focused.matches(":disabled"));
    if (isGone && (document.activeElement === document.body || document.activeElement === focused)) focusChat();
  }).observe(root, { childList: true, subtree: true, attributeFilter: ["disabled"] });
}
