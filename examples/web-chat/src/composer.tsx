import { type KeyboardEvent, useEffect } from "react";
import { setDraft, useDraft } from "./drafts.js";
import { focusChat } from "./focus.js";
import { Notice } from "./notice.js";
import { OnceButton } from "./once-button.js";

interface Props {
  address: string;
  session: string;
  /** Absent if the session can take no message. A draft still shows, so that it can be copied. */
  onSend?(prompt: string): void;
  onStop?(): void;
}

export function Composer({ address, session, onSend, onStop }: Props) {
  const { text, notice } = useDraft(address, session);
  const prompt = text.trim();

  // The user has just opened this session, unless it is opening late and they have moved on to the host's form.
  useEffect(() => {
    if (!document.querySelector(":popover-open")) focusChat();
  }, []);

  function sendOnEnter(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    // A key that is held down may have been meant for the button that had the focus before.
    if (prompt && !event.repeat) onSend?.(prompt);
  }

  if (!onSend && !text) return null;
  return (
    <>
      {notice && <Notice title="Your message came back">{notice}</Notice>}
      <div className="composer">
        <textarea
          aria-label="Message"
          placeholder="Message the agent"
          rows={1}
          value={text}
          onChange={(event) => setDraft(address, session, event.target.value)}
          onKeyDown={sendOnEnter}
        />
        {onStop && (
          <OnceButton
            group="stop"
            onPress={() => {
              onStop();
              focusChat();
            }}
          >
            Stop
          </OnceButton>
        )}
        <button type="button" className="primary" disabled={!prompt || !onSend} onClick={() => onSend?.(prompt)}>
          Send
        </button>
      </div>
    </>
  );
}
