// Turns the server's list into what is stepped through, and says how its parts read.
import { formatTime } from "../core/text.ts";
import type { Change, ChangeList, Detail, Round } from "../protocol.ts";

export interface Entry {
  /** It is the same in every list that has this change on this line, whichever page is on screen. */
  id: string;
  change: Change;
}

export interface FileEntries {
  file: string;
  entries: Entry[];
}

export function entriesOf(list: ChangeList | undefined): Entry[] {
  const counts = new Map<string, number>();
  return (list?.changes ?? []).map((change) => {
    const name = JSON.stringify([change.file, change.line, change.kind]);
    const nth = counts.get(name) ?? 0;
    counts.set(name, nth + 1);
    return { id: `${name}${nth}`, change };
  });
}

export function byFile(entries: Entry[]): FileEntries[] {
  const groups = new Map<string, FileEntries>();
  for (const entry of entries) {
    const { file } = entry.change;
    const group = groups.get(file) ?? { file, entries: [] };
    group.entries.push(entry);
    groups.set(file, group);
  }
  return [...groups.values()];
}

/** The entry that is one step from the selected one. The ends join, and from none the steps lead to them. */
export function stepFrom(entries: Entry[], selected: string | undefined, by: 1 | -1): Entry | undefined {
  const at = entries.findIndex(({ id }) => id === selected);
  if (at < 0) return entries.at(by > 0 ? 0 : -1);
  return entries.at((at + by) % entries.length);
}

export function hasPlace({ elements, selectors }: Change): boolean {
  return Boolean(elements?.length || selectors?.length);
}

export interface Phrase {
  kind: "kept" | "added" | "removed";
  text: string;
}

/** What words can gain or lose while they stay. The value of such a detail is those words, in quotes. */
const wordStyles =
  /^(bold|italics|underline|strike-through|highlight|code|key|link|\w+script|small print|label|badge)$/;

/** Reads as "fill: white to red", or "bold removed from “billing”". */
export function phrasesOf({ name, before, after }: Detail): Phrase[] {
  const kept = (text: string): Phrase => ({ kind: "kept", text });
  const old: Phrase = { kind: "removed", text: before };
  const fresh: Phrase = { kind: "added", text: after };
  if (before && after) return [kept(`${name}: `), old, kept(" to "), fresh];
  if (wordStyles.test(name) && (before || after).startsWith("“")) {
    return [kept(after ? `${name} added to ${after}` : `${name} removed from ${before}`)];
  }
  if (after) return [kept(`${name}: `), fresh, kept(" added")];
  return before ? [kept(`${name}: `), old, kept(" removed")] : [kept(name)];
}

/** What a person would call the moment that is compared with. */
export function roundName({ number, at }: Round, isGuest: boolean): string {
  if (number > 0) return `round ${number}, ${formatTime(at)}`;
  return isGuest ? "you were invited" : "first opened";
}
