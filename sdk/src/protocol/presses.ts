// Tells a press from its repeat: the second half of a double click or tap, or a key that is held down. The review page
// and the page in its frame both listen, since one half can land in each.

/** An event that only repeats a press. */
export interface Repeat {
  event: MouseEvent | TouchEvent | KeyboardEvent;
  /** The press that it repeats. It is undefined if that went to another document. */
  first: Press | undefined;
}

export interface Press {
  /** What was pressed, from the innermost element outwards. */
  path: EventTarget[];
  /** Whether it has done something that must not happen twice. */
  isSpent: boolean;
}

export interface Presses {
  /** Marks the newest press as spent. */
  spend(): void;
}

/** A touch of a finger, or a press of a mouse button. */
interface Contact {
  down: PointerEvent;
  /** The press that began its run, which is its own unless it is a repeat. */
  first: Press | undefined;
  isRepeat: boolean;
  wasBusy: boolean;
}

/** Not every browser counts taps, and none counts keys, so those go by this many milliseconds. */
const doublePress = 400;
/** Someone who presses a busy button goes on pressing at about this pace, whatever takes its place. */
const impatience = 1500;
/** In CSS pixels. */
const samePlace = 24;

/** Stops each repeat that `isWanted` refuses. Call it before any other listener is added to the window. */
export function guardPresses(isWanted: (repeat: Repeat) => boolean): Presses {
  let newest: Press | undefined;

  function begin(event: Event): Press {
    newest = { path: event.composedPath(), isSpent: false };
    return newest;
  }

  function judge(repeat: Repeat): void {
    if (isWanted(repeat)) return;
    repeat.event.preventDefault();
    // Whoever follows a finger must still hear that it has lifted.
    if (repeat.event.type !== "touchend") repeat.event.stopImmediatePropagation();
  }

  followPointer(begin, judge);
  followKeys(begin, judge);
  return {
    spend() {
      if (newest) newest.isSpent = true;
    },
  };
}

/** Whether a key presses what has the focus. */
export function isPressKey({ key }: KeyboardEvent): boolean {
  return key === "Enter" || key === " ";
}

function followPointer(begin: (event: Event) => Press, judge: (repeat: Repeat) => void): void {
  let previous: Contact | undefined;
  let current: Contact | undefined;

  listen("pointerdown", (down) => {
    if (!down.isPrimary) return;
    previous = current;
    const isRepeat = previous !== undefined && follows(previous, down);
    const wasBusy = down.target instanceof Element && down.target.closest("[data-busy]") !== null;
    current = { down, isRepeat, wasBusy, first: isRepeat ? previous?.first : begin(down) };
  });
  // A finger that scrolls has pressed nothing.
  listen("pointercancel", () => (current = undefined));

  /** The browser's count, which follows the system's settings, comes only with the mouse events. */
  function count(contact: Contact): void {
    const { down } = contact;
    const isHere = previous !== undefined && isNear(previous.down, down);
    // Android counts quick taps on two neighbouring buttons as a double tap.
    if (previous && !isHere && isQuickTap(previous, down)) return;
    contact.isRepeat = true;
    contact.first = isHere ? previous?.first : undefined;
  }

  for (const type of ["mousedown", "click", "dblclick"] as const) {
    listen(type, (event) => {
      // A click that a key makes has no count.
      if (!current || event.detail === 0 || event.button !== 0) return;
      if (event.detail > 1 && !current.isRepeat) count(current);
      if (current.isRepeat) judge({ event, first: current.first });
    });
  }
  listen("touchend", (event) => {
    const [finger] = event.changedTouches;
    const isTap = current && finger && isNear(current.down, finger);
    if (!isTap) current = undefined;
    if (current?.isRepeat && event.cancelable) judge({ event, first: current.first });
  });
}

/** Whether a contact repeats the one before it, however the browser counts it. */
function follows(previous: Contact, down: PointerEvent): boolean {
  if (!isNear(previous.down, down)) return false;
  if (previous.wasBusy) return down.timeStamp - previous.down.timeStamp < impatience;
  return isQuickTap(previous, down);
}

function isQuickTap(previous: Contact, down: PointerEvent): boolean {
  return down.pointerType !== "mouse" && down.timeStamp - previous.down.timeStamp < doublePress;
}

function followKeys(begin: (event: Event) => Press, judge: (repeat: Repeat) => void): void {
  let last: { down: KeyboardEvent; press: Press; isHeld: boolean } | undefined;

  listen("keydown", (event) => {
    if (event.isComposing) return;
    const same = last?.down.code === event.code ? last : undefined;
    if (event.repeat) {
      judge({ event, first: same?.isHeld ? same.press : undefined });
    } else if (same?.press.isSpent && isPressKey(event) && event.timeStamp - same.down.timeStamp < doublePress) {
      same.isHeld = true;
      judge({ event, first: same.press });
    } else {
      last = { down: event, press: begin(event), isHeld: true };
    }
  });
  // Once the focus has left, a key can be lifted and pressed again unseen.
  listen("blur", ({ target }) => target === window && last && (last.isHeld = false));
  // With new words in a field, the same key does something new.
  listen("input", () => last?.press.isSpent && (last = undefined));
}

function listen<Type extends keyof WindowEventMap>(type: Type, hear: (event: WindowEventMap[Type]) => unknown): void {
  addEventListener(type, (event) => void (event.isTrusted && hear(event)), { capture: true });
}

function isNear(one: PointerEvent, other: PointerEvent | Touch): boolean {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) <= samePlace;
}
