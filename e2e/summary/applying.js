// Plays the agent: makes the edits of a note's text in a Mermaid source. It sees no scene, and it refuses an edit that
// it cannot read, or that does not name exactly one thing.
import { decodeMermaidText } from "@excalidraw/mermaid-to-excalidraw/dist/text.js";
import { readSource } from "./reading.js";
import { writeSource } from "./writing.js";

const quoted = String.raw`"(?:[^"\\]|\\.)*"`;
const words = `(?:${quoted}|[^",;()]+?)`;
const name = `(?:"[^"]*"|[^",;]+?)`;
const link = "[<|}o*x]{0,2}[-=.]{1,3}[>|{o*x)]{0,2}";
const nth = String.raw`(?: \(the (?<nth>\d+)\w\w\))?`;
const group = "(?:subgraph|namespace|composite state) ";
const ends = (n) => `(?<from${n}>${name}) (?<link${n}>${link}) (?<to${n}>${name})(?: in ${group}(?<scope${n}>\\S+))?`;
const labelled = `(?:, labelled (?<label>${words}))?`;
const edge = `edge ${ends("")}${labelled}${nth}`;
const counted = (key) => String.raw`(?<${key}>${quoted})(?: \(the (?<${key}Nth>\d+)\w\w\))?`;
const place = `(?:first|after (?<isEnd>the "end" that closes )?${counted("above")})(?: inside ${counted("branch")})?`;
const home = `(?: in ${group}(?<parent>${name})| near [^,]+|, right of (?<left>${name})|, (?<isFirst>leftmost))?`;
const row = `(?<row>${quoted})${nth} in (?<name>${name})`;

const unquote = (text = "") => text.replace(/^"(.*)"$/s, "$1");
const shown = (label = "") => decodeMermaidText(label).replace(/[\s"`]/g, "");
const remove = (list, item) => list.includes(item) && list.splice(list.indexOf(item), 1);

function only(found, nth, what) {
  const item = nth ? found[nth - 1] : found.length === 1 ? found[0] : undefined;
  if (!item) throw new Error(`${found.length} things in the source are ${what}`);
  return item;
}

class Editor {
  /** Edits name things as the source had them, so those are looked up in a copy that stays as it was. */
  constructor(diagram) {
    this.diagram = diagram;
    this.original = diagram.steps.map((step) => ({ ...step, step }));
    this.originalRows = new Map(diagram.nodes.map((node) => [node, [...(node.rows ?? [])]]));
    this.later = [];
    this.placings = [];
    this.removed = [];
  }

  node(name, isGroup) {
    const isIt = (node) => (node.alias ? shown(node.alias) === shown(name) : node.name === name);
    const found = this.diagram.nodes.filter((node) => isIt(node) && Boolean(node.isGroup) === Boolean(isGroup));
    return only(found, undefined, name);
  }

  edge({ from, to, scope, label, nth }) {
    const between = this.original.filter((each) => each.from === from && each.to === to && each.scope === scope);
    const alike = between.filter((each) => shown(each.label) === shown(unquote(label)));
    return only(label === undefined && between.length === 1 ? between : alike, nth, `${from} to ${to}`).step;
  }

  note({ label, nth }) {
    const alike = this.original.filter((each) => each.isNote && shown(each.label) === shown(unquote(label)));
    return only(alike, nth, `the note ${label}`).step;
  }

  changeRow({ name, row, nth }, text) {
    const node = this.node(name);
    const rows = [...this.originalRows.get(node).entries()];
    const [index] = only(
      rows.filter(([, each]) => shown(each) === shown(JSON.parse(row))),
      nth,
      row,
    );
    node.rows[index] = text;
  }

  add(node, { parent, left, isFirst }) {
    const { nodes } = this.diagram;
    if (nodes.some(({ name }) => name === node.name)) throw new Error(`the source already has ${node.name}`);
    nodes.splice(isFirst ? 0 : nodes.length, 0, node);
    if (parent) this.later.push(() => this.move(node, parent));
    if (left) this.later.push(() => this.node(left));
  }

  move(node, parent) {
    node.parent = parent && this.node(parent, true).name;
  }

  /** Puts a step on the very next line, and refuses if that is not in the branch that was named, or in none. */
  place(step, { above, aboveNth, isEnd, branch, branchNth }) {
    const { steps } = this.diagram;
    const find = (words, nth, isLine) => {
      const peers = steps.filter((each) => !each.isEnd && Boolean(each.isLine) === isLine);
      const alike = peers.filter(({ label }) => shown(label) === shown(unquote(words)));
      return only(alike, nth, words);
    };
    const inside = branch && find(branch, branchNth, true);
    const named = above ? find(above, aboveNth, Boolean(isEnd)) : inside;
    const previous = isEnd ? steps.find((each) => each.isEnd && each.opening === named) : named;
    const index = steps.indexOf(previous) + 1;
    const isOpen = ({ opening }) => steps.findLastIndex((each) => each.opening === opening) >= index;
    const actual = steps.slice(0, index).findLast((each) => each.isLine && isOpen(each));
    if (actual !== inside) throw new Error(`a step that is to be inside ${branch} lands inside ${actual?.label}`);
    steps.splice(index, 0, step);
  }

  finish() {
    const { diagram } = this;
    for (const step of this.later) step();
    for (const gone of this.removed) {
      remove(diagram.nodes, gone);
      for (const node of diagram.nodes) if (gone.isGroup && node.parent === gone.name) node.parent = gone.parent;
      for (const other of this.removed) if (gone.isGroup && other.parent === gone.name) other.parent = gone.parent;
      diagram.steps = diagram.steps.filter(({ from, to, on }) => ![from, to, on].includes(gone.name));
    }
    for (const node of diagram.nodes) node.rows = node.rows?.filter(Boolean);
    for (const [step] of this.placings) remove(diagram.steps, step);
    for (const [step, where] of this.placings) this.place(step, where);
    const has = (name) => [undefined, "[*]"].includes(name) || diagram.nodes.some((node) => node.name === name);
    const unknown = diagram.steps.flatMap(({ from, to, scope }) => [from, to, scope]).find((name) => !has(name));
    if (unknown) throw new Error(`the source has no ${unknown}`);
  }
}

const labelOf = (text) => ({ label: unquote(text).trim(), isBare: text !== undefined && text === unquote(text) });

const rules = [
  [
    `added edge ${ends("")}${labelled}(?:, cardinality not drawn)?(?:, ${place})?(?:, a \\d+\\w\\w time)?`,
    (editor, { from, link, to, scope, label, ...where }) => {
      const step = { from, link, to, scope, ...labelOf(label) };
      if (editor.diagram.kind === "sequence") editor.placings.push([step, where]);
      else editor.diagram.steps.push(step);
    },
  ],
  [
    String.raw`added (?<noun>node|subgraph) (?<declaration>(?<name>\w+)[[({]+${words}[\])}]+)${home}`,
    (editor, { noun, name, declaration, ...where }) =>
      editor.add({ name, declaration, isGroup: noun === "subgraph" }, where),
  ],
  [
    String.raw`added (?<noun>participant|class|entity|state|composite state|namespace) (?<name>\w+)${labelled}${home}`,
    (editor, { noun, name, label, ...where }) =>
      editor.add({ name, label: unquote(label), rows: [], isGroup: /^composite|namespace/.test(noun) }, where),
  ],
  [
    `added (?:member|attribute) (?<text>${quoted}) to (?<name>${name})(?:, a \\d+\\w\\w time)?`,
    (editor, { name, text }) => editor.node(name).rows.push(JSON.parse(text)),
  ],
  [`removed ${edge}`, (editor, found) => remove(editor.diagram.steps, editor.edge(found))],
  [`removed the note (?<label>${quoted})${nth}`, (editor, found) => remove(editor.diagram.steps, editor.note(found))],
  [`removed ${row}`, (editor, found) => editor.changeRow(found, "")],
  [
    `removed (?:(?<isGroup>subgraph|namespace|composite state)|node|participant|class|entity|state) (?<name>${name})(?:, keeping what it held)?`,
    (editor, { name, isGroup }) => editor.removed.push(editor.node(name, isGroup)),
  ],
  [
    `renamed (?<isGroup>${group})?(?<name>${name}) to (?<label>${words})`,
    (editor, { name, isGroup, label }) => {
      const [, title = label, generic = ""] = /^(\w+)~(\w+)~$/.exec(label) ?? [];
      Object.assign(editor.node(name, isGroup), labelOf(title), { generic });
    },
  ],
  [`changed ${row} to (?<text>${quoted})`, (editor, found) => editor.changeRow(found, JSON.parse(found.text))],
  [
    `changed the note (?<label>${quoted})${nth} to (?<text>${quoted})`,
    (editor, found) => Object.assign(editor.note(found), labelOf(found.text)),
  ],
  [
    `relabelled edge ${ends("")} from (?<label>${quoted})${nth} to (?<text>${quoted})`,
    (editor, found) => Object.assign(editor.edge(found), labelOf(found.text)),
  ],
  [
    `reconnected ${edge} as ${ends(2)}`,
    (editor, { from2, link2, to2, scope2, ...found }) =>
      Object.assign(editor.edge(found), { from: from2, link: link2, to: to2, scope: scope2 }),
  ],
  [`moved ${edge}, to come ${place}`, (editor, found) => editor.placings.push([editor.edge(found), found])],
  [
    `moved the note (?<label>${quoted})${nth}, to come ${place}`,
    (editor, found) => editor.placings.push([editor.note(found), found]),
  ],
  [
    `moved (?<isGroup>${group})?(?<name>${name}) (?:into ${group}(?<parent>${name})|out of ${group}${name}, to the top level)`,
    (editor, { name, isGroup, parent }) => editor.later.push(() => editor.move(editor.node(name, isGroup), parent)),
  ],
  // These change nothing in the source.
  [`(?:drew|wrote) .*|moved (?:${group})?${name} (?:left|right|up|down)`, () => {}],
].map(([pattern, apply]) => [new RegExp(`^(?:${pattern})$`), apply]);

/** The text is the note's prompt: edits with semicolons between them. */
export async function applySummary(source, text) {
  const editor = new Editor(await readSource(source));
  for (const edit of text.match(new RegExp(`(?:${quoted}|[^;])+`, "g")) ?? []) {
    const rule = rules.find(([pattern]) => pattern.test(edit.trim()));
    if (!rule) throw new Error(`cannot read the edit: ${edit}`);
    const [pattern, apply] = rule;
    apply(editor, pattern.exec(edit.trim()).groups);
  }
  editor.finish();
  return writeSource(editor.diagram);
}
