import type { FromPage, Sender } from "../protocol/index.ts";

/** A browser opens a file that is dropped where nothing takes it. The page's own fields and drop zones keep theirs. */
export function catchStrayDrops(send: Sender<FromPage>): void {
  function check(event: DragEvent): void {
    const [target] = event.composedPath();
    const isField = target instanceof Element && target.matches("input[type=file]:enabled");
    const isEditor = target instanceof HTMLElement && target.isContentEditable;
    if (event.defaultPrevented || isField || isEditor || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") send("strayDrop", null);
  }

  for (const type of ["dragover", "drop"] as const) {
    // A listener that is added during the event runs after the page's own.
    const checkLast = () => {
      removeEventListener(type, check);
      addEventListener(type, check);
    };
    addEventListener(type, checkLast, true);
  }
}
