import { stripControls, unfinishedAt } from "./controls.js";
import type { Secrets } from "./secrets.js";

/** Cleans text that comes in pieces, holding back an ending that the next piece could make unsafe. */
export interface TextFilter {
  push(piece: string): string;
  /** Gives what was held back. The filter can then be used again. */
  end(): string;
}

export function controlFilter(): TextFilter {
  let held = "";
  const take = (length: number): string => {
    const ready = held.slice(0, length);
    held = held.slice(length);
    return stripControls(ready);
  };
  return {
    push(piece) {
      held += piece;
      return take(unfinishedAt(held));
    },
    end: () => take(held.length),
  };
}

export function secretFilter(secrets: Secrets): TextFilter {
  let held = "";
  const take = (length: number): string => {
    const ready = held.slice(0, length);
    held = held.slice(length);
    return ready;
  };
  return {
    push(piece) {
      held = secrets.hideKnown(held + piece);
      return take(secrets.unfinishedAt(held));
    },
    end: () => take(held.length),
  };
}

/** Removes controls and then hides tokens, so that a control inside a token can't disguise it. */
export function safeText(secrets: Secrets): TextFilter {
  const [controls, tokens] = [controlFilter(), secretFilter(secrets)];
  return {
    push: (piece) => tokens.push(controls.push(piece)),
    end: () => tokens.push(controls.end()) + tokens.end(),
  };
}
