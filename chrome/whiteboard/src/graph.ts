// Reads a scene as a diagram: its nodes, what holds each, and what its arrows join.
import { readBox, splitTyped } from "./members.ts";
import { freshIds, isBackwards, type Kind, linkOf, nouns, writtenEdges } from "./mermaid.ts";
import {
  areaOf,
  centreOf,
  distance,
  distanceToBorder,
  type End,
  gap,
  holds,
  isBox,
  jitter,
  least,
  type Point,
  reach,
  type Shape,
  surrounds,
} from "./outline.ts";
import { type Figure, labelBeside, type Role, type Roles, shapesOf } from "./roles.ts";

export interface Node {
  /** The id of its box, which is the same in every state of a scene. */
  key: string;
  role: Role;
  name: string;
  text: string;
  /** The members that a person typed with its name. */
  members?: string[];
  /** A name that was typed in a second place where it is shown, and that differs from its new one. */
  otherName?: string;
  box: Shape;
  /** The ids of all its shapes. */
  ids: string[];
  lifeline?: Shape;
  parent?: Node;
  /** What it is in the source. One that a person drew has none. */
  figure?: Figure;
}

export interface Arrow {
  shape: Shape;
  text: string;
  /** The text that is its label, if that stands beside it. */
  labelId?: string;
  link: string;
  /** What is at the shape's first and last point, whichever way it points. */
  tips: [Node | undefined, Node | undefined];
}

/** An arrow that Mermaid can write. */
export interface Edge extends Arrow {
  from: Node;
  to: Node;
}

export interface Graph {
  shapes: Map<string, Shape>;
  nodes: Map<string, Node>;
  arrows: Map<string, Arrow>;
  edges: Map<string, Edge>;
}

export const isTerminal = ({ role }: Node) => role === "start" || role === "end";

export function isWithin(node: Node, group: Node | undefined): boolean {
  return node.parent !== undefined && (node.parent === group || isWithin(node.parent, group));
}

function survivors({ figures, kind }: Roles, shapes: Map<string, Shape>): Node[] {
  return figures.flatMap((figure) => {
    const { role, name, bodies, titles, lifeline } = figure;
    const box = shapes.get(bodies[0]?.id ?? "");
    if (!box || !bodies.every(({ id }) => shapes.has(id))) return [];
    // The name may be shown twice and changed once, or written anew on a box whose title stands apart.
    const textOf = (shape: Shape | undefined) => shapes.get(shape?.id ?? "")?.text ?? "";
    const changed = [...titles, ...bodies].filter((shape) => (textOf(shape) || shape.text) !== shape.text);
    const text = textOf(changed[0] ?? titles[0]);
    const otherName = changed.map(textOf).find((each) => each.trim() !== text.trim());
    const words = role === "node" && nouns[kind].member ? splitTyped(text, kind, titles[0]?.text) : { text };
    const ids = shapesOf(figure).map(({ id }) => id);
    const line = shapes.get(lifeline?.id ?? "");
    return [{ key: box.id, role, name, ...words, otherName, box, ids, lifeline: line, figure }];
  });
}

/** The boxes that a person drew and that could be nodes or groups. They have no names yet. */
function newcomers(drawn: Shape[], known: Node[], kind: Kind): Node[] {
  const wholes = drawn.filter((shape) => (shape.item ? !shape.isPart : isBox(shape)));
  const nodes: Node[] = [];
  for (const box of kind === "other" ? [] : wholes) {
    const isCopy = box.item !== undefined || box.node !== undefined;
    if (nodes.some(({ ids }) => ids.includes(box.id))) continue;
    const pieces = drawn.filter(({ isPart, group }) => isCopy && isPart && group && group === box.group);
    const title = box.text || box.item ? box : pieces.find(({ text }) => text && !text.startsWith("«"));
    const ids = [box, ...pieces.filter((each) => box.item || !each.text || each === title)].map(({ id }) => id);
    const node: Node = { key: box.id, role: "node", name: "", text: title?.text ?? "", box, ids };
    const others = [
      ...known.map((each) => each.box),
      ...wholes.filter(({ id, text, item }) => (text || item) && !ids.includes(id)),
    ];
    if (!box.item && others.some((other) => surrounds(box, other))) {
      // A ring or a bare frame around nodes only points them out.
      if (nouns[kind].group && box.type === "rectangle" && box.text) nodes.push({ ...node, role: "group" });
    } else if (kind === "sequence") addParticipant(node, nodes, known, drawn);
    else nodes.push(nouns[kind].member && !box.item ? withMembers(node, drawn, kind) : node);
  }
  return nodes;
}

/** The texts and dividers in a new rectangle are its own. A ring around words only points them out. */
function withMembers(node: Node, drawn: Shape[], kind: Kind): Node {
  const { box, ids } = node;
  const isPiece = ({ type }: Shape) => box.type === "rectangle" && (type === "text" || type === "line");
  const inside = drawn.filter((shape) => isPiece(shape) && holds(box, shape));
  const words = readBox(box, inside, kind);
  return words.text ? { ...node, ...words, ids: [...ids, ...inside.map(({ id }) => id)] } : node;
}

/** A box on a lifeline is a remark, and a second box under a new participant is its foot. */
function addParticipant(node: Node, added: Node[], known: Node[], drawn: Shape[]): void {
  const isOn = (x: number) => x >= node.box.x && x <= node.box.x + node.box.width;
  if (known.some(({ lifeline }) => lifeline && isOn(lifeline.x) && node.box.y > lifeline.y)) return;
  const twin = added.find(({ text, box }) => text && text === node.text && isOn(centreOf(box).x));
  const lifeline = drawn.find((line) => line.type === "line" && line.height > 4 * line.width && isOn(line.x));
  if (twin) twin.ids.push(...node.ids);
  else added.push({ ...node, ids: [...node.ids, ...(lifeline ? [lifeline.id] : [])], lifeline });
}

/** The node that an untied end means. A message ends under its participant, and an edge close to a group's border. */
function nodeAt(point: Point, nodes: Node[], kind: Kind): Node | undefined {
  if (kind !== "sequence") {
    const away = ({ role, box }: Node) => (role === "group" ? 2 * distanceToBorder(box, point) : distance(box, point));
    return least(nodes, (node) => away(node) + areaOf(node.box) / 1e7, reach);
  }
  const offLine = ({ lifeline, box }: Node) => Math.abs(point.x - centreOf(lifeline ?? box).x);
  const isInColumn = (node: Node) => offLine(node) <= reach + node.box.width / 2 && point.y > node.box.y - reach;
  return least(
    nodes.filter((node) => node.role === "node" && isInColumn(node)),
    offLine,
  );
}

function tipsOf(shape: Shape, nodes: Node[], kind: Kind, old: Arrow | undefined): Arrow["tips"] {
  function tip(end: End | undefined, oldEnd: End | undefined, had: Node | undefined): Node | undefined {
    if (!end) return undefined;
    const tied = nodes.find(({ ids }) => ids.includes(end.bound ?? ""));
    // A note lies over lifelines, and catches the end of a message that was meant for one.
    if (tied && !(kind === "sequence" && tied.role === "note")) return tied;
    const close = nodeAt(end, nodes, kind);
    if (!had || !oldEnd) return close;
    const isUnmoved = gap(end, oldEnd) <= jitter;
    const kept = nodes.find(({ key }) => key === had.key);
    if (kept) return isUnmoved ? kept : close;
    // Its node was removed. It has not been moved by anyone, whatever it now lies near, unless that was drawn for it.
    const isMeant = close && (close.figure ? kind === "sequence" && !isUnmoved : close.role === "node");
    return isMeant ? close : had;
  }
  const [start, end] = shape.ends ?? [];
  const [from, to] = [tip(start, old?.shape.ends?.[0], old?.tips[0]), tip(end, old?.shape.ends?.[1], old?.tips[1])];
  // A message that is dragged up or down drifts sideways, which changes its participants only if it lands on two others.
  const isCarried = kind === "sequence" && old && Math.abs(shape.width - old.shape.width) < 1;
  if (isCarried && (!from || !to || (from === to) !== (old.tips[0] === old.tips[1]))) {
    const [sender, receiver] = old.tips.map((had) => nodes.find(({ key }) => key === had?.key) ?? had);
    return [sender, receiver];
  }
  if (!start || !end || from !== to || (start.bound && end.bound) || (old && old.tips[0] === old.tips[1]))
    return [from, to];
  // A short, straight arrow that points at a node is near it at both ends, and is no loop.
  const isBent = shape.width + shape.height > Math.abs(start.x - end.x) + Math.abs(start.y - end.y) + jitter / 2;
  return [isBent ? from : undefined, to];
}

function canJoin(from: Node, to: Node, kind: Kind): boolean {
  if (from.role === "note" || to.role === "note" || from.role === "end" || to.role === "start") return false;
  // An edge can reach a group that has an id, from outside it.
  const isClosed = ({ role, name }: Node) => role === "group" && (kind === "class" || name.startsWith('"'));
  if (isClosed(from) || isClosed(to) || (kind === "flowchart" && (isWithin(from, to) || isWithin(to, from))))
    return false;
  // To write `[*]` inside a composite state puts the other end there too.
  const isApart = (terminal: Node, other: Node) =>
    isTerminal(terminal) && (terminal.parent !== undefined || isTerminal(other)) && other.parent !== terminal.parent;
  return !isApart(from, to) && !isApart(to, from);
}

function read(list: Shape[], roles: Roles, before?: Graph): Graph {
  const { kind } = roles;
  const shapes = new Map(list.map((shape) => [shape.id, shape]));
  const known = survivors(roles, shapes);
  const drawn = before ? list.filter(({ id }) => !before.shapes.has(id)) : [];
  const nodes = [...known, ...newcomers(drawn, known, kind)];
  const groups = nodes.filter(({ role }) => role === "group");
  for (const node of nodes) {
    // Groups nest by their heights, since a long title can make one wider than the one around it.
    const isAround = ({ box }: Node) =>
      node.role === "group" ? box.height > node.box.height && !distance(box, centreOf(node.box)) : holds(box, node.box);
    node.parent = least(groups.filter(isAround), ({ box }) => box.height);
  }

  const graph: Graph = { shapes, nodes: new Map(), arrows: new Map(), edges: new Map() };
  for (const shape of list.filter(({ ends, item, isPart }) => ends && !item && !isPart)) {
    const old = before?.arrows.get(shape.id);
    const tips = tipsOf(shape, nodes, kind, old);
    const labelId = old?.labelId;
    const text = shape.text || (shapes.get(labelId ?? "")?.text ?? "");
    const link = old && linkOf(old.shape, kind) === linkOf(shape, kind) ? old.link : linkOf(shape, kind);
    const arrow = { shape, text, labelId, link, tips };
    graph.arrows.set(shape.id, arrow);
    const [from, to] = isBackwards(shape, kind) ? [tips[1], tips[0]] : tips;
    if (shape.type === "arrow" && from && to && nodes.includes(from) && nodes.includes(to) && canJoin(from, to, kind))
      graph.edges.set(shape.id, { ...arrow, from, to });
  }

  // A box with no words and no edge is only a drawing.
  const joined = new Set([...graph.edges.values()].flatMap(({ from, to }) => [from, to]));
  for (const node of nodes)
    if (node.figure || node.text.trim() || node.box.item || joined.has(node)) graph.nodes.set(node.key, node);
  return graph;
}

/** Reads the scene as it was converted. */
export function readOriginal(shapes: Shape[], roles: Roles): Graph {
  const graph = read(shapes, roles);
  const written = writtenEdges(roles.source, roles.kind);
  const texts = new Set(roles.others.filter(({ type }) => type === "text"));
  for (const edge of graph.edges.values()) {
    const at = written.findIndex(({ from, to }) => from === edge.from.name && to === edge.to.name);
    const [line] = at < 0 ? [] : written.splice(at, 1);
    edge.link = line?.link ?? edge.link;
    const lacksLabel = edge.from === edge.to && !edge.text && line?.hasLabel !== false;
    const label = lacksLabel ? labelBeside(edge.shape, [...texts], roles.kind) : undefined;
    if (label) {
      [edge.text, edge.labelId] = [label.text, label.id];
      texts.delete(label);
    }
    graph.arrows.set(edge.shape.id, edge);
  }
  return graph;
}

/** Reads the scene as it is now, and names its new nodes. */
export function readEdited(shapes: Shape[], roles: Roles, before: Graph): Graph {
  const graph = read(shapes, roles, before);
  const names = roles.figures.map(({ name }) => name);
  const freshId = freshIds(roles.source, names, roles.kind);
  const added = [...graph.nodes.values()].filter(({ figure }) => !figure);
  for (const [i, node] of added.entries())
    node.name = freshId(node.box.item?.replace(/^[^/]*\//, "") ?? node.text, `${node.box.type}${i + 1}`);
  return graph;
}
