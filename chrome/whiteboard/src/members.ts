// The lines in the box of a class or an entity: its name, and its members or attributes.
import { type Kind, linesOf } from "./mermaid.ts";
import { centreOf, type Shape } from "./outline.ts";

/** The words of a shape, and the members that were typed with them. */
export interface Typed {
  text: string;
  members: string[];
}

/** Gathers texts that follow one another and stand level. */
export function inRows(texts: Shape[]): Shape[][] {
  const rows: Shape[][] = [];
  for (const text of texts) {
    const row = rows.at(-1);
    if (row?.[0] && Math.abs(centreOf(row[0]).y - centreOf(text).y) < text.height / 2) row.push(text);
    else rows.push([text]);
  }
  return rows;
}

/**
 * Of the lines that a person typed, one is the shape's own and the others are new members. Its own is the one that it
 * had, or else the first that is no annotation. Words that the source had on several lines stay together.
 */
export function splitTyped(typed: string, kind: Kind, was = ""): Typed {
  if (!typed.includes("\n") || was.includes("\n")) return { text: typed, members: [] };
  // A row of dashes only divides the box.
  const lines = linesOf(typed).filter((line) => !/^[-_=—]*$/.test(line));
  const isAnnotation = (line: string) => kind === "class" && /^(<<|«)/.test(line);
  const own = lines.includes(was) ? lines.indexOf(was) : lines.findIndex((line) => !isAnnotation(line));
  const members = lines.filter((_, i) => i !== own);
  return { text: lines[own] ?? "", members };
}

/** Reads a new box's label, and then the texts that stand in it, from the top down. */
export function readBox(box: Shape, inside: Shape[], kind: Kind): Typed {
  const texts = inside.filter(({ type }) => type === "text").sort((a, b) => centreOf(a).y - centreOf(b).y);
  const rows = inRows(texts).map((row) => row.sort((a, b) => a.x - b.x).map(({ text }) => text));
  return splitTyped([box.text, ...rows.map((cells) => cells.join(" "))].join("\n"), kind);
}
