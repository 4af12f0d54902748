// Reads Mermaid into statements that can be edited, with the parser that the converter uses. Labels stay as written.
// Styles, activations and boxes of participants are left out, since they are not compared.
import { detectType, load, parse } from "pele/lazy";

/** The parser hides entity codes from itself. */
const written = (text = "") =>
  text
    .replace(/ﬂ°°?/g, "#")
    .replaceAll("¶ß", ";")
    .trim()
    .replace(/\s*\n\s*/g, "<br>");

function flowchart(model) {
  const labelOf = (text, type) => (type === "markdown" ? `\`${written(text)}\`` : written(text));
  const parentOf = (id) => model.subgraphs.find(({ nodes }) => nodes.includes(id))?.id;
  const groups = model.subgraphs.map(({ id, title, labelType }) => ({
    name: id,
    // One without an id is known by its title.
    alias: /^subGraph\d+$/.test(id) ? `"${written(title)}"` : undefined,
    label: labelOf(title, labelType),
    isGroup: true,
    parent: parentOf(id),
  }));
  const nodes = [...model.nodes.values()]
    .filter(({ id }) => !groups.some(({ name }) => name === id))
    .map(({ id, text, labelType }) => ({ name: id, label: labelOf(text ?? id, labelType), parent: parentOf(id) }));
  const steps = model.edges
    .filter(({ stroke }) => stroke !== "invisible")
    .map(({ start, end, text, labelType }) => ({ from: start, to: end, link: "-->", label: labelOf(text, labelType) }));
  return { nodes: [...groups, ...nodes], steps };
}

const blockStarts = { 10: "loop", 12: "alt", 15: "opt", 19: "par", 22: "rect", 27: "critical", 30: "break", 32: "par" };
const blockDividers = { 13: "else", 20: "and", 28: "option" };
const blockEnds = [11, 14, 16, 21, 23, 29, 31];
const noteType = 2;

function sequence(model) {
  const nodes = [...model.actors].map(([name, { description, type }]) => ({
    name,
    label: written(description),
    keyword: type === "actor" ? "actor" : "participant",
  }));
  const open = [];
  const steps = model.messages.flatMap(({ type, from, to, message }) => {
    if (blockEnds.includes(type)) return [{ isLine: true, isEnd: true, label: "end", opening: open.pop() }];
    const keyword = blockStarts[type] ?? blockDividers[type];
    if (keyword) {
      const line = { isLine: true, label: keyword === "rect" ? keyword : `${keyword} ${written(message)}`.trim() };
      if (type in blockStarts) open.push(line);
      line.opening = open.at(-1);
      return [line];
    }
    if (type === noteType) return [{ isNote: true, on: from, label: written(message) }];
    return from && to && type < 59 ? [{ from, to, link: "->>", label: written(message) }] : [];
  });
  return { nodes, steps };
}

function classes(model) {
  const spell = (id) => (/^[\p{L}\p{N}_.-]+$/u.test(id) ? id : `\`${id}\``);
  const groups = [...model.namespaces.values()].map(({ id, label, parent }) => ({
    name: id,
    label: written(label),
    isGroup: true,
    parent,
  }));
  const nodes = [...model.classes.values()].map(({ id, label, type, parent, annotations, members, methods }) => ({
    name: spell(id),
    label: written(label),
    generic: type,
    parent,
    annotations,
    rows: [...members, ...methods].map((member) =>
      written(member.getDisplayDetails().displayText).replace(") : ", ") ").replace(/[<>]/g, "~"),
    ),
  }));
  const steps = model.relations.map(({ id1, id2, title }) => ({
    from: spell(id1),
    to: spell(id2),
    link: "-->",
    label: written(title),
  }));
  return { nodes: [...groups, ...nodes], steps };
}

function er(model) {
  const spell = (name) => (/^[\p{L}\p{N}_.-]+$/u.test(name) ? name : `"${name}"`);
  const names = new Map([...model.entities].map(([name, { id }]) => [id, spell(name)]));
  const nodes = [...model.entities].map(([name, { alias, attributes }]) => ({
    name: spell(name),
    label: written(alias || name),
    rows: attributes.map(({ type, name, keys, comment }) =>
      [type, name, keys.join(","), comment && `"${written(comment)}"`].filter(Boolean).join(" "),
    ),
  }));
  const steps = model.relationships.map(({ entityA, entityB, roleA }) => ({
    from: names.get(entityA),
    to: names.get(entityB),
    link: "||--||",
    label: written(roleA),
  }));
  return { nodes, steps };
}

function state(model) {
  const [nodes, steps] = [new Map(), []];
  function mention({ id, start, type, description, doc }, parent) {
    if (id === "[*]" || start !== undefined) return "[*]";
    // The two sides of a `--` are read as one.
    if (type === "divider") return walk(doc ?? [], parent);
    const node = nodes.get(id) ?? { name: id };
    nodes.set(id, node);
    node.parent = parent ?? node.parent;
    if (["choice", "fork", "join"].includes(type)) node.stereotype = type;
    const lines = [node.label, ...[description].flat().map(written)].filter(Boolean);
    if (lines.length > 0) node.label = lines.join("<br>");
    if (doc) node.isGroup = true;
    walk(doc ?? [], id);
    return id;
  }
  function walk(doc, scope) {
    for (const each of doc) {
      if (each.stmt === "state") mention(each, scope);
      if (each.stmt !== "relation") continue;
      const [from, to] = [mention(each.state1, scope), mention(each.state2, scope)];
      const step = { from, to, link: "-->", label: written(each.description) };
      steps.push([from, to].includes("[*]") ? { ...step, scope } : step);
    }
  }
  walk(model.rootDoc, undefined);
  return { nodes: [...nodes.values()], steps };
}

export async function readSource(source) {
  await load(detectType(source));
  const model = parse(source);
  return { kind: model.type, ...{ flowchart, sequence, class: classes, er, state }[model.type](model) };
}
