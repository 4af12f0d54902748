// What a note says: the person's words, and the fields, choices or edits that go with them.
import { type Child, h } from "../../core/dom.ts";
import { type Field, fieldsIn, type Words } from "../../protocol.ts";
import { wordDiff } from "../../ui/word-diff.ts";
import { intentLabels } from "../kinds.ts";
import type { ShownNote } from "../note.ts";

/** A note's kind, and whether it blocks. A note with no words has its kind in their place. */
export function kindTags({ intent, blocking, prompt }: ShownNote): Child[] {
  return [
    blocking && h("span", { class: "tag blocking" }, "Blocking"),
    intent && prompt !== "" && h("span", { class: "tag" }, intentLabels[intent]),
  ];
}

export function noteWords(note: ShownNote): Child[] {
  const { prompt, old, input, intent } = note;
  const content = old === undefined ? prompt || (intent && intentLabels[intent]) : wordDiff(retyping(old, prompt));
  const words = content && h("p", { class: "words", dir: "auto" }, content);
  // A script's prompt sums up its data, while the person's words comment on a form or a choice.
  const isComment = input?.fields || input?.choices || input?.edits;
  return isComment ? [...answerOf(note), words] : [words, ...answerOf(note)];
}

/** A folded row shows only the first of a note's edits, fields and words, and says how many it leaves out. */
export function foldedCount(note: ShownNote): Child {
  const parts = note.input ? noteWords(note).filter((part) => part instanceof HTMLElement) : [];
  const lines = parts.flatMap((part) => (part.matches(".fields, .edits") ? [...part.children] : [part]));
  const hidden = lines.slice(1).filter((line) => !line.matches(".kind")).length;
  return hidden > 0 && h("span", { class: "folded-count" }, `+${hidden} more`);
}

/** What an answer holds besides its words. Its button counts only where it is the choice. */
export function answerOf({ input }: ShownNote): Child[] {
  if (!input) return [];
  if (input.edits) return [editList(input.edits)];
  const { choices = [], button: pressed, by_page, data } = input;
  const fields = fieldsIn(input);
  const isChoice = pressed && (fields.length === 0 || JSON.parse(data ?? "{}")?.trigger?.name);
  return [
    choices.length > 0 && h("p", { class: "words chosen", dir: "auto" }, choices.join(", ")),
    fieldList(isChoice ? [...fields, { label: "Chose", value: pressed }] : fields),
    by_page && h("p", { class: "kind" }, "From the page's script"),
  ];
}

export function fieldList(fields: Field[]): Child {
  const rows = fields.map(({ label, value }) => {
    const lead = /[?!.]$/.test(label) ? `${label} ` : `${label}: `;
    return h("p", { dir: "auto" }, h("span", { class: "field-label" }, lead), value);
  });
  return rows.length > 0 && h("div", { class: "fields" }, ...rows);
}

const namedSigns: Record<string, string> = { quot: '"', amp: "&", lt: "<" };

/** An edit is written for Mermaid, with its links, line breaks and entity codes, and shown as the person drew it. */
export function editList(edits: string[]): HTMLElement {
  const sign = (_: string, code: string) => namedSigns[code] ?? String.fromCharCode(Number(code));
  const inWords = (edit: string) =>
    edit
      .replace(/ (-->|->>) /g, " → ")
      .replaceAll("<br>", " ")
      .replace(/#(quot|amp|lt|\d\d);/g, sign);
  return h("ul", { class: "edits" }, ...edits.map((edit) => h("li", { dir: "auto" }, inWords(edit))));
}

/** Marks the words between what two passages share at their starts and at their ends. */
function retyping(old: string, typed: string): Words[] {
  const before = old.split(/(?=\s)/);
  const after = typed.split(/(?=\s)/);
  const shortest = Math.min(before.length, after.length);
  let start = 0;
  while (start < shortest && before[start] === after[start]) start++;
  let end = 0;
  while (start + end < shortest && before.at(-1 - end) === after.at(-1 - end)) end++;

  const removed = before.slice(start, before.length - end).join("");
  const added = after.slice(start, after.length - end).join("");
  // Each word brings the space before it, and the first has none.
  const needsSpace = start === 0 && removed !== "" && added !== "";
  const parts: Words[] = [
    { kind: "kept", text: before.slice(0, start).join("") },
    { kind: "removed", text: removed },
    { kind: "added", text: needsSpace ? ` ${added}` : added },
    { kind: "kept", text: before.slice(before.length - end).join("") },
  ];
  return parts.filter(({ text }) => text);
}
