export const isApple = /Mac|iPhone|iPad/.test(globalThis.navigator?.platform ?? "");

/** Cmd+I or Ctrl+I, which must work in both frames and on any keyboard layout. */
export function isModeShortcut(event: KeyboardEvent): boolean {
  const letter = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() === "i" : event.code === "KeyI";
  return letter && (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey && !event.isComposing;
}

/**
 * 1 for "]" and -1 for "[", which step through the pins; otherwise 0. AltGr, which types them on some
 * layouts, is allowed.
 */
export function pinStep(event: KeyboardEvent): number {
  if (event.metaKey || (event.ctrlKey && !event.altKey)) return 0;
  return Number(event.key === "]") - Number(event.key === "[");
}

/** The character of a key that is pressed by itself, outside any field. AltGr, which types some of them, is allowed. */
export function plainKeyOf(event: KeyboardEvent): string | undefined {
  if (event.metaKey || event.ctrlKey !== event.altKey || event.isComposing) return undefined;
  const [focused] = event.composedPath();
  const isInField = focused instanceof Element && focused.matches(":read-write, select");
  return isInField ? undefined : event.key;
}

/** The panel's keys that also work in the page. None may change a note, since the page's script can fake them. */
export type PanelKey = "toggle" | "help";

export function panelKeyOf(event: KeyboardEvent): PanelKey | undefined {
  const key = event.repeat ? undefined : plainKeyOf(event);
  if (key === ".") return "toggle";
  return key === "?" ? "help" : undefined;
}

/** The keys that turn slides, with their legacy codes. */
export const turnKeyCodes = { PageUp: 33, PageDown: 34, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40 };

export type TurnKey = keyof typeof turnKeyCodes;

export function turnKeyOf({
  key,
  altKey,
  ctrlKey,
  metaKey,
  shiftKey,
  isComposing,
}: KeyboardEvent): TurnKey | undefined {
  if (altKey || ctrlKey || metaKey || shiftKey || isComposing) return undefined;
  return Object.hasOwn(turnKeyCodes, key) ? (key as TurnKey) : undefined;
}

/** This is for the few quirks of Firefox that no feature test can detect. */
export const isFirefox = /Firefox\//.test(globalThis.navigator?.userAgent ?? "");
