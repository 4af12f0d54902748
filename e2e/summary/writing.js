// Writes statements back as Mermaid. Nothing is escaped here: names, labels and links go in as the summary gave them.

function nested(nodes, parent, write) {
  return nodes
    .filter((node) => node.parent === parent)
    .flatMap((node) => write(node, node.isGroup ? nested(nodes, node.name, write) : []));
}

function flowchart({ nodes, steps }) {
  const declare = ({ name, declaration, label, isGroup, isBare }, inside) => {
    const line = declaration ?? (isBare ? `${name}[${label}]` : `${name}["${label || " "}"]`);
    return isGroup ? [`subgraph ${line}`, ...inside, "end"] : [line];
  };
  const edges = steps.map(({ from, link, to, label, isBare }) => {
    return `${from} ${link}${label && (isBare ? `|${label}|` : `|"${label}"|`)} ${to}`;
  });
  return ["flowchart TD", ...nested(nodes, undefined, declare), ...edges];
}

function sequence({ nodes, steps }) {
  // A participant whose name has a space cannot be given a label.
  const id = (name) => name.replaceAll(" ", "__");
  const declare = ({ keyword = "participant", name, label }) => `${keyword} ${id(name)}${label && ` as ${label}`}`;
  const write = ({ isLine, isNote, on, from, link, to, label }) => {
    if (isLine) return label === "rect" ? "rect rgb(240, 240, 200)" : label;
    return isNote ? `Note over ${id(on)}: ${label}` : `${id(from)} ${link} ${id(to)}: ${label}`;
  };
  return ["sequenceDiagram", ...nodes.map(declare), ...steps.map(write)];
}

function classes({ nodes, steps }) {
  const declare = ({ name, label, generic, isGroup, annotations = [], rows = [] }, inside) => {
    const title = label && label !== name ? `["${label}"]` : "";
    // A namespace cannot be empty.
    if (isGroup) return inside.length > 0 ? [`namespace ${name.split(".").at(-1)}${title} {`, ...inside, "}"] : [];
    const body = [...annotations.map((each) => `<<${each}>>`), ...rows];
    const head = `class ${name}${generic ? `~${generic}~` : ""}${title}`;
    return body.length > 0 ? [`${head} {`, ...body, "}"] : [head];
  };
  const edges = steps.map(({ from, link, to, label }) => `${from} ${link} ${to}${label && ` : ${label}`}`);
  return ["classDiagram", ...nested(nodes, undefined, declare), ...edges];
}

function er({ nodes, steps }) {
  const declare = ({ name, label, rows = [] }) => [`${name}${label ? `["${label}"]` : ""} {`, ...rows, "}"];
  const edges = steps.map(({ from, link, to, label }) => `${from} ${link} ${to} : "${label}"`);
  return ["erDiagram", ...nodes.flatMap(declare), ...edges];
}

function state({ nodes, steps }) {
  const edgesIn = (name) =>
    steps
      .filter(({ scope }) => scope === name)
      .map(({ from, link, to, label }) => `${from} ${link} ${to}${label && ` : ${label}`}`);
  const declare = ({ name, label, stereotype, isGroup }, inside) => {
    if (stereotype) return [`state ${name} <<${stereotype}>>`];
    const head = `state "${label || name}" as ${name}`;
    return isGroup ? [`${head} {`, ...inside, ...edgesIn(name), "}"] : [head];
  };
  return ["stateDiagram-v2", ...nested(nodes, undefined, declare), ...edgesIn(undefined)];
}

export function writeSource(diagram) {
  return { flowchart, sequence, class: classes, er, state }[diagram.kind](diagram).join("\n");
}
