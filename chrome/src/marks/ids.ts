// The ids of the marks that are not notes. A note's mark has the note's prompt id.

/** A layout issue has its id, and an element its number. */
type Kind = "issue" | "element";

export function markId(kind: Kind, name: string | number): string {
  return `${kind}:${name}`;
}

/** The number in the id of a mark of this kind, or undefined for any other mark. */
export function numberIn(kind: Kind, id: string | undefined): number | undefined {
  return id?.startsWith(`${kind}:`) ? Number(id.slice(kind.length + 1)) : undefined;
}
