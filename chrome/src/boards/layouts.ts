import type { BoardLayout, Diagram } from "../protocol.ts";
import { successorOf } from "./successor.ts";

/** The diagram in each of the page's slots. */
type Slots = ReadonlyMap<number, Diagram>;

/** How each whiteboard is open. That belongs to its diagram, which a save can bring to another slot or frame. */
export class Layouts {
  #bySlot = new Map<number, BoardLayout>();

  get(slot: number): BoardLayout | undefined {
    return this.#bySlot.get(slot);
  }

  set(slot: number, layout: BoardLayout): void {
    this.#bySlot.set(slot, layout);
  }

  clear(): void {
    this.#bySlot.clear();
  }

  /** Moves each layout to where its diagram now is, and returns the slots that hold another diagram than before. */
  follow(before: Slots, after: Slots): number[] {
    const earlier = this.#bySlot;
    this.#bySlot = new Map();
    const changed = new Set(after.keys());
    for (const [from, layout] of earlier) {
      const diagram = before.get(from);
      const successor = diagram && successorOf(diagram, [...before.values()], [...after.values()]);
      const to = [...after].find(([, each]) => each === successor)?.[0];
      // Where two diagrams have become one, the one that was open counts.
      if (to === undefined || (this.#bySlot.has(to) && !layout.unlocked && !layout.full)) continue;
      this.#bySlot.set(to, layout);
      if (to === from) changed.delete(to);
      else changed.add(to);
    }
    return [...changed];
  }
}
