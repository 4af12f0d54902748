import { pinStep } from "../../../sdk/src/protocol/index.ts";
import type { App } from "../app.ts";
import { narrowScreen } from "../services/tab.ts";
import { progressOf } from "../store/answers.ts";
import { isFound } from "../store/targets.ts";
import { type Pin, pinsOf } from "../store/threads.ts";
import { arrange, button, h, setText } from "./dom.ts";

const size = 22;
const answerWidth = 84;
const words = { changed: "", queued: "Queued", sending: "Sending", sent: "Sent", seen: "Seen" };

/** A numbered pin at the corner of each queued or open note's target. */
export function pins({ store, artifact, writing }: App): HTMLElement {
  const element = h("div", { class: "pins", role: "group", "aria-label": "Pins" });
  const drawn = new Map<string, HTMLButtonElement>();

  function select(bubble: string, openPanel: boolean): void {
    store.update({ selected: { promptId: bubble }, drawer: undefined, panelOpen: openPanel || store.state.panelOpen });
  }

  /** Goes through the pins in the order in which they stand on the page. */
  function step(by: number): void {
    const { placements, selected } = store.state;
    const at = ({ note }: Pin) => placements.get(note.prompt_id);
    const all = pinsOf(store.state)
      .filter((pin) => isFound(at(pin)))
      .sort((a, b) => (at(a)?.element ?? 0) - (at(b)?.element ?? 0) || (at(a)?.offset ?? 0) - (at(b)?.offset ?? 0));
    const current = all.findIndex((pin) => pin.bubble === selected?.promptId);
    const next = all.at(((current < 0 && by < 0 ? 0 : current) + by) % all.length);
    if (!next) return;
    writing.reveal(next.note);
    select(next.bubble, !narrowScreen.matches);
  }
  artifact.on("stepPin", step);
  addEventListener("keydown", (event) => {
    if (pinStep(event) && !(event.target instanceof HTMLTextAreaElement)) step(pinStep(event));
  });
  for (const gesture of ["pick", "dismiss"] as const) artifact.on(gesture, () => store.update({ selected: undefined }));

  store.watch(
    (state) => [pinsOf(state), state.outlines, state.selected],
    (state) => {
      const taken = new Set<string>();
      const placed = pinsOf(state).flatMap(({ note, bubble, number, kind }) => {
        const part = state.outlines.get(note.prompt_id)?.parts[0];
        if (!part || part.y + part.height < 0 || part.y > element.clientHeight) return [];
        const pin = drawn.get(bubble) ?? button("", () => select(bubble, true));
        drawn.set(bubble, pin);
        // An element's pin keeps to its own corner, clear of the controls beside it. Words would be hidden by that.
        const [left, up] =
          note.anchor?.kind === "text" || (note.input && part.height < 3 * size)
            ? [2, size - 2]
            : [size - 2, size / 2 - 2];
        const y = Math.round(Math.max(2, part.y - up));
        // An answer's pin says how far it has come, and so is wider.
        const word = note.input ? words[progressOf(note)] : "";
        const wider = word ? answerWidth - size : 0;
        let x = Math.round(Math.max(2, Math.min(part.x + part.width - left, element.clientWidth - size - 16) - wider));
        while (taken.has(`${x} ${y}`)) x -= size + wider + 2;
        taken.add(`${x} ${y}`);
        pin.className = `pin number ${kind}${word && " answer"}${state.selected?.promptId === bubble ? " selected" : ""}`;
        pin.setAttribute("aria-label", `Note ${number}, ${kind === "question" ? "with a question" : kind}`);
        pin.style.translate = `${x}px ${y}px`;
        setText(pin, word ? `${number} · ${word}` : String(number));
        return [pin];
      });
      arrange(element, placed);
      for (const [bubble, pin] of drawn) if (!pin.isConnected) drawn.delete(bubble);
    },
  );
  return element;
}
