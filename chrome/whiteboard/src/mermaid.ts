// How each type of diagram spells names, labels and links.
import { type Shape, styleOf } from "./outline.ts";

/** A diagram of any other type has no nodes or edges to speak of. */
export type Kind = "flowchart" | "sequence" | "class" | "er" | "state" | "other";

const openings: [Kind, RegExp][] = [
  ["flowchart", /^(flowchart|graph|swimlane)\b/],
  ["sequence", /^sequenceDiagram/],
  ["class", /^classDiagram/],
  ["er", /^erDiagram/],
  ["state", /^stateDiagram/],
];

export function kindOf(source: string): Kind {
  // An imported drawing can have lost its source, and its boxes and arrows still have their names.
  if (source === "") return "flowchart";
  const afterFrontMatter = source.replace(/^\s*---\s*\n.*?\n\s*---/s, "");
  const body = afterFrontMatter.replace(/%%\{.*?\}%%|%%[^\n]*/gs, "").trimStart();
  return openings.find(([, opening]) => opening.test(body))?.[0] ?? "other";
}

/** What each type calls a node, and a box of nodes and a line in a node if it has those. */
export const nouns: Record<Kind, { node: string; group?: string; member?: string }> = {
  flowchart: { node: "node", group: "subgraph" },
  sequence: { node: "participant" },
  class: { node: "class", group: "namespace", member: "member" },
  er: { node: "entity", member: "attribute" },
  state: { node: "state", group: "composite state" },
  other: { node: "node" },
};

/** What the source calls the node that the converter made a box for. */
export function nodeOf({ id = "", type }: { id?: string; type: string }, kind: Kind): string {
  if (kind === "sequence") return id.replace(/-(top|bottom)(-\d+)?$/, "");
  if (kind === "er") return id.replace(/^entity-(.*)-\d+$/, "$1");
  if (kind === "class") return id.replace(/__namespace(_title)?$/, "");
  return kind === "state" && type === "ellipse" ? "[*]" : id.replace(/__title$/, "");
}

export function spellName(name: string, kind: Kind): string {
  if (/^[\p{L}\p{N}_.-]+$/u.test(name)) return name;
  if (kind === "er") return `"${name}"`;
  return kind === "class" ? `\`${name}\`` : name;
}

/** What Mermaid would read as syntax, markup or a comment in any label. */
const special =
  /["`*]|(?<![\p{L}\p{N}])_|#(?=\w+;)|&(?=#?\w+;)|<(?=[a-z/!<])|\\(?=\\*n)|%(?=%)|(?<=\bfa[bklrs]?):|(?<=direction) /giu;

/** And what it would in each type, some of whose labels stand without quotes. */
const specialIn: Partial<Record<Kind, RegExp>> = {
  sequence: /[#;]|(?<=^:?(no)?wrap):/gi,
  class: /[:;]/g,
  er: /[%\\]/g,
  state: /[:;%]/g,
};

const codeNames: Record<string, string> = { '"': "quot", "&": "amp", "<": "lt" };

export const linesOf = (text: string) => text.trim().split(/\s*\n\s*/);

/** Words in quotes. What is between them can stand as any label of this type of diagram. */
export function quote(text: string, kind: Kind): string {
  const unsafe = new RegExp([special, specialIn[kind] ?? special].map(({ source }) => source).join("|"), "giu");
  const encode = (line: string) => line.replace(unsafe, (sign) => `#${codeNames[sign] ?? sign.codePointAt(0)};`);
  return `"${linesOf(text).map(encode).join("<br>")}"`;
}

/** Words that start or join statements in some type of diagram, in any case. */
const keywords = new Set(
  `acc_descr acc_title accdescr acctitle activate actor alt and as autonumber box break call callback class classdef
  classdiagram click create critical cssclass deactivate default destroy details direction else end erdiagram flowchart
  graph hide href interpolate left link links linkstyle loop many namespace note o of off on one only opt option
  optionally over par par_over participant properties rect right root root_end root_start scale sequencediagram state
  statediagram style subgraph swimlane title to u v x zero`.split(/\s+/),
);

/** Plain words need no quotes. */
export function label(text: string, kind: Kind): string {
  const lines = linesOf(text);
  const isPlain = lines.every((line) => /^[\p{L}\p{N}][\p{L}\p{N} ?]*$/u.test(line));
  // These words mean something to Mermaid, or can follow a label in a summary.
  const hasKeyword = text.split(/\s+/).some((word) => /^(end|direction|as|in|near)$/.test(word));
  return isPlain && !hasKeyword ? lines.join("<br>") : quote(text, kind);
}

/** Gives out ids that are made of a node's words, and that mean nothing yet in the source. */
export function freshIds(source: string, names: string[], kind: Kind): (words: string, fallback: string) => string {
  const inSource = new Set(source.match(/\w+/g));
  const taken = new Set(names.map((name) => name.toLowerCase()));
  const isFree = (id: string) => !inSource.has(id) && !taken.has(id.toLowerCase()) && !keywords.has(id.toLowerCase());
  return (words, fallback) => {
    const unaccented = words.normalize("NFD").replace(/\p{M}/gu, "");
    // Outside flowcharts, a node is usually written by its name alone.
    const cased = kind === "flowchart" ? unaccented.toLowerCase() : unaccented;
    const joined = cased
      .replace(/[^a-z\d]+/gi, "_")
      .replace(/^_/, "")
      .replace(/^\d/, "n$&");
    const stem = joined.slice(0, 24).replace(/_$/, "") || fallback;
    let id = stem;
    for (let n = 2; !isFree(id); n++) id = `${stem}_${n}`;
    taken.add(id.toLowerCase());
    return id;
  };
}

type Heads = Record<string, [tail: string, head: string]>;

const flowchartHeads: Heads = { circle: ["o", "o"], circle_outline: ["o", "o"], dot: ["o", "o"], bar: ["x", "x"] };
const classHeads: Heads = {
  "": ["", ""],
  triangle: ["<|", "|>"],
  triangle_outline: ["<|", "|>"],
  diamond: ["*", "*"],
  diamond_outline: ["o", "o"],
};
const erHeads: Heads = { crowfoot_one: ["||", "||"], crowfoot_many: ["}o", "o{"], crowfoot_one_or_many: ["}|", "|{"] };

/** Mermaid's ER relations must have a cardinality at each end, which an ordinary arrow lacks. */
export function hasCardinality(arrow: Shape): boolean {
  const { tail, head } = styleOf(arrow);
  return tail in erHeads && head in erHeads;
}

/** Whether an arrow points at its own start, in a type whose links can only be written the other way. */
export function isBackwards(arrow: Shape, kind: Kind): boolean {
  const { tail, head } = styleOf(arrow);
  return kind !== "class" && kind !== "er" && tail !== "" && head === "";
}

export function linkOf(arrow: Shape, kind: Kind): string {
  const style = styleOf(arrow);
  const [tail, head] = isBackwards(arrow, kind) ? ["", style.tail] : [style.tail, style.head];
  const isBroken = style.line !== "solid";
  if (kind === "sequence") return `${tail && "<<"}${isBroken ? "--" : "-"}${head ? ">>" : ">"}`;
  if (kind === "class")
    return `${classHeads[tail]?.[0] ?? "<"}${isBroken ? ".." : "--"}${classHeads[head]?.[1] ?? ">"}`;
  if (kind === "er") return `${erHeads[tail]?.[0] ?? "}o"}${isBroken ? ".." : "--"}${erHeads[head]?.[1] ?? "o{"}`;
  if (kind !== "flowchart") return "-->";
  // A flowchart's link has the same head at both ends, or one.
  const [start, end] = flowchartHeads[head] ?? ["<", ">"];
  const [shaft, bare] = isBroken ? ["-.-", "-.-"] : arrow.isThick ? ["==", "==="] : ["--", "---"];
  return head ? `${tail && start}${shaft}${end}` : bare;
}

/** An edge on a line of its own, as four parts: what it leaves, its link, what it reaches, and its label. */
const edgeLines: Partial<Record<Kind, RegExp>> = {
  sequence: /^[ \t]*([^\n:;%]+?)[ \t]*((?:<<)?--?(?:>>|>|x|\)))[ \t]*[+-]?[ \t]*([^\n:;>]+?)[ \t]*:(.*)/gm,
  class:
    /^[ \t]*([^\s"%]+?) *(?:"[^"\n]*" *)?((?:<\||[<*o])?(?:--|\.\.)(?:\|>|[>*]|o\b)?) *(?:"[^"\n]*" *)?([^\s":]+) *(?::(.*))?$/gm,
  er: /^[ \t]*("[^"\n]*"|[^\s"%]+?) *([|}][|o](?:--|\.\.)[|o][|{]) *("[^"\n]*"|[^\s":]+) *:(.*)/gm,
  state: /^[ \t]*([^\s%]+?) *(-->) *([^\s:]+) *(?::(.*))?$/gm,
};

export interface WrittenEdge {
  from: string;
  link: string;
  to: string;
  hasLabel: boolean;
}

/** The source's edges, in order, for what a scene does not show: Mermaid has more links than Excalidraw has heads. */
export function writtenEdges(source: string, kind: Kind): WrittenEdge[] {
  const pattern = edgeLines[kind];
  return [...(pattern ? source.matchAll(pattern) : [])].map(([, from = "", link = "", to = "", words = ""]) => {
    return { from, link, to, hasLabel: !/^\s*("\s*")?\s*$/.test(words) };
  });
}
