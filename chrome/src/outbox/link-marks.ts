// The owner's link and a guest's can be opened in one browser, where they share a database. So the name of whatever a
// tab leaves there ends in a mark of its link. Earlier releases left names with no mark.
import { newName } from "../core/names.ts";
import type { Boot } from "../protocol.ts";

/** A guest who is invited again has the same mark, and so gets back what they wrote. */
function markOf({ guest_mark }: Boot): string {
  return guest_mark ? `_guest-${guest_mark}` : "_owner";
}

export function newMarkedName(boot: Boot): string {
  return newName() + markOf(boot);
}

export function isMarked(name: string): boolean {
  return name.includes("_");
}

export function hasOwnMark(name: string, boot: Boot): boolean {
  return name.endsWith(markOf(boot));
}
