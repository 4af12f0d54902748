// What the inbox lists for a search, line by line.
import type { InboxRow, NoteMatch, NoteMatches, Turn } from "../protocol.ts";

export type Line = { key: string } & (
  | { kind: "heading"; turn: Turn; count: number }
  | { kind: "review"; review: InboxRow }
  | { kind: "note"; note: NoteMatch; path: string }
  | { kind: "remark"; text: string }
  | { kind: "empty"; hasReviews: boolean }
);

export interface Sought {
  query: string;
  matches: NoteMatches;
  state: "done" | "searching" | "failed";
}

/** Search finds the rest. */
const shownOfEach = 100;

/** A review is listed if its title or path matches, or one of its notes does. Those notes follow it. */
export function linesOf(reviews: InboxRow[], { query, matches, state }: Sought): Line[] {
  const words = query.toLowerCase().split(/\s+/);
  const notesOf = Map.groupBy(matches.notes, ({ key }) => key);
  const found = reviews.filter((review) => notesOf.has(review.key) || isNamed(review, words));
  if (found.length === 0 && state === "done") return [{ key: "empty", kind: "empty", hasReviews: reviews.length > 0 }];

  const lines: Line[] = [];
  if (state === "failed") lines.push(remark("failed", "Notes could not be searched, only titles and paths."));
  for (const [turn, group] of Map.groupBy(found, ({ status }) => status.turn)) {
    lines.push({ key: `heading ${turn}`, kind: "heading", turn, count: group.length });
    const shown = group.filter(({ key }, i) => i < shownOfEach || notesOf.has(key));
    for (const review of shown) lines.push(...reviewLines(review, notesOf.get(review.key) ?? []));
    const rest = group.length - shown.length;
    if (rest > 0) lines.push(remark(`more ${turn}`, `Search to find the other ${rest}.`));
  }
  if (matches.has_more) {
    lines.push(remark("more notes", `These are the newest ${matches.notes.length} notes. Add a word to find others.`));
  }
  return lines;
}

function isNamed({ title, name, folder }: InboxRow, words: string[]): boolean {
  const text = `${title} ${folder}/${name}`.toLowerCase();
  return words.every((word) => text.includes(word));
}

function reviewLines(review: InboxRow, notes: NoteMatch[]): Line[] {
  const { key, path } = review;
  const under = notes.map((note, i): Line => ({ key: `${key} ${i}`, kind: "note", note, path }));
  return [{ key, kind: "review", review }, ...under];
}

function remark(key: string, text: string): Line {
  return { key, kind: "remark", text };
}
