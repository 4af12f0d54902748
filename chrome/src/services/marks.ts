import type {
  Anchor,
  Load,
  Mark,
  Placement,
  PlaceRequest,
  PlaceResult,
  Target,
} from "../../../sdk/src/protocol/index.ts";
import { anchorOf, issueMark } from "../store/issues.ts";
import { notesOf, unsentOf } from "../store/notes.ts";
import type { AppStore, State } from "../store/state.ts";
import { isFound } from "../store/targets.ts";
import { pinsOf, shownThreads } from "../store/threads.ts";
import type { Api } from "./api.ts";
import type { Artifact } from "./artifact.ts";

/** How many sent notes, from the newest, are followed through each save. */
const maxFollowed = 500;

/** Finds the targets of notes in the revision shown, and has the SDK measure whatever is to be drawn. */
export function followTargets(store: AppStore, api: Api, artifact: Artifact): void {
  let placedIn: Load | undefined;
  let asked = new Map<string, string>();
  let told: string | undefined;
  let waiting = 0;
  let scrolledTo: State["revealed"];

  async function place(shown: Load, anchors: [string, Anchor][]): Promise<void> {
    anchors.sort(([, a], [, b]) => a.revision - b.revision);
    const request: PlaceRequest = { revision: shown.revision, anchors: anchors.map(([, anchor]) => anchor) };
    const blocking = Number(anchors.some(([, anchor]) => anchor.revision !== shown.revision));
    waiting += blocking;
    const result = await api.post<PlaceResult>("placements", request).catch(() => undefined);
    waiting -= blocking;
    const placements = new Map(store.state.placements);
    for (const [i, [id, anchor]] of anchors.entries()) {
      const placement = result?.placements[i];
      if (store.state.shown !== shown || asked.get(id) !== nameOf(anchor)) continue;
      // With no answer, it is asked for again when the connection is back.
      if (!placement) asked.delete(id);
      else if (isFound(placement) || !isAsPicked(anchor, shown)) placements.set(id, placement);
    }
    store.update({ placements });
  }

  store.watch(
    (state) => [notesOf(state), state.card, state.revealed, state.doneShown, state.shown, state.connection],
    (state) => {
      const { shown } = state;
      if (!shown) return;
      const isNew = shown !== placedIn;
      if (isNew) [placedIn, asked, told] = [shown, new Map(), undefined];
      const placements = new Map(isNew ? [] : state.placements);
      const fresh = [...anchorsOf(state)].filter(
        ([id, anchor]) => asked.get(id) !== nameOf(anchor) && anchor.page === shown.page,
      );
      for (const [id, anchor] of fresh) {
        asked.set(id, nameOf(anchor));
        const { element, offset = 0, length = 0 } = anchor;
        if (isAsPicked(anchor, shown))
          placements.set(id, { status: "exact", element, offset, length, line: 0, end_line: 0 });
      }
      if (fresh.length > 0 || isNew) store.update({ placements });
      if (fresh.length > 0) void place(shown, fresh);
    },
  );

  store.watch(
    (state) => [
      notesOf(state),
      state.replies,
      state.card,
      state.revealed,
      state.placements,
      state.drawer === "changes" && state.changes,
    ],
    (state) => {
      // The outlines of the revision before stay up until the new ones are known, so that they do not blink.
      if (told === undefined && waiting > 0) return;
      const marks = [...noteMarks(state), ...changeMarks(state)];
      const summary = JSON.stringify(marks);
      if (summary !== told) artifact.send("marks", marks);
      told = summary;
      if (state.revealed !== scrolledTo && marks.some(({ id }) => id === state.revealed?.promptId)) {
        scrolledTo = state.revealed;
        artifact.send("reveal", state.revealed?.promptId ?? "");
      }
    },
  );
}

function nameOf({ revision, element, offset, selector }: Anchor): string {
  return [revision, element, offset ?? 0, selector].join();
}

/** A note that a script posted has no label, and only the server can find its target. */
function isAsPicked(anchor: Anchor, shown: Load): boolean {
  return anchor.revision === shown.revision && anchor.label !== "";
}

function anchorsOf(state: State): Map<string, Anchor> {
  const anchors = new Map<string, Anchor>();
  const sent = shownThreads(state).map((thread) => thread.last);
  for (const note of [...sent.slice(-maxFollowed), ...unsentOf(state)]) {
    if (note.anchor) anchors.set(note.prompt_id, note.anchor);
  }
  const issue = state.issues.find((each) => issueMark(each) === state.revealed?.promptId);
  if (issue) anchors.set(issueMark(issue), anchorOf(issue));
  if (state.card) anchors.set(state.card.promptId, state.card.anchor);
  return anchors;
}

function noteMarks(state: State): Mark[] {
  const drawn = [...pinsOf(state).map((pin) => pin.note), ...unsentOf(state).filter((note) => !note.reply_to)];
  const ids = new Set([...drawn.map((note) => note.prompt_id), state.card?.promptId, state.revealed?.promptId]);
  return [...anchorsOf(state)].flatMap(([id, anchor]) => {
    const at = state.placements.get(id);
    return ids.has(id) && at && isFound(at) ? [{ id, target: placed(anchor, at) }] : [];
  });
}

function placed(anchor: Anchor, { element, offset, length, status }: Placement): Target {
  const kind = length > 0 ? "text" : anchor.kind;
  return { ...anchor, kind, element, offset, length, quote: status === "changed" ? "" : anchor.quote };
}

/** Ids are "change:" and the block's place in the list, or "element:" and a number, for one that is only revealed. */
function changeMarks({ changes, drawer, revealed }: State): Mark[] {
  const target = (element: number): Target => ({
    kind: "element",
    tag: "",
    element,
    selector: "",
    label: "",
    quote: "",
  });
  const blocks = drawer === "changes" ? (changes?.blocks ?? []) : [];
  const marks = blocks.flatMap((block, i) =>
    block.element > 0 ? [{ id: `change:${i}`, target: target(block.element) }] : [],
  );
  const element = Number(/^element:(\d+)$/.exec(revealed?.promptId ?? "")?.[1]);
  return element > 0 ? [...marks, { id: `element:${element}`, target: target(element) }] : marks;
}
