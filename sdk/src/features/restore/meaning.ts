// What a field asks, and what the person has answered in it. An answer belongs to those words, not to an element.
import { accessibleName, isBox, isControl, isPristine, labelOf, wordsOf } from "../../core/dom/controls.ts";
import { lastingTitleOf, marked, markedKey, questionAround, rows, titleOf } from "../../core/dom/questions.ts";
import { clip, collapse, digest, textNodes, withoutSerial } from "../../core/dom/text.ts";
import type { Entered } from "../../protocol/index.ts";

/** Words that are an answer, or that change as one is given. */
const notAsking = `label, button, select, textarea, output, [contenteditable], [aria-live], [role=status], [role=alert],
  [data-lavish-status], [data-letmeknow-status]`;

export function isField(element: Element): boolean {
  return isControl(element) || element.hasAttribute("contenteditable");
}

/** Two fields have the same meaning if what is entered in one says the same in the other. */
export function meaningOf(field: Element): string | undefined {
  if (!isField(field)) return undefined;
  const question = questionAround(field);
  const group = field.closest("fieldset, [role=radiogroup], [role=group]");
  const row = field.closest(rows);
  const asking = [
    ...(question ? headingsFor(field, question, lastingTitleOf) : []),
    question && !row && sentenceAsking(field, question),
    group && (accessibleName(group) || wordsOf(group.querySelector("legend"))),
    row && firstWords(row),
    // A slider's label often shows its value.
    field.matches("[type=range]") ? ownLabel(field).replace(/[\d.,]/g, "") : ownLabel(field),
  ];
  const parts = [
    [field.localName, field.getAttribute("type"), field.getAttribute("name"), markedKey(field)],
    asking.map((words) => words && withoutSerial(words)),
    isBox(field) && field.value,
  ];
  // Where words are spaced depends on the styles.
  return digest(JSON.stringify(parts).replace(/\s/g, ""));
}

/** Undefined if the field is as the markup has it, or is no answer. */
export function enteredIn(field: Element): Entered | undefined {
  if (!isField(field) || field.matches("[type=file], [type=search], [role=search] *, search *")) return undefined;
  // To go back to the default option is a choice too.
  if (isControl(field) && isPristine(field) && !field.matches("[type=radio]:checked")) return undefined;
  const question = questionAround(field);
  const [title = "", lead = ""] = question ? headingsFor(field, question, titleOf) : [];
  const names = [title, !title.includes(lead) && lead, !isBox(field) && ownLabel(field)];
  return {
    where: names.filter(Boolean).join(" · "),
    choices: choicesIn(field),
    isTyped: !isBox(field) && !field.matches("select, [type=range], [type=color]"),
  };
}

export function choicesIn(field: Element): string[] {
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map(optionLabel);
  return isBox(field) && field.checked ? [ownLabel(field) || field.value] : [];
}

export function optionLabel(option: HTMLOptionElement): string {
  return clip(option.label, 120);
}

function ownLabel(field: Element): string {
  const label = isControl(field) ? labelOf(field) : accessibleName(field);
  const after = isBox(field) && field.nextSibling instanceof Text ? field.nextSibling.data : "";
  return label || clip(collapse(after).trim(), 120);
}

function isBefore(node: Node, field: Element): boolean {
  return Boolean(node.compareDocumentPosition(field) & Node.DOCUMENT_POSITION_FOLLOWING);
}

/** A form may ask several things, each under a heading. One with no title is known by the words that lead it in. */
function headingsFor(field: Element, question: Element, titleFor: (question: Element) => string): string[] {
  const headings = [...question.querySelectorAll("h1, h2, h3, h4, h5, h6")].filter((each) => !each.closest("label"));
  const title = wordsOf(headings.findLast((heading) => isBefore(heading, field))) || accessibleName(question);
  if (title) return [title];
  const card = question.parentElement;
  const isAlone = card && !card.matches("body, main") && card.querySelectorAll(`form, ${marked}`).length === 1;
  const lead = firstWords(isAlone && !card.querySelector("h1") ? card : question, (node) => !isInOtherRow(node, field));
  return [titleFor(question), lead];
}

/** Whether words are in a row that has fields of its own, and so say nothing about this one. */
function isInOtherRow(node: Text, field: Element): boolean {
  const row = node.parentElement?.closest(rows);
  return Boolean(row && !row.contains(field) && row.querySelector("input, select, textarea, [contenteditable]"));
}

/** The last words before a field that end in a question mark. */
function sentenceAsking(field: Element, question: Element): string {
  let asking: Text | undefined;
  for (const node of textNodes(question)) {
    if (!isBefore(node, field)) break;
    if (/[?？؟]\s*$/.test(node.data) && isAsking(node)) asking = node;
  }
  const holder = asking?.parentElement;
  return holder?.querySelector("input, select, textarea") ? collapse(asking?.data ?? "").trim() : wordsOf(holder);
}

function firstWords(element: Element, counts: (node: Text) => boolean = () => true): string {
  for (const node of textNodes(element)) {
    if (/\p{L}/u.test(node.data) && isAsking(node) && counts(node)) return clip(collapse(node.data).trim(), 80);
  }
  return "";
}

function isAsking(node: Text): boolean {
  return !node.parentElement?.closest(notAsking);
}
