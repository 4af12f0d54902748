// What a person can say of a note besides its words: what they want done, and whether it blocks.
import { type Intent, isApple } from "../protocol.ts";

export interface Kind {
  intent?: Intent;
  blocking?: boolean;
}

/** One of the switches under a text box. */
export type Switch = Intent | "blocking";

/** In the order of their keys, from 1. */
export const switches: Switch[] = ["question", "delete", "praise", "blocking"];

export const intentLabels: Record<Intent, string> = { question: "Question", delete: "Delete", praise: "Looks good" };

/** On a Mac, Option with a digit types a character and Control does not. Elsewhere Ctrl with one changes the tab. */
export const kindModifier = isApple ? "⌃" : "Alt";

const hints: Record<Intent, string> = {
  question: "Ask it. The agent answers and changes nothing",
  delete: "The agent deletes this. No words needed",
  praise: "No work and no reply. No words needed",
};

export function isOn({ intent, blocking }: Kind, which: Switch): boolean {
  return which === "blocking" ? Boolean(blocking) : intent === which;
}

/** A note has one intent at most, and praise blocks nothing. The switch that was pressed last has its way. */
export function toggled(kind: Kind, which: Switch): Kind {
  const { intent, blocking } = kind;
  if (isOn(kind, which))
    return which === "blocking" ? { intent, blocking: undefined } : { intent: undefined, blocking };
  if (which === "blocking") return { intent: intent === "praise" ? undefined : intent, blocking: true };
  return { intent: which, blocking: which === "praise" ? undefined : blocking };
}

export function hasKind(kind: Kind | undefined): boolean {
  return Boolean(kind?.intent || kind?.blocking);
}

/** What an empty text box says of a note of this kind. A plain note has no hint. */
export function hintFor(kind: Kind | undefined): string | undefined {
  if (kind?.intent) return hints[kind.intent];
  return kind?.blocking ? "What must change before you can approve?" : undefined;
}

/**
 * The switch that a key is for. The key is known by its place, since some layouts have digits only with Shift. AltGr,
 * and Alt with the number pad, type characters and are left alone.
 */
export function switchFor(event: KeyboardEvent, onApple = isApple): Switch | undefined {
  const hasModifier = onApple ? event.ctrlKey && !event.altKey : event.altKey && !event.ctrlKey;
  if (!hasModifier || event.metaKey || event.isComposing || event.getModifierState("AltGraph")) return undefined;
  return switches.find((_, i) => event.code === `Digit${i + 1}`);
}
