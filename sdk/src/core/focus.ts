/**
 * Keeps the page from taking the keyboard while the person writes a note. A focus trap would
 * otherwise pull it back, and the note would be typed into the page.
 */
export function guardFocus(): { setTyping(typing: boolean): void } {
  // This is unknown until the review page says, since a save can reload this page while the person is typing.
  let typing: boolean | undefined;
  let deferred: (() => void) | undefined;

  for (const owner of [HTMLElement.prototype, SVGElement.prototype, window]) {
    const original: (options?: FocusOptions) => void = owner.focus;
    owner.focus = function focus(this: unknown, options?: FocusOptions) {
      if (typing === false) original.call(this, options);
      else if (typing === undefined) deferred = () => original.call(this, options);
    };
  }
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => setTyping(false), true);
  }

  function setTyping(value: boolean): void {
    typing = value;
    if (!typing) deferred?.();
    deferred = undefined;
  }
  return { setTyping };
}
