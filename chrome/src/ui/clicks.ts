/** Whether an event belongs to the second half of a double click. */
export function isSecondClick(event: Event): boolean {
  return event instanceof MouseEvent && event.detail > 1;
}

/** Call this when a click takes its own button away. The second half of a double click would hit what moves there. */
export function ignoreRestOfClick(): void {
  const listening = new AbortController();
  function check(event: Event): void {
    if (!isSecondClick(event)) {
      listening.abort();
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }
  for (const type of ["mousedown", "click"]) addEventListener(type, check, { capture: true, signal: listening.signal });
}
