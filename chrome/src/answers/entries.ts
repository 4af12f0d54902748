// Keeps what the person has entered in the page's fields, when a save takes a field away or the tab is closed.
import type { Needs } from "../app.ts";
import { newName } from "../core/names.ts";
import { recall, remember } from "../core/remembered.ts";
import { action, computed } from "../core/signals.ts";
import { checkedControls } from "../frame/payloads.ts";
import { byOrder, type ShownNote } from "../notes/note.ts";
import { keptPrefix } from "../notes/writing.ts";
import type { FromPage, KeptControl } from "../protocol.ts";

type Parts = Needs<"boot" | "review" | "artifact" | "notices" | "notes">;

export function keepEntries(parts: Parts): void {
  parts.artifact.on(
    "lost",
    action((lost: FromPage["lost"]) => rescue(parts, lost)),
  );
  carryBetweenVisits(parts);
}

/** Makes drafts of typed words, and says what has gone. What is in a sent answer has done its work. */
function rescue(parts: Parts, { files, entries }: FromPage["lost"]): void {
  const { notes, notices } = parts;
  const answers = answersOnPage(parts);
  const sentences = new Set<string>();
  const sentFiles = answers.filter((note) => note.state === "sent").flatMap((note) => note.attachments ?? []);
  const lostFiles = files.filter((file) => !sentFiles.some(({ name }) => name === file));
  if (lostFiles.length > 0) sentences.add(`Its form no longer holds ${lostFiles.join(", ")}.`);
  for (const entry of entries) {
    const { entered, values } = entry;
    const holder = answers.findLast((note) => holds(note, entry));
    if (!entered || holder?.state === "sent" || holder?.sending) continue;
    // The words come first, since a draft's row shows only its start.
    const prompt = [values[0], entered.where && `(${entered.where})`].filter(Boolean).join(" ");
    if (holder) {
      sentences.add("An answer that you queued is to the earlier version, and is still queued.");
    } else if (!entered.isTyped) {
      sentences.add(`It no longer holds your choice of ${entered.choices.join(", ")}.`);
    } else if (notes.isClosed.value) {
      sentences.add(`It no longer holds what you typed: ${values[0]}`);
    } else if (!notes.unsent.value.some((note) => note.prompt === prompt)) {
      notes.put(keptPrefix + newName(), { state: "draft", prompt });
      sentences.add("What you had typed in it is kept as a draft.");
    }
  }
  if (sentences.size > 0) notices.alert(["The page has changed.", ...sentences].join(" "));
}

/** A page opens with its queued answers filled in, and with what was in no answer when it was last left. */
function carryBetweenVisits(parts: Parts): void {
  const { boot, review, artifact } = parts;
  const storageKey = () => `entered:${boot.key}:${artifact.page.value}`;
  const stored = () => checkedControls(recall("localStorage", storageKey()));

  function leave(): void {
    const answers = answersOnPage(parts);
    const own = artifact.view.controls.filter((entry) => entry.entered && !answers.some((note) => holds(note, entry)));
    if (own.length === 0) return;
    // Another tab may have left some too.
    const others = stored().filter(({ key }) => !own.some((entry) => entry.key === key));
    remember("localStorage", storageKey(), [...others, ...own.map((entry) => ({ ...entry, focused: false }))]);
  }
  addEventListener("pagehide", leave);
  artifact.openings.listen(({ isNewPage }) => isNewPage && artifact.shown.value && leave());

  const visited = computed(() => (review.isSynced.value ? artifact.shown.value?.page : undefined));
  visited.subscribe((page) => {
    if (page === undefined) return;
    const queued = answersOnPage(parts).filter((note) => note.state === "queued" && !note.sending);
    const left = stored();
    if (left.length > 0) remember("localStorage", storageKey(), null);
    // An answer with no key is one of a series, and its form has moved on to the next.
    const entries = [...queued.filter((note) => note.input?.key).flatMap(heldBy), ...left];
    if (entries.length > 0) artifact.send("refill", entries);
  });
}

function answersOnPage({ artifact, notes }: Parts): ShownNote[] {
  const all = [...notes.all.value.values()];
  return all.filter((note) => note.input?.page === artifact.page.value && !note.theirs).sort(byOrder);
}

export function heldBy({ input }: ShownNote): KeptControl[] {
  try {
    return checkedControls(JSON.parse(input?.held ?? "[]"));
  } catch {
    return [];
  }
}

/** A script may read any field, so an answer that does not list its fields is searched for the words. */
function holds(note: ShownNote, { meaning, values, entered }: KeptControl): boolean {
  const [words = ""] = values;
  if (note.input?.held) {
    return heldBy(note).some((held) => held.meaning === meaning && `${held.values}` === `${values}`);
  }
  const isInData = note.input?.data?.includes(JSON.stringify(words)) ?? false;
  return Boolean(entered?.isTyped) && (isInData || note.prompt.includes(words.trim()));
}
