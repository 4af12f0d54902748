// What each of the converter's shapes stands for in the source. This is decided once, on the scene as it was
// converted, so that nothing a person does to a shape can change it.
import { type Block, blocksOf } from "./blocks.ts";
import { inRows } from "./members.ts";
import { type Kind, kindOf, nodeOf, quote, spellName } from "./mermaid.ts";
import { centreOf, distance, isBox, jitter, least, reach, type Shape, styleOf, surrounds } from "./outline.ts";

/** A group is a subgraph, a namespace or a composite state. The start and the end are a state diagram's `[*]`. */
export type Role = "node" | "group" | "note" | "start" | "end";

/** One thing of the source, which can be many shapes. */
export interface Figure {
  role: Role;
  /** How the source writes it. */
  name: string;
  /** The boxes without which it is gone. A participant has one at each end of its lifeline. */
  bodies: Shape[];
  /** The shapes that show its name. */
  titles: Shape[];
  /** A class's members or an entity's attributes, each as the texts on its line. */
  rows: Shape[][];
  /** Its other shapes, such as dividers and limbs. */
  parts: Shape[];
  lifeline?: Shape;
}

export interface Roles {
  kind: Kind;
  source: string;
  figures: Figure[];
  blocks: Block[];
  /** The shapes that stand for none of these, and are not arrows. */
  others: Shape[];
}

export const shapesOf = ({ bodies, titles, rows, parts, lifeline }: Figure): Shape[] => [
  ...new Set([...bodies, ...titles, ...rows.flat(), ...parts, ...(lifeline ? [lifeline] : [])]),
];

function isNote(shape: Shape, kind: Kind): boolean {
  if (shape.type !== "rectangle") return false;
  if (kind === "state") return shape.id.includes("----note");
  const isDashed = styleOf(shape).line === "dashed";
  return isDashed && (kind === "sequence" ? !shape.node : kind === "class" && /^note\d+$/.test(shape.id));
}

/** The id of the box that a shape belongs to, where the converter says so by ids. */
export function wholeId({ id }: { id: string }, kind: Kind): string {
  if (kind === "sequence") return id.replace(/-bottom(-\d+)?$/, "-top$1");
  return id.replace(/(?<=__namespace)_title$|__(title|inner|divider)$/, "");
}

function figureOf(body: Shape, shapes: Shape[], boxes: Shape[], kind: Kind, source: string): Figure {
  const attached = shapes.filter((each) => each !== body && wholeId(each, kind) === body.id);
  const bodies = kind === "sequence" ? [body, ...attached] : [body];
  const pieces = shapes.filter(({ isPart, node }) => isPart && bodies.some((each) => each.node === node));
  const band = attached.find(({ id }) => id.endsWith("_title"));
  const texts = pieces.filter(({ text, id }) => text && !id.includes("-icon-"));
  // An actor, a double circle and a class with an annotation have their name beside their box, or under the annotation.
  const apart = texts.filter(({ text }) => !text.startsWith("«")).slice(0, bodies.length);
  const titles = band ? [band] : body.text || apart.length === 0 ? bodies : apart;
  const isGroup = band !== undefined || (kind === "flowchart" && boxes.some((each) => surrounds(body, each)));
  const name = nodeOf(body, kind);
  const hasNoId = isGroup && /^subGraph\d+$/.test(name) && !source.includes(name);
  const isUnder = (line: Shape) => line.width < 1 && line.y > body.y && Math.abs(line.x - centreOf(body).x) < 2;
  return {
    role: isGroup ? "group" : name !== "[*]" ? "node" : body.id.endsWith("_start") ? "start" : "end",
    name: hasNoId ? quote(titles[0]?.text.replace(/\n/g, " ") ?? "", kind) : spellName(name, kind),
    bodies,
    titles,
    rows: inRows(texts.filter((text) => !titles.includes(text))),
    parts: [...attached, ...pieces],
    lifeline:
      kind === "sequence" ? shapes.find((line) => line.type === "line" && !line.isPart && isUnder(line)) : undefined,
  };
}

export function rolesOf(shapes: Shape[], source: string): Roles {
  // The converter falls back on a picture when it cannot make shapes.
  const kind = shapes.some(({ type }) => type === "image") && shapes.length === 1 ? "other" : kindOf(source);
  const notes = shapes.filter((shape) => isNote(shape, kind));
  const ids = new Set(shapes.map(({ id }) => id));
  const isWhole = (shape: Shape) => wholeId(shape, kind) === shape.id || !ids.has(wholeId(shape, kind));
  const isNamed = ({ id, node }: Shape) => (kind === "sequence" ? /-top(-\d+)?$/.test(id) : node !== undefined);
  const boxes = shapes.filter(
    (shape) => kind !== "other" && isBox(shape) && !shape.isPart && isNamed(shape) && isWhole(shape),
  );
  const figures = [
    ...boxes.filter((box) => !notes.includes(box)).map((box) => figureOf(box, shapes, boxes, kind, source)),
    ...notes.map((note): Figure => ({ role: "note", name: "", bodies: [note], titles: [note], rows: [], parts: [] })),
  ];
  const known = new Set(figures.flatMap(shapesOf));
  // The numbers of messages follow from their order.
  const isNumber = (shape: Shape) => kind === "sequence" && isBox(shape) && /^[\d.]+$/.test(shape.text);
  const others = shapes.filter((shape) => !known.has(shape) && shape.type !== "arrow" && !isNumber(shape));
  return { kind, source, figures, blocks: kind === "sequence" ? blocksOf(others) : [], others };
}

/** The converter writes the label of an edge from a node to itself beside it, as a text of its own. */
export function labelBeside(loop: Shape, texts: Shape[], kind: Kind): Shape | undefined {
  const away = (text: Shape) => distance(text, centreOf(loop));
  const near = texts.filter((text) => away(text) < loop.width + loop.height + 2 * reach);
  // Labels come in the order of their loops, but after a class diagram's cardinalities, which are not level with one.
  if (kind !== "class") return near[0];
  const level = near.filter((text) => Math.abs(centreOf(text).y - centreOf(loop).y) < jitter);
  return least(level, away);
}
