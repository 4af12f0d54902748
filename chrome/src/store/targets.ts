import type { Anchor, Placement } from "../../../sdk/src/protocol/index.ts";
import type { State } from "./state.ts";

export function isFound(placement: Placement | undefined): boolean {
  return placement !== undefined && placement.status !== "gone" && placement.status !== "ambiguous";
}

/** Within one revision, a script may only have put the element away for now, as a tab does. */
export function isUnfound({ unfound, shown }: State, promptId: string, anchor: Anchor): boolean {
  return unfound.has(promptId) && anchor.page === shown?.page && anchor.revision !== shown.revision;
}

/** Where a note's target stands in the revision shown, by the server's word and the page's. */
export function placementOf(state: State, promptId: string, anchor: Anchor | undefined): Placement | undefined {
  const placement = state.viewing ? undefined : state.placements.get(promptId);
  // A note that was posted or imported may name nothing that could be looked for.
  if (anchor && !anchor.element && !anchor.quote && !anchor.generated && !isFound(placement)) return undefined;
  return placement && anchor?.generated && isUnfound(state, promptId, anchor)
    ? { ...placement, status: "gone" }
    : placement;
}
