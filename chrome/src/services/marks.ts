import type { Anchor, Load, Mark, Placement, PlaceRequest, PlaceResult } from "../../../sdk/src/protocol/index.ts";
import { notesOf, unsentOf } from "../store/notes.ts";
import type { AppStore, State } from "../store/state.ts";
import type { Api } from "./api.ts";
import type { Artifact } from "./artifact.ts";

export function isFound(placement: Placement | undefined): boolean {
  return placement !== undefined && placement.status !== "gone" && placement.status !== "ambiguous";
}

/** Finds the targets of unsent notes in the revision shown, and has the SDK measure them. */
export function followTargets(store: AppStore, api: Api, artifact: Artifact): void {
  let placedIn: Load | undefined;
  let asked = new Set<string>();
  let told: string | undefined;
  let waiting = 0;
  let scrolledTo: State["revealed"];

  async function place(shown: Load, anchors: [string, Anchor][]): Promise<void> {
    const request: PlaceRequest = { revision: shown.revision, anchors: anchors.map(([, anchor]) => anchor) };
    waiting++;
    try {
      const { placements } = await api.post<PlaceResult>("placements", request).finally(() => waiting--);
      if (store.state.shown !== shown) return;
      const placed = new Map(store.state.placements);
      placements.forEach((placement, i) => void placed.set(anchors[i]?.[0] ?? "", placement));
      store.update({ placements: placed });
    } catch {
      // They are asked for again when the connection is back.
      for (const [id] of anchors) asked.delete(id);
    }
  }

  store.watch(
    (state) => [notesOf(state), state.card, state.revealed, state.shown, state.connection],
    (state) => {
      const { shown } = state;
      if (!shown) return;
      const isNew = shown !== placedIn;
      const placements = new Map(isNew ? [] : state.placements);
      if (isNew) [placedIn, asked, told] = [shown, new Set(), undefined];
      const fresh = [...anchorsOf(state)].filter(([id, anchor]) => !asked.has(id) && anchor.page === shown.page);
      const older: [string, Anchor][] = [];
      for (const [id, anchor] of fresh) {
        asked.add(id);
        if (anchor.revision === shown.revision && anchor.label) placements.set(id, asPicked(anchor));
        else older.push([id, anchor]);
      }
      if (fresh.length > 0 || isNew) store.update({ placements });
      if (older.length > 0) void place(shown, older);
    },
  );

  store.watch(
    (state) => [notesOf(state), state.card, state.revealed, state.placements, state.shown],
    (state) => {
      // The outlines of the revision before stay up until the new ones are known, so that they do not blink.
      if (told === undefined && waiting > 0) return;
      const marks: Mark[] = [];
      for (const [id, anchor] of anchorsOf(state)) {
        const at = state.placements.get(id);
        if (at && isFound(at)) marks.push({ id, target: { ...anchor, element: at.element, offset: at.offset } });
      }
      const summary = marks.map(({ id }) => id).join();
      if (summary !== told) artifact.send("marks", marks);
      told = summary;
      if (marks.length === 0 && state.outlines.size > 0) store.update({ outlines: new Map() });
      if (state.revealed !== scrolledTo && marks.some(({ id }) => id === state.revealed?.promptId)) {
        scrolledTo = state.revealed;
        artifact.send("reveal", state.revealed?.promptId ?? "");
      }
    },
  );
}

function asPicked(anchor: Anchor): Placement {
  return { status: "exact", element: anchor.element, offset: anchor.offset ?? 0, line: 0, end_line: 0 };
}

function anchorsOf(state: State): Map<string, Anchor> {
  const anchors = new Map<string, Anchor>();
  const revealed = state.revealed && notesOf(state).get(state.revealed.promptId);
  for (const note of [...unsentOf(state), ...(revealed ? [revealed] : [])]) {
    if (note.anchor) anchors.set(note.prompt_id, note.anchor);
  }
  if (state.card) anchors.set(state.card.promptId, state.card.anchor);
  return anchors;
}
