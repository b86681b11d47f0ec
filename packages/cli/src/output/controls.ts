const ESC = String.raw`\x1b`;
const CSI = String.raw`(?:${ESC}\[|\x9b)[0-?]*[ -/]*`;
/** OSC, DCS and their kin. One that isn't closed on its line is no sequence, so it can't swallow a reply. */
const STRING = String.raw`(?:${ESC}[\]PX^_]|[\x90\x98\x9d-\x9f])[^\x07\x1b\x90\x98\x9c-\x9f\n]{0,4096}`;
const SEQUENCE = new RegExp(String.raw`${CSI}[@-~]|${STRING}(?:\x07|\x9c|${ESC}\\)|${ESC}[ -/]*[0-~]`, "g");
const UNFINISHED = new RegExp(String.raw`(?:${CSI}|${STRING}${ESC}?|${ESC}[ -/]*|\r{1,8}|[\ud800-\udbff])$`);
const LONGEST_UNFINISHED = 4100;

/** Characters that move the cursor, reorder text or take no room. */
const UNSEEN = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

/** Right-to-left text has these as a matter of course, so they are dropped, where an override is spelt out. */
const DIRECTION_MARKS = /[\u061c\u200e\u200f]/g;

/** Text with no escape sequence, nothing that sets its direction, and no control character but tab and newline. */
export function stripControls(text: string): string {
  return text
    .replace(SEQUENCE, "")
    .replace(/\r+\n?/g, "\n")
    .replace(/[^\P{Cc}\t\n]/gu, "")
    .replace(DIRECTION_MARKS, "")
    .replace(/\p{Bidi_Control}/gu, revealControls);
}

/** Where a sequence or a character starts that the next piece of text may complete; else the text's length. */
export function unfinishedAt(text: string): number {
  return text.length - (UNFINISHED.exec(text.slice(-LONGEST_UNFINISHED))?.[0].length ?? 0);
}

/** One line in which all that is unseen is spelt out, in a form that is also valid in a JSON string. */
export function revealControls(text: string): string {
  return text.replace(UNSEEN, (character) =>
    character.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
  );
}

export const oneLine = (text: string): string => revealControls(stripControls(text).replace(/[\t\n]+/g, " "));
