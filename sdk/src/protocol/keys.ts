export const isApple = /Mac|iPhone|iPad/.test(globalThis.navigator?.platform ?? "");

/** Cmd+I or Ctrl+I, which must work in both frames and on any keyboard layout. */
export function isModeShortcut(event: KeyboardEvent): boolean {
  const letter = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() === "i" : event.code === "KeyI";
  return letter && (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey && !event.isComposing;
}
