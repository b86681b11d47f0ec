// A message is saved until the host has it, so neither leaving its session nor reloading the page loses it.
import type { Result, TurnHandle } from "@ahp/client";
import { explain, MAY_HAVE_ARRIVED } from "./explain.js";
import { load, save, useSaved } from "./saved.js";

interface Message {
  /** Its place among the session's messages. */
  readonly order: number;
  readonly text: string;
}

interface Draft {
  readonly text: string;
  /** Those that the host has yet to confirm. */
  readonly sending: readonly Message[];
  /** Those that came back, and that `text` starts with. */
  readonly returned: readonly Message[];
  /** Why they came back. */
  readonly notice?: string;
}

/** By session URI. */
type Drafts = Readonly<Record<string, Draft | undefined>>;

const EMPTY: Draft = { text: "", sending: [], returned: [] };
const keyOf = (address: string) => `drafts ${address}`;
const joined = (messages: readonly Message[]) => messages.map(({ text }) => text).join("\n");
const recovered = new Set<string>();
let lastOrder = 0;

function update(address: string, session: string, change: (draft: Draft) => Draft): void {
  const drafts = load<Drafts>(keyOf(address));
  const draft = change(drafts?.[session] ?? EMPTY);
  save(keyOf(address), { ...drafts, [session]: draft.text || draft.sending.length ? draft : undefined });
}

/** Puts messages back in the order in which they were sent, ahead of whatever has been typed since. */
function giveBack(draft: Draft, messages: readonly Message[], notice: string): Draft {
  const prefix = joined(draft.returned);
  const isUntouched = !!prefix && `${draft.text}\n`.startsWith(`${prefix}\n`);
  const typed = isUntouched ? draft.text.slice(prefix.length + 1) : draft.text;
  const returned = [...(isUntouched ? draft.returned : []), ...messages].sort((a, b) => a.order - b.order);
  return {
    ...draft,
    text: typed ? `${joined(returned)}\n${typed}` : joined(returned),
    returned,
    // This warning must not be hidden by the plainer failure of another message.
    notice: draft.notice === MAY_HAVE_ARRIVED ? draft.notice : notice,
  };
}

export const useDraft = (address: string, session: string) =>
  useSaved<Drafts, Draft>(keyOf(address), (drafts) => drafts?.[session] ?? EMPTY);

export const useHasDraft = (address: string, session = "") =>
  useSaved<Drafts, boolean>(keyOf(address), (drafts) => !!drafts?.[session]?.text);

/** The sessions that a message has come back to. */
export const useReturned = (address: string) =>
  useSaved<Drafts, string[]>(keyOf(address), (drafts = {}) => Object.keys(drafts).filter((uri) => drafts[uri]?.notice));

export const setDraft = (address: string, session: string, text: string) =>
  update(address, session, (draft) => (text ? { ...draft, text } : { ...EMPTY, sending: draft.sending }));

/** Empties the draft, and fills it again if `text` starts no turn. */
export async function sendDraft(
  { address, session, text }: { address: string; session: string; text: string },
  send: (text: string) => Promise<Result<TurnHandle>>,
): Promise<void> {
  lastOrder = Math.max(lastOrder + 1, Date.now());
  const message = { order: lastOrder, text };
  update(address, session, ({ sending }) => ({ ...EMPTY, sending: [...sending, message] }));
  const sent = await send(text);
  update(address, session, (draft) => ({ ...draft, sending: draft.sending.filter((each) => each !== message) }));
  const outcome = sent.ok ? await sent.value.wait() : sent;
  // Once a turn has started, the chat's state tells how it went.
  if (outcome.ok || (sent.ok && sent.value.id)) return;
  // A message that is in the host's queue may still run, though this page has lost sight of it.
  const notice = sent.ok && outcome.problem.code !== "PolicyRejected" ? MAY_HAVE_ARRIVED : explain(outcome.problem);
  update(address, session, (draft) => giveBack(draft, [message], notice));
}

/** Gives back the messages that were on their way to this host when the page was last closed. */
export function recoverDrafts(address: string): void {
  if (recovered.has(address)) return;
  recovered.add(address);
  for (const [session, draft] of Object.entries(load<Drafts>(keyOf(address)) ?? {})) {
    if (!draft?.sending.length) continue;
    update(address, session, () => giveBack({ ...draft, sending: [] }, draft.sending, MAY_HAVE_ARRIVED));
  }
}
