import { type TurnKey, turnKeyCodes } from "../protocol/index.ts";

/** Presses a key for the page's scripts to hear. Older decks read only its code. */
export function pressKey(key: TurnKey): void {
  const keyCode = turnKeyCodes[key];
  const init = { key, code: key, keyCode, which: keyCode, bubbles: true, cancelable: true };
  for (const type of ["keydown", "keyup"]) document.body.dispatchEvent(new KeyboardEvent(type, init));
}
