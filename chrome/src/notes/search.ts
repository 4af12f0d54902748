// Which notes and messages a search and a filter let through.
import { fieldsIn, type Reply } from "../protocol.ts";
import type { ShownNote } from "./note.ts";
import { isReply } from "./threads.ts";

type Said = ShownNote | Reply;

export interface Filter {
  label: string;
  /** `said` is a whole thread, or one note or message by itself. */
  accepts(said: Said[]): boolean;
}

const anyNote = (test: (note: ShownNote) => unknown) => (said: Said[]) =>
  said.some((each) => !isReply(each) && test(each));

const lastStatus = (said: Said[]) =>
  said.findLast((each): each is ShownNote => !isReply(each) && each.state === "sent")?.status;

export const everything: Filter = { label: "All", accepts: () => true };

export const filters: Filter[] = [
  everything,
  { label: "Blocking", accepts: anyNote((note) => note.blocking) },
  { label: "Questions", accepts: (said) => said.some(isQuestion) },
  { label: "Declined", accepts: (said) => lastStatus(said) === "declined" },
  { label: "Not changed", accepts: (said) => lastStatus(said) === "unchanged" },
  { label: "Messages", accepts: ([first]) => first !== undefined && (isReply(first) || isMessage(first)) },
];

export function authorFilter(name: string): Filter {
  return { label: `From ${name}`, accepts: anyNote((note) => authorOf(note) === name) };
}

export function authorOf({ author, theirs }: ShownNote): string {
  return theirs ? (author ?? "the owner") : "you";
}

/** Whether a note is part of the talk with the agent, and about nothing on the page. */
export function isMessage({ anchor, input }: ShownNote): boolean {
  return !anchor && (!input || Boolean(input.question));
}

export function termsOf(query: string): string[] {
  return folded(query).split(/\s+/).filter(Boolean);
}

/** Whether each term is somewhere in the words, the targets or the answers. A term such as "#12" finds that note. */
export function matches(said: Said[], terms: string[]): boolean {
  const has = (each: Said, term: string) =>
    searchable(each).includes(term) || (!isReply(each) && term === `#${each.id}`);
  return terms.every((term) => said.some((each) => has(each, term)));
}

/** A reply's words without their markup. A template's content is inert. */
export function plainText({ html }: Reply): string {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.textContent.trim();
}

function isQuestion(said: Said): boolean {
  return isReply(said) ? Boolean(said.options) || said.outcome === "question" : said.intent === "question";
}

const searchables = new WeakMap<Said, string>();

function searchable(said: Said): string {
  let text = searchables.get(said);
  if (text === undefined) {
    const parts = isReply(said) ? [plainText(said), ...(said.options?.choices ?? [])] : partsOf(said);
    text = folded(parts.join("\n"));
    searchables.set(said, text);
  }
  return text;
}

function partsOf({ prompt, old, anchor, input, author }: ShownNote): (string | undefined)[] {
  const fields = input ? fieldsIn(input).flatMap(({ label, value }) => [label, value]) : [];
  const answer = [input?.text, ...(input?.choices ?? []), ...(input?.edits ?? []), ...fields];
  return [prompt, old, anchor?.label, anchor?.quote, author, ...answer];
}

/** Case and accents do not count. */
function folded(text: string): string {
  return text
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
}
