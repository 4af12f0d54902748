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

/** This is for the few quirks of Firefox that no feature test can detect. */
export const isFirefox = /Firefox\//.test(globalThis.navigator?.userAgent ?? "");
