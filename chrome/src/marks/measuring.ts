import type { Needs } from "../app.ts";
import { isEqual } from "../core/derive.ts";
import { computed, effect, signal } from "../core/signals.ts";
import { anchorOf } from "../layout/issues.ts";
import type { Anchor, Load, Mark, Placement, Target } from "../protocol.ts";
import { markId, numberIn } from "./ids.ts";
import { widthOf } from "./pins.ts";
import { type Anchors, isFound } from "./placements.ts";

type Parts = Needs<"review" | "artifact" | "notes" | "pins" | "conversation" | "writing" | "spotlight" | "placements">;

/** How many sent notes, from the newest, are followed through each save. */
const maxFollowed = 500;

/** Has the targets of notes found in the revision shown, and has the SDK measure whatever is to be drawn. */
export function measureMarks(parts: Parts): void {
  const { artifact, spotlight, placements } = parts;
  const anchors = computed(() => anchorsOf(parts));
  placements.follow(anchors);

  /** The mark that the page is to scroll to, as soon as the SDK knows of it. */
  const destination = signal<string>();
  spotlight.reveals.listen(({ id }) => (destination.value = id));

  let told: { shown: Load; marks: Mark[] } | undefined;
  effect(() => {
    const shown = artifact.shown.value;
    if (!shown) return;
    const isNewLoad = told?.shown !== shown;
    // The outlines of the revision before stay up until the new ones are known, so that they do not blink.
    if (isNewLoad && !placements.isComplete.value) return;
    const marks = [...noteMarks(parts, anchors.value), ...revealedElement(parts)];
    if (isNewLoad || !isEqual(marks, told?.marks)) artifact.send("marks", marks);
    told = { shown, marks };

    const id = destination.value;
    if (id === undefined || !marks.some((mark) => mark.id === id)) return;
    destination.value = undefined;
    artifact.send("reveal", id);
  });
}

function anchorsOf({ review, notes, pins, conversation, writing, spotlight }: Parts): Anchors {
  const anchors = new Map<string, Anchor>();
  const sent = conversation.shownThreads.value.slice(-maxFollowed).map((thread) => thread.last);
  const pinned = [...pins.byMark.value.values()].slice(-maxFollowed).map((pin) => pin.note);
  for (const note of [...pinned, ...sent, ...notes.unsent.value]) {
    if (note.anchor) anchors.set(note.prompt_id, note.anchor);
  }
  const issue = review.issues.value.find(({ id }) => markId("issue", id) === spotlight.revealed.value);
  if (issue) anchors.set(markId("issue", issue.id), anchorOf(issue));
  const card = writing.card.value;
  if (card) anchors.set(card.promptId, card.anchor);
  return anchors;
}

function noteMarks({ notes, pins, writing, spotlight, placements }: Parts, anchors: Anchors): Mark[] {
  const card = writing.card.value;
  const drawn = new Set([
    ...pins.byMark.value.keys(),
    ...notes.unsent.value.filter((note) => !note.reply_to).map((note) => note.prompt_id),
    card?.promptId,
    spotlight.revealed.value,
  ]);
  const placed = placements.byMark.value;
  return [...anchors].flatMap(([id, anchor]) => {
    const placement = placed.get(id);
    if (!drawn.has(id) || !placement || !isFound(placement)) return [];
    const pin = pins.byMark.value.get(id);
    // Words that have changed since the note was begun are not offered for retyping.
    const describe = card?.promptId === id && card.selected === undefined && !placement.words;
    return [{ id, target: targetAt(anchor, placement), pinWidth: pin && widthOf(pin), describe }];
  });
}

function targetAt(anchor: Anchor, { element, offset, length, status }: Placement): Target {
  const kind = length > 0 ? "text" : anchor.kind;
  return { ...anchor, kind, element, offset, length, quote: status === "changed" ? "" : anchor.quote };
}

function revealedElement({ spotlight }: Parts): Mark[] {
  const element = numberIn("element", spotlight.revealed.value);
  if (!element) return [];
  const target: Target = { kind: "element", tag: "", element, selector: "", label: "", quote: "" };
  return [{ id: markId("element", element), target }];
}
