import type { Locator, Page } from "playwright-core";

/** What a user can do and see in the window's chat. Each call waits for what it needs, and rejects if that never shows. */
export interface ChatView {
  /** For whatever the rest lacks, such as a screenshot. */
  readonly page: Page;
  /** The conversation. Only the turns that are in view are in it. */
  readonly conversation: Locator;
  /** The open request to approve a tool. */
  readonly approval: Locator;
  /** The rows of the list of sessions. */
  readonly sessions: Locator;
  /** Picks an agent by its display name, in a window that has not picked one yet. */
  pickAgent(name: string): Promise<void>;
  /** Types a message and presses Enter. During a turn that steers it, so wait for `untilIdle` first. */
  send(text: string): Promise<void>;
  /** Waits until the conversation shows this text. */
  untilShown(text: string | RegExp): Promise<void>;
  /** Waits until no turn is running. */
  untilIdle(): Promise<void>;
  /** Presses the main button of the open request, which is its first approving option. */
  approve(): Promise<void>;
  cancel(): Promise<void>;
  /** Opens a session from the list. */
  openSession(title: string): Promise<void>;
  /** Starts a draft with the same agent. */
  newSession(): Promise<void>;
  sessionTitles(): Promise<string[]>;
}

const MENU_WAIT_MS = 3_000;
const MENU_ATTEMPTS = 40;

/** Maximises the chat of a window that is loading, since only then does it show the list of sessions. */
export async function showChatView(page: Page): Promise<ChatView> {
  const view = page.locator(".part.auxiliarybar");
  const button = (name: string | RegExp) => view.getByRole("button", { name });
  const conversation = view.locator(".interactive-list");
  const approval = view.getByRole("group", { name: "Tool confirmation carousel" });
  const sessions = view.locator(".agent-session-item-row");
  const input = view.locator(".interactive-input-editor").last();

  await input.waitFor();
  await button(/^Maximize/).click();

  return {
    page,
    conversation,
    approval,
    sessions,
    async pickAgent(name) {
      // An open menu does not gain the agents that arrive later, so it is opened again until it has this one.
      for (let attempt = 1; ; attempt++) {
        await view.getByText("Local", { exact: true }).click();
        const entry = page.locator(".action-widget").getByText(name, { exact: true });
        try {
          await entry.waitFor({ timeout: MENU_WAIT_MS });
        } catch (cause) {
          if (attempt === MENU_ATTEMPTS) throw new Error(`The window does not offer the agent "${name}".`, { cause });
          await page.keyboard.press("Escape");
          continue;
        }
        await entry.click();
        return view.getByText(`Chat with ${name}`).waitFor();
      }
    },
    async send(text) {
      await input.click();
      await page.keyboard.insertText(text);
      await button(/^Send/).and(page.locator(":not(.disabled)")).first().waitFor();
      await page.keyboard.press("Enter");
    },
    untilShown: (text) => conversation.getByText(text).filter({ visible: true }).first().waitFor(),
    untilIdle: () => button(/^Cancel/).waitFor({ state: "hidden" }),
    // The first button of all is an icon that skips every request.
    approve: () => approval.locator(".monaco-button:visible", { hasText: /\w/ }).first().click(),
    cancel: () => button(/^Cancel/).click(),
    openSession: (title) => sessions.filter({ hasText: title }).click(),
    async newSession() {
      await button("New Session").click();
      await conversation.locator(".monaco-list-row").first().waitFor({ state: "hidden" });
    },
    sessionTitles: () => sessions.locator(".agent-session-title").allInnerTexts(),
  };
}
