import { type Field, fieldsIn, type Placement, type Words } from "../../../sdk/src/protocol/index.ts";
import type { ShownNote } from "../store/notes.ts";
import type { State } from "../store/state.ts";
import { anchorLine, wordDiff } from "./anchor-line.ts";
import { type Child, h } from "./dom.ts";

export function fieldList(fields: Field[]): Child {
  const rows = fields.map(({ label, value }) =>
    h(
      "p",
      { dir: "auto" },
      h("span", { class: "field-label" }, /[?!.]$/.test(label) ? `${label} ` : `${label}: `),
      value,
    ),
  );
  return rows.length > 0 && h("div", { class: "fields" }, ...rows);
}

export function editList(edits: string[]): HTMLElement {
  const inWords = (edit: string) => edit.replace(/ (-->|->>) /g, " → ").replaceAll("<br>", " ");
  return h("ul", { class: "edits" }, ...edits.map((edit) => h("li", { dir: "auto" }, inWords(edit))));
}

/** What an answer holds besides its words. Its button counts only where it is the choice. */
export function answerOf({ input }: ShownNote): Child[] {
  if (!input) return [];
  if (input.edits) return [editList(input.edits)];
  const { choices = [], button: pressed, by_page, data } = input;
  const fields = fieldsIn(input);
  const chose = pressed && (fields.length === 0 || JSON.parse(data ?? "{}")?.trigger?.name);
  return [
    choices.length > 0 && h("p", { class: "words chosen", dir: "auto" }, choices.join(", ")),
    fieldList(chose ? [...fields, { label: "Chose", value: pressed }] : fields),
    by_page && h("p", { class: "kind" }, "From the page's script"),
  ];
}

/** Marks the words between what two passages share at their starts and at their ends. */
function retyping(old: string, typed: string): Words[] {
  const [was, is] = [old.split(/(?=\s)/), typed.split(/(?=\s)/)];
  const shortest = Math.min(was.length, is.length);
  let [start, end] = [0, 0];
  while (start < shortest && was[start] === is[start]) start++;
  while (start + end < shortest && was.at(-1 - end) === is.at(-1 - end)) end++;
  const [removed, added] = [was, is].map((words) => words.slice(start, words.length - end).join(""));
  const parts: Words[] = [
    { kind: "kept", text: was.slice(0, start).join("") },
    { kind: "removed", text: removed ?? "" },
    { kind: "added", text: added && start === 0 && removed ? ` ${added}` : (added ?? "") },
    { kind: "kept", text: was.slice(was.length - end).join("") },
  ];
  return parts.filter(({ text }) => text);
}

export function noteWords(note: ShownNote): Child[] {
  const { prompt, old, input } = note;
  const retyped = old !== undefined && wordDiff(retyping(old, prompt));
  const words = (retyped || prompt) && h("p", { class: "words", dir: "auto" }, retyped || prompt);
  // A script's prompt sums up its data, while the person's words comment on a form or a choice.
  return input?.fields || input?.choices || input?.edits ? [...answerOf(note), words] : [words, ...answerOf(note)];
}

/** Names a note's target. A suggestion shows its old words by itself, and an answer its fields, so they get no quote. */
export function targetLine(state: State, { anchor, old, input }: ShownNote, placement: Placement | undefined): Child[] {
  if (input?.question)
    return [
      h("span", { class: "anchor-label" }, "Answer"),
      h("span", { class: "anchor-quote", dir: "auto" }, input.text),
    ];
  if (input?.issues) return [h("span", { class: "anchor-label" }, "Layout issues")];
  if (!anchor) return [];
  return old === undefined && !input
    ? anchorLine(anchor, state, placement)
    : anchorLine({ ...anchor, quote: "" }, state, undefined);
}
