// Plays the person: edits a scene's elements at random, and keeps its own account of the diagram that it means.
import { convertToExcalidrawElements } from "@excalidraw/excalidraw";

const labels = [
  ...["Cache", "Order store", "CDN (edge)", "a[0]", "{id}", "x | y", "Is it?", "50% & up", "1st", "42", "C#", "a/b"],
  ...[
    'say "hi"',
    "it's",
    "`code`",
    "a; b",
    "key: value",
    "#1",
    "#quot;",
    "&amp;",
    "a < b > c",
    "<b>bold</b>",
    "C:\\new",
  ],
  ...[
    "end",
    "End",
    "subgraph",
    "class",
    "state",
    "note",
    "default",
    "style",
    "click",
    "loop",
    "participant",
    "to",
    "o",
  ],
  ...["direction LR", "a --> b", "%% note", "[*]", "<<choice>>", "one, labelled two", "put in subgraph x"],
  ...[
    "订单",
    "注文 (新)",
    "Größe",
    "🚀 go",
    "two\nlines",
    "*star*",
    "__init__",
    "List~T~",
    "$$x$$",
    "- item",
    "go to b",
  ],
];

const centreOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });
const isOver = (box, { x, y }, margin) =>
  x > box.x - margin && x < box.x + box.width + margin && y > box.y - margin && y < box.y + box.height + margin;
const isIn = (node, group) => node.parent !== undefined && (node.parent === group || isIn(node.parent, group));
/** A group that was drawn is one only while it holds something, so nothing is taken out of it. */
const isDrawn = (group) => group !== undefined && !group.figure;
const isTerminal = ({ role }) => role === "start" || role === "end";

export class Person {
  /** `graph` says which elements are which nodes and edges at the start, and `lines` where blocks are. */
  constructor(random, { kind, elements, graph, lines }) {
    Object.assign(this, { random, kind, elements: structuredClone(elements), done: [], places: 0, serial: 0 });
    const nodes = new Map([...graph.nodes.values()].map((node) => [node, { ...node, box: this.#element(node.key) }]));
    for (const node of nodes.values()) {
      node.parent = nodes.get(node.parent);
      node.rows = node.figure.rows.map((row) => row.map(({ id, text }) => ({ id, text })));
    }
    this.nodes = [...nodes.values()];
    this.edges = [...graph.edges.values()].map(({ shape, from, to, text, labelId }) => {
      return { arrow: this.#element(shape.id), from: nodes.get(from), to: nodes.get(to), text, labelId };
    });
    this.lines = lines;
    this.everBoxes = this.nodes.map(({ box }) => box);
  }

  #element = (id) => this.elements.find((each) => each.id === id);
  #pick = (list) => list[Math.floor(this.random() * list.length)];
  #any = (...roles) => this.#pick(this.nodes.filter(({ role }) => roles.includes(role)));

  /** Some labels are an id or a label that the diagram already has. */
  #words() {
    const taken = this.nodes.flatMap(({ name = "", text }) => [name, name.toUpperCase(), text]).filter(Boolean);
    return this.#pick(this.random() < 0.25 && taken.length > 0 ? taken : labels);
  }

  /** A class or an entity has its name on one line, and can have members on those below. */
  #name(node, titles) {
    const hasRows = node.role === "node" && (this.kind === "class" || this.kind === "er");
    node.text = hasRows ? this.#words().replace("\n", " ") : this.#words();
    // Over a class's members, this would be an annotation and not a name.
    if (hasRows && this.kind === "class") node.text = node.text.replace(/^<</, "");
    if (hasRows) node.typed = [...(node.typed ?? []), ...this.#someRows()];
    for (const { id } of titles) this.#write(id, [node.text, ...(node.typed ?? [])].join("\n"));
  }

  #someRows() {
    const kinds = this.kind === "class" ? ["+int qty", "-pay(sum)", "name"] : ["int qty", "string code PK"];
    return Array.from({ length: this.#pick([0, 1, 2]) }, () => this.#pick(kinds));
  }

  #draw(skeleton) {
    const [element] = convertToExcalidrawElements([{ x: 0, y: 0, ...skeleton }]);
    this.elements.push(Object.assign(element, { id: `drawn${this.serial++}` }));
    return element;
  }

  #write(id, text) {
    const element = this.#element(id);
    const holder = element.type === "text" ? element : this.elements.find(({ containerId }) => containerId === id);
    const label = holder ?? Object.assign(this.#draw({ type: "text", text: "new" }), { containerId: id });
    Object.assign(label, { text, originalText: text, isDeleted: text === "" });
  }

  #erase(ids) {
    for (const each of this.elements) {
      if (ids.includes(each.id) || ids.includes(each.containerId)) each.isDeleted = true;
      for (const end of ["startBinding", "endBinding"]) if (ids.includes(each[end]?.elementId)) each[end] = null;
    }
  }

  /** Puts an arrow's ends at its nodes. Messages end on lifelines, and are not tied. */
  #route({ arrow, from, to }, y = arrow.y) {
    const isMessage = this.kind === "sequence";
    const at = ({ box, role }) =>
      isMessage ? { x: centreOf(box).x, y } : { x: box.x - (role === "group" ? 0 : 2), y: centreOf(box).y };
    const [start, end] = [at(from), at(to)];
    const points =
      from === to
        ? [
            [0, 0],
            [30, 2],
            [0, 4],
          ]
        : [
            [0, 0],
            [end.x - start.x, end.y - start.y],
          ];
    const [width, height] = [0, 1].map((axis) => Math.max(...points.map((point) => Math.abs(point[axis]))));
    const [startBinding, endBinding] = [from, to].map(({ box }) => (isMessage ? null : { elementId: box.id }));
    Object.assign(arrow, { ...start, points, width, height, startBinding, endBinding });
  }

  /** Drags a node with all that it holds, and their arrows follow. */
  #drag(node, to) {
    const from = centreOf(node.box);
    const moved = this.nodes.filter((each) => each === node || isIn(each, node));
    for (const element of new Set(moved.flatMap(({ ids }) => ids.map(this.#element))))
      Object.assign(element, { x: element.x + to.x - from.x, y: element.y + to.y - from.y });
    for (const edge of this.edges) if (moved.includes(edge.from) || moved.includes(edge.to)) this.#route(edge);
  }

  #farAway = () => ({ x: 20_000 * ++this.places, y: 0 });

  /** A place with room for a box, in a group or outside all. A group that has none is dragged out and stretched. */
  #roomIn(group, { width, height }, isSmall) {
    if (!group) return this.#farAway();
    const { box } = group;
    const around = [group, ...this.nodes.filter((each) => isIn(group, each))].map((each) => each.box);
    for (let tries = 0; isSmall && tries < 50 && width * height < box.width * box.height; tries++) {
      const point = { x: box.x + this.random() * box.width, y: box.y + this.random() * box.height };
      const margin = Math.max(width, height) / 2 + 26;
      if (
        this.everBoxes.every((each) =>
          around.includes(each) ? isOver(each, point, -40) : !isOver(each, point, margin),
        )
      )
        return point;
    }
    this.#drag(group, this.#farAway());
    group.parent = undefined;
    const point = { x: box.x + box.width + width / 2 + 60, y: box.y + height / 2 + 60 };
    Object.assign(box, { width: box.width + width + 120, height: Math.max(box.height, height + 120) });
    for (const edge of this.edges) if (edge.from === group || edge.to === group) this.#route(edge);
    return point;
  }

  #addBox(role, type, centre, { width, height }, parent) {
    const box = this.#draw({ type, x: centre.x - width / 2, y: centre.y - height / 2, width, height });
    const node = { role, box, ids: [box.id], rows: [], parent };
    this.#name(node, [box]);
    this.nodes.push(node);
    this.everBoxes.push(box);
    return node;
  }

  /** The messages, notes and lines of blocks of a sequence, from the top down. */
  steps() {
    return [
      ...this.edges.map((edge) => ({ y: edge.arrow.y, edge })),
      ...this.nodes.filter(({ role }) => role === "note").map(({ box, text }) => ({ y: centreOf(box).y, words: text })),
      ...this.lines,
    ].sort((a, b) => a.y - b.y);
  }

  #someHeight() {
    const heads = this.nodes.filter(({ role }) => role === "node").map(({ box }) => box.y + box.height);
    const heights = this.steps().map(({ y }) => y);
    const top = Math.max(...heads);
    const bounds = [top, ...heights.filter((y) => y > top), Math.max(top, ...heights) + 30];
    const i = Math.floor(this.random() * (bounds.length - 1));
    return (bounds[i] + bounds[i + 1]) / 2;
  }

  #end = (terminal) => this.#any("node", "node", ...(this.kind === "class" ? [] : ["group"]), terminal);

  /** Each returns nothing if the diagram has nothing to do it to. */
  edits = {
    "add a node": () => {
      const size = { width: 40, height: 24 };
      const parent = this.random() < 0.6 ? this.#any("group") : undefined;
      if (isDrawn(parent?.parent)) return undefined;
      const type = this.kind === "flowchart" ? this.#pick(["rectangle", "ellipse", "diamond"]) : "rectangle";
      const node = this.#addBox("node", type, this.#roomIn(parent, size, true), size, parent);
      const other = this.#any("node");
      return this.random() < 0.5
        ? this.#connect(
            ...this.#pick([
              [node, other],
              [other, node],
            ]),
          )
        : node;
    },
    "remove a node": () => this.#remove(this.#any("node")),
    "remove a group": () => this.#remove(this.#any("group")),
    rename: () => {
      const node = this.#pick(
        this.nodes.filter(({ text, role }) => text && (role !== "note" || this.kind === "sequence")),
      );
      if (!node) return undefined;
      this.#name(node, node.figure?.titles ?? [node.box]);
      return node;
    },
    "move to another group": () => {
      const node = this.#any("node", "group");
      const group = this.random() < 0.7 ? this.#any("group") : undefined;
      if (
        !node ||
        isDrawn(node.parent) ||
        isDrawn(group?.parent) ||
        group === node.parent ||
        group === node ||
        (group && isIn(group, node))
      )
        return undefined;
      this.#drag(node, this.#farAway());
      node.parent = undefined;
      this.#drag(node, this.#roomIn(group, node.box, node.role === "node"));
      node.parent = group;
      return node;
    },
    "draw a group": () => {
      const node = this.#any("node", "group");
      if (!node || isDrawn(node.parent) || this.kind === "sequence" || this.kind === "er") return undefined;
      const centre = this.#farAway();
      this.#drag(node, centre);
      const size = { width: node.box.width + 100, height: node.box.height + 100 };
      node.parent = this.#addBox("group", "rectangle", centre, size);
      return node;
    },
    "add an edge": () => this.#connect(this.#end("start"), this.#end("end")),
    "repeat an edge": () => {
      const edge = this.#pick(this.edges);
      return edge && this.#connect(edge.from, edge.to, edge.text);
    },
    "remove an edge": () => {
      const edge = this.#pick(this.edges);
      if (edge) this.#erase([edge.arrow.id, edge.labelId ?? edge.arrow.id]);
      this.edges = this.edges.filter((each) => each !== edge);
      return edge;
    },
    "relabel an edge": () => {
      const edge = this.#pick(this.edges);
      if (!edge) return undefined;
      edge.text = this.random() < 0.15 ? "" : this.#words();
      this.#write(edge.labelId ?? edge.arrow.id, edge.text);
      return edge;
    },
    "reconnect an edge": () => {
      const edge = this.#pick(this.edges);
      const [end, node] = this.#pick([
        ["from", this.#end("start")],
        ["to", this.#end("end")],
      ]);
      if (!edge || !node) return undefined;
      edge[end] = node;
      this.#route(edge);
      return edge;
    },
    "leave an edge's end in the open": () => {
      const edge = this.#pick(this.edges);
      if (!edge) return undefined;
      Object.assign(edge.arrow, {
        points: [
          [0, 0],
          [-9000, -9000],
        ],
        width: 9000,
        height: 9000,
        endBinding: null,
      });
      this.edges = this.edges.filter((each) => each !== edge);
      return edge;
    },
    "reorder a message": () => {
      const edge = this.kind === "sequence" ? this.#pick(this.edges) : undefined;
      if (edge) this.#route(edge, this.#someHeight());
      return edge;
    },
    "change a member": () => {
      const node = this.#pick(this.nodes.filter(({ rows }) => rows.length > 0));
      const row = this.#pick(node?.rows.filter(([{ text }]) => !text.startsWith("«")) ?? []);
      if (!row) return undefined;
      if (this.random() < 0.5) {
        this.#erase(row.map(({ id }) => id));
        node.rows = node.rows.filter((each) => each !== row);
      } else {
        const cell = this.#pick(row.filter(({ text }) => text !== "PK"));
        cell.text = cell.text.replace(/\w+/, "other");
        this.#write(cell.id, cell.text);
      }
      return row;
    },
    scribble: () => this.#draw({ type: "arrow", x: -5000, y: -5000, width: 80, height: 0 }),
  };

  #connect(from, to, text = this.random() < 0.7 ? this.#words() : "") {
    if (!from || !to) return undefined;
    const edge = { arrow: this.#draw({ type: "arrow" }), from, to, text };
    this.#route(edge, this.kind === "sequence" ? this.#someHeight() : 0);
    if (text) this.#write(edge.arrow.id, text);
    this.edges.push(edge);
    return edge;
  }

  /** Its arrows are erased too, or left hanging. */
  #remove(node) {
    const hasNotes = this.kind === "sequence" && this.#any("note");
    if (!node || isDrawn(node.parent) || hasNotes || this.nodes.filter(({ role }) => role === "node").length < 2)
      return undefined;
    const hanging = this.edges.filter(({ from, to }) => from === node || to === node);
    this.#erase(this.random() < 0.5 ? node.ids : (node.figure?.bodies ?? [node.box]).map(({ id }) => id));
    for (const { arrow } of hanging) if (arrow.id.startsWith("drawn") || this.random() < 0.5) this.#erase([arrow.id]);
    for (const each of this.nodes) if (each.parent === node) each.parent = node.parent;
    this.nodes = this.nodes.filter((each) => each !== node);
    this.edges = this.edges.filter((edge) => !hanging.includes(edge));
    return node;
  }

  makeEdits(count) {
    while (this.done.length < count) {
      const name = this.#pick(Object.keys(this.edits));
      if (this.edits[name]()) this.done.push(name);
    }
    // An arrow that stops just short of a box is not tied to it.
    for (const { arrow, from, to } of this.edges)
      if (arrow.id.startsWith("drawn") && from !== to && to.role === "node" && this.random() < 0.3)
        arrow.endBinding = null;
    this.edges = this.edges.filter(({ from, to }) => this.#canBeWritten(from, to) && this.#canBeWritten(to, from));
  }

  #canBeWritten(one, other) {
    if (one.name?.startsWith('"') && one.role === "group") return false;
    if (this.kind === "flowchart") return !isIn(one, other);
    return !isTerminal(one) || one.parent === other.parent || (!one.parent && !isTerminal(other));
  }
}
