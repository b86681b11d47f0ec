import { type KeyboardEvent, useState } from "react";

interface Props {
  autoFocus: boolean;
  /** Resolves to false if the prompt started no turn. */
  onSend(prompt: string): Promise<boolean>;
  onStop?(): void;
}

export function Composer({ autoFocus, onSend, onStop }: Props) {
  const [draft, setDraft] = useState("");
  const prompt = draft.trim();

  async function send() {
    if (!prompt) return;
    setDraft("");
    if (!(await onSend(prompt))) setDraft((typedSince) => (typedSince ? `${prompt}\n${typedSince}` : prompt));
  }

  function sendOnEnter(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    void send();
  }

  return (
    <div className="composer">
      <textarea
        aria-label="Message"
        placeholder="Message the agent"
        // biome-ignore lint/a11y/noAutofocus: the user has just opened an empty chat, in order to type here.
        autoFocus={autoFocus}
        rows={1}
        value={draft}
        onChange={(event) => setDraft(event.target.value)}
        onKeyDown={sendOnEnter}
      />
      {onStop && (
        <button type="button" onClick={onStop}>
          Stop
        </button>
      )}
      <button type="button" className="primary" disabled={!prompt} onClick={send}>
        Send
      </button>
    </div>
  );
}
