import type { Needs } from "../app.ts";
import { recall, remember } from "../core/remembered.ts";
import { computed, signal } from "../core/signals.ts";
import { isModeShortcut, type Mode } from "../protocol.ts";

type Parts = Needs<"boot" | "artifact" | "earlier" | "notes">;

/** Whether a click in the page writes a note, or goes to the page. */
export class Modes {
  readonly #parts: Parts;
  readonly #chosen = signal<Mode>();
  /** Whether the page takes no notes now, whatever the person chose. */
  readonly isLocked = computed(() => this.#parts.notes.isClosed.value || this.#parts.earlier.isShown.value);
  readonly current = computed((): Mode => {
    if (this.isLocked.value) return "explore";
    return this.#chosen.value ?? this.#parts.artifact.about.value?.mode ?? "annotate";
  });

  constructor(parts: Parts) {
    this.#parts = parts;
    const { boot, artifact } = parts;
    const key = `mode:${boot.key}`;
    const before = recall("sessionStorage", key);
    if (before === "annotate" || before === "explore") this.choose(before);
    this.#chosen.subscribe((mode) => remember("sessionStorage", key, mode));

    this.current.subscribe((mode) => artifact.send("mode", mode));
    artifact.shown.subscribe(() => artifact.send("mode", this.current.value));
    artifact.on("toggleMode", () => this.toggle());
    addEventListener("keydown", (event) => {
      if (!isModeShortcut(event)) return;
      event.preventDefault();
      this.toggle();
    });
  }

  choose(mode: Mode): void {
    this.#chosen.value = mode;
  }

  toggle(): void {
    this.choose(this.current.value === "annotate" ? "explore" : "annotate");
  }
}
