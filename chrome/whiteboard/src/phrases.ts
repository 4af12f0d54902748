// How a summary names things and places.
import { type Edge, type Graph, isTerminal, type Node } from "./graph.ts";
import { type Kind, label, linesOf, nouns, quote } from "./mermaid.ts";
import { branchOf, type Step } from "./order.ts";
import { areaOf, centreOf, distance, least, type Point, reach, type Shape, surrounds } from "./outline.ts";
import type { Roles } from "./roles.ts";
import { type Row, rowOf } from "./spelling.ts";

const oneLine = (text: string) => linesOf(text).join(" ");
export const isSame = (a: string, b: string) => linesOf(a).join("\n") === linesOf(b).join("\n");

/** Words that are a remark, and need not be valid Mermaid. */
export const remark = (text: string) => JSON.stringify(linesOf(text).join("<br>"));

export function ordinal(n: number): string {
  const ending = Math.floor((n % 100) / 10) === 1 ? undefined : ["th", "st", "nd", "rd"][n % 10];
  return `${n}${ending ?? "th"}`;
}

/** Tells one of several things apart that read alike. */
function which<Item>(item: Item, all: Item[], wordsOf: (item: Item) => string): string {
  const alike = all.filter((each) => oneLine(wordsOf(each)) === oneLine(wordsOf(item)));
  return alike.length > 1 ? ` (the ${ordinal(alike.indexOf(item) + 1)})` : "";
}

const shapeNames: Record<string, string> = {
  freedraw: "freehand",
  image: "a picture",
  ellipse: "an ellipse",
  arrow: "an arrow",
  embeddable: "an embed",
};

export const shapeName = ({ type }: Shape) => shapeNames[type] ?? `a ${type}`;

export class Phrases {
  readonly #kind: Kind;
  readonly #source: string;
  readonly #before: Graph;
  readonly #after: Graph;

  constructor({ kind, source }: Roles, before: Graph, after: Graph) {
    [this.#kind, this.#source, this.#before, this.#after] = [kind, source, before, after];
  }

  /** The converter breaks long labels into lines, which the source does not have. */
  #asWritten(text: string): string {
    return this.#source.includes(oneLine(text)) ? oneLine(text) : text;
  }

  quoted(text: string): string {
    return quote(this.#asWritten(text), this.#kind);
  }

  labelled(text: string): string {
    return text.trim() ? `, labelled ${label(this.#asWritten(text), this.#kind)}` : "";
  }

  node(node: Node): string {
    const old = this.#before.nodes.get(node.key);
    if (node.role === "note" && old) {
      const notes = [...this.#before.nodes.values()].filter(({ role }) => role === "note");
      return `the note ${this.quoted(old.text)}${which(old, notes, ({ text }) => text)}`;
    }
    if (isTerminal(node)) return `the ${node.role}${node.parent ? ` of ${node.parent.name}` : ""}`;
    return node.role === "group" ? `${nouns[this.#kind].group} ${node.name}` : node.name;
  }

  /** A new node or group, as the source is to declare it. */
  declaration({ role, name, text, box }: Node): string {
    const noun = role === "group" ? nouns[this.#kind].group : nouns[this.#kind].node;
    if (box.item) return `${noun} ${name} as the library item ${box.item}`;
    if (this.#kind !== "flowchart") return `${noun} ${name}${text.trim() === name ? "" : this.labelled(text)}`;
    const [open, close] = box.type === "ellipse" ? ["((", "))"] : box.type === "diamond" ? ["{", "}"] : ["[", "]"];
    return `${noun} ${name}${open}${text.trim() ? label(text, this.#kind) : '" "'}${close}`;
  }

  /** Each composite state has a `[*]` of its own. */
  ends({ from, link, to }: Edge): string {
    const scope = [from, to].find(isTerminal)?.parent;
    return `${from.name} ${link} ${to.name}${scope ? ` in ${this.node(scope)}` : ""}`;
  }

  /** An edge of the source, with as much as tells it from the others between the same nodes. */
  edge(old: Edge, shows: "label" | "label if needed" | "label to change"): string {
    const parallel = [...this.#before.edges.values()].filter(
      (each) => this.ends({ ...each, link: "" }) === this.ends({ ...old, link: "" }),
    );
    const showsLabel = shows === "label" || (shows === "label if needed" && parallel.length > 1);
    const text = shows === "label to change" ? ` from ${this.quoted(old.text)}` : showsLabel && this.labelled(old.text);
    return `edge ${this.ends(old)}${text || ""}${which(old, parallel, ({ text }) => text)}`;
  }

  spelling(row: Shape[], { name }: Node): Row {
    const cells = row.map(({ text }) => text);
    return rowOf(cells, name, this.#source, this.#kind);
  }

  /** A member or an attribute of the source. */
  row(row: Shape[], node: Node): string {
    const wordsOf = (cells: Shape[]) => this.spelling(cells, node).written;
    return `${remark(wordsOf(row))}${which(row, node.figure?.rows ?? [], wordsOf)} in ${node.name}`;
  }

  /** A step of a sequence, told apart from others that read alike. */
  step(step: Step, steps: Step[]): string {
    const peers = steps.filter(({ block, isEnd }) => !isEnd && Boolean(block) === Boolean(step.block));
    return `${this.quoted(step.words)}${which(step, peers, ({ words }) => words)}`;
  }

  /** Where a step of a sequence stands, by the one above it in the drawing and the branch that it is in. */
  place(step: Step, steps: Step[]): string {
    const name = (one: Step) => this.step(one, steps);
    const above = steps[steps.indexOf(step) - 1];
    const branch = branchOf(step, steps);
    const inside = branch ? ` inside ${name(branch)}` : "";
    // To say "after" a block's first line could mean after the whole block.
    if (!above || above === branch) return `first${inside}`;
    const opening = above.block && steps.find(({ block }) => block === above.block);
    return opening ? `after the "end" that closes ${name(opening)}${inside}` : `after ${name(above)}${inside}`;
  }

  /** What a point is beside, or where it is on a picture. */
  #beside(point: Point, self: Shape): string {
    const originals = [...this.#before.shapes.values()];
    const [picture] = originals;
    if (picture?.type === "image" && originals.length === 1) {
      const across = Math.round((100 * (point.x - picture.x)) / picture.width);
      return `at ${across}% across and ${Math.round((100 * (point.y - picture.y)) / picture.height)}% down`;
    }
    const cost = (shape: Shape) => distance(shape, point) + areaOf(shape) / 1e7;
    const nodes = [...this.#after.nodes.values()].filter(({ figure, role }) => figure && role !== "note");
    const node = least(nodes, ({ box, lifeline }) => Math.min(cost(box), cost(lifeline ?? box)));
    if (node) return `near ${this.node(node)}`;
    const worded = originals.filter(({ id, text }) => text && id !== self.id && this.#after.shapes.has(id));
    const words = least(worded, cost);
    return words ? `near ${remark(words.text)}` : "";
  }

  near(shape: Shape): string {
    return ` ${this.#beside(centreOf(shape), shape)}`.trimEnd();
  }

  /** Where something was drawn that has no Mermaid form. */
  whereDrawn(shape: Shape): string {
    const nodes = [...this.#after.nodes.values()];
    const tips = this.#after.arrows.get(shape.id)?.tips;
    if (!shape.ends || !tips) {
      const inside = nodes.filter(({ box }) => surrounds(shape, box));
      const outermost = inside.filter(({ parent }) => !parent || !inside.includes(parent));
      return inside.length > 0 ? ` around ${outermost.map((node) => this.node(node)).join(", ")}` : this.near(shape);
    }
    const written = [...this.#after.shapes.values()].filter(({ id, text }) => text && !this.#before.shapes.has(id));
    const [from, to] = shape.ends.map((end, i) => {
      const node = nodes.find((each) => each === tips[i]);
      const words = least(written, (each) => (each.ends ? Infinity : distance(each, end)), reach);
      return node ? this.node(node) : words && remark(words.text);
    });
    if (!from && !to && shape.type !== "arrow") return this.near(shape);
    const [start, end] = shape.ends.map((point) => `a point ${this.#beside(point, shape)}`.trimEnd());
    return ` from ${from ?? start} to ${to ?? end}`;
  }
}
