import type { Needs } from "../app.ts";

/** A page that is too busy to say that its field was left must not hold up a send for long. */
const leaveTimeout = 3000;
/** One edit may make several calls, but they come together. */
const callsTogether = 1000;

/**
 * Follows the edit of a field in the page. A page often hears of an edit only when the field is left, which may be by
 * a press of Send, and long after the last key.
 */
export class Editing {
  /** Whether the last change to the field had a gesture behind it. */
  #witnessed: Promise<boolean> | undefined;
  #open: { ended: Promise<void>; end(): void } | undefined;

  constructor({ artifact }: Needs<"artifact">, confirmGesture: () => Promise<boolean>) {
    artifact.on("editing", (isEditing) => {
      if (!isEditing) return this.#end();
      this.#witnessed = confirmGesture();
      this.#open ??= openEdit();
    });
    artifact.arrivals.listen(({ isNewDocument }) => isNewDocument && this.#end());
  }

  /** Whether a call that says that it ends an edit does end one of the person's. */
  async confirmEnd(): Promise<boolean> {
    const witnessed = this.#witnessed;
    setTimeout(() => this.#witnessed === witnessed && (this.#witnessed = undefined), callsTogether);
    return witnessed ?? false;
  }

  /** Resolves once the page has heard that the person left its field. Undefined if there is nothing to wait for. */
  heardOfLeaving(): Promise<void> | undefined {
    if (!this.#open || document.activeElement instanceof HTMLIFrameElement) return undefined;
    const timer = setTimeout(() => this.#end(), leaveTimeout);
    return this.#open.ended.then(() => clearTimeout(timer));
  }

  #end(): void {
    this.#open?.end();
    this.#open = undefined;
    this.#witnessed = undefined;
  }
}

function openEdit(): { ended: Promise<void>; end(): void } {
  let end = () => {};
  const ended = new Promise<void>((resolve) => (end = resolve));
  return { ended, end };
}
