// The part of the SDK that is always on: it picks targets, finds them again, and measures them.
import type { About, FromPage, Handlers, Sender, ToPage } from "../protocol/index.ts";
import { type ChangeMarksNeeds, trackChanges } from "./changes/index.ts";
import { catchStrayDrops } from "./drops.ts";
import { guardFocus } from "./focus.ts";
import { readLegend } from "./mark/legend.ts";
import { trackMarks } from "./mark/marks.ts";
import { Picker } from "./pick/picker.ts";
import { pressKey } from "./turning.ts";

export interface Core {
  handlers: Handlers<
    Pick<ToPage, "mode" | "typing" | "marks" | "reveal" | "changePlaces" | "revealChange" | "pickSelection" | "turn">
  >;
  about(): Omit<About, "hasDiagrams">;
  /** Opens a note on an element, as a click on it would. */
  pick(element: Element): void;
  /** Drops all marks. Call it when the elements have been renumbered. */
  forgetMarks(): void;
}

/** The core stops the events that pick something, so a listener that must hear every press is added before this. */
export function startCore(send: Sender<FromPage>, needs: ChangeMarksNeeds): Core {
  const focus = guardFocus();
  catchStrayDrops(send);
  const marks = trackMarks(send);
  const changes = trackChanges(send, needs);
  const picker = new Picker(send, (target, picked) => {
    marks.remember(target, picked);
    focus.setTyping(true);
  });
  return {
    handlers: {
      mode: (mode) => picker.setMode(mode),
      typing: focus.setTyping,
      marks: marks.set,
      reveal: marks.reveal,
      changePlaces: changes.set,
      revealChange: changes.reveal,
      pickSelection: () => picker.pickSelection(),
      turn: pressKey,
    },
    about: () => ({ title: document.title, mode: picker.defaultMode, legend: readLegend() }),
    pick: (element) => picker.pick(element),
    forgetMarks() {
      marks.forget();
      changes.forget();
    },
  };
}
