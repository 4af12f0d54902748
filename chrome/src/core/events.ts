import { action } from "./signals.ts";

/** Something that happens, as opposed to something that is so. Only its owner can emit it. */
export interface Events<Payload = void> {
  /** Returns a function that stops listening. */
  listen(listener: (payload: Payload) => void): () => void;
}

export class Emitter<Payload = void> implements Events<Payload> {
  readonly #listeners = new Set<(payload: Payload) => void>();

  listen(listener: (payload: Payload) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Calls every listener at once, in one batch. One that throws does not stop the others. */
  readonly emit = action((payload: Payload): void => {
    for (const listener of this.#listeners) {
      try {
        listener(payload);
      } catch (error) {
        reportError(error);
      }
    }
  });
}
