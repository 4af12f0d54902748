// The whiteboard is built by itself, so it cannot share the review page's guard against repeated presses.

/** Leaves double clicks and a held Enter to the editor and to words. On the buttons around them, each acts once. */
export function actOnce(): void {
  let mayRepeat = false;
  const takesRepeats = ({ target }: Event) => target instanceof Element && target.closest(".excalidraw, pre") !== null;

  function stop(event: Event): void {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  function checkClick(event: MouseEvent): void {
    if (event.detail === 1) mayRepeat = takesRepeats(event);
    else if (event.detail > 1 && !mayRepeat) stop(event);
  }

  for (const type of ["mousedown", "click", "dblclick"] as const) addEventListener(type, checkClick, true);
  addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && !takesRepeats(event) && stop(event),
    true,
  );
  // The first half of the next double click may go to another frame.
  addEventListener("blur", () => (mayRepeat = false));
}
