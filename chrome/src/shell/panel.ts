import type { Needs } from "../app.ts";
import { recall, remember } from "../core/remembered.ts";
import { batch, type ReadonlySignal, signal } from "../core/signals.ts";

export type Drawer = "issues";

/** On a narrow screen the panel is a sheet that covers the page. */
export const narrowScreen = matchMedia("(max-width: 859.98px)");

/** Whether the panel is open, and what it shows. */
export class Panel {
  readonly #isOpen = signal(!narrowScreen.matches);
  readonly isOpen: ReadonlySignal<boolean> = this.#isOpen;
  readonly #drawer = signal<Drawer>();
  /** What it shows in place of the conversation. */
  readonly drawer: ReadonlySignal<Drawer | undefined> = this.#drawer;

  constructor({ boot, connection }: Needs<"boot" | "connection">) {
    const key = `panel:${boot.key}`;
    const wasOpen = recall("sessionStorage", key);
    if (typeof wasOpen === "boolean") this.setOpen(wasOpen);
    this.#isOpen.subscribe((isOpen) => remember("sessionStorage", key, isOpen));
    narrowScreen.addEventListener("change", () => this.showBesidePage());
    // The sheet would cover the banner that says so.
    connection.state.subscribe((state) => state === "refused" && this.uncoverPage());
  }

  setOpen(isOpen: boolean): void {
    this.#isOpen.value = isOpen;
  }

  toggle(): void {
    this.setOpen(!this.#isOpen.value);
  }

  /** Closes the panel if it covers the page. */
  uncoverPage(): void {
    if (narrowScreen.matches) this.setOpen(false);
  }

  /** Opens the panel where it fits beside the page, and closes it elsewhere. */
  showBesidePage(): void {
    this.setOpen(!narrowScreen.matches);
  }

  toggleDrawer(drawer: Drawer): void {
    const isShowing = this.#drawer.value === drawer && this.#isOpen.value;
    batch(() => {
      this.#drawer.value = isShowing ? undefined : drawer;
      this.setOpen(true);
    });
  }

  closeDrawer(): void {
    this.#drawer.value = undefined;
  }
}
