// Runs in a browser, with the whiteboard's own sources: converts, edits, summarizes, applies, and converts again.
import { convert } from "../../chrome/whiteboard/src/convert.ts";
import { readOriginal } from "../../chrome/whiteboard/src/graph.ts";
import { outline } from "../../chrome/whiteboard/src/outline.ts";
import { rolesOf } from "../../chrome/whiteboard/src/roles.ts";
import { summarize } from "../../chrome/whiteboard/src/summary.ts";
import { applySummary } from "./applying.js";
import { Person } from "./editing.js";
import { readSource } from "./reading.js";

function seeded(seed) {
  let state = Math.imul(seed, 0x9e3779b1) || 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

/** The heights at which the eye sees a block start, divide or end: dotted rules, and the edges of a highlight. */
function ruledHeights(elements) {
  const heights = elements.flatMap(({ type, y, height, points, strokeStyle, strokeColor }) => {
    if (type === "rectangle" && strokeColor === "transparent") return [y, y + height];
    return type === "line" && strokeStyle === "dotted" && points[1][1] === 0 ? [y] : [];
  });
  return heights.sort((a, b) => a - b);
}

function expectAll(what, found, written) {
  if (found !== written.length) throw new Error(`the scene has ${found} ${what}, and the source ${written.length}`);
}

/** What the whiteboard overlooks would be missing on both sides of a trial, so the parser says what there is. */
async function open(source) {
  const { elements } = await convert(source, []);
  const shapes = outline(elements);
  const roles = rolesOf(shapes, source);
  const graph = readOriginal(shapes, roles);
  const { nodes, steps } = await readSource(source);
  const heights = roles.kind === "sequence" ? ruledHeights(elements) : [];
  const lines = steps.filter(({ isLine }) => isLine).map(({ label }, i) => ({ y: heights[i], words: label }));
  const seenNodes = [...graph.nodes.values()].filter(({ role }) => role === "node");
  const writtenNodes = nodes.filter(({ isGroup }) => !isGroup);
  const writtenEdges = steps.filter(({ from }) => from);
  expectAll("lines of blocks", heights.length, lines);
  expectAll("nodes", seenNodes.length, writtenNodes);
  expectAll("edges", graph.edges.size, writtenEdges);
  return { kind: roles.kind, elements, shapes, graph, lines };
}

/** The layout breaks lines where it likes. */
const squeezed = (text) => text.replace(/\s/g, "");

/** A diagram as lines to compare. Only the summary knows the ids of new nodes, so those go by their labels. */
function account(person, names) {
  const nameOf = (node) => {
    if (!node) return "top level";
    if (node.name === "[*]") return `[*] of ${nameOf(node.parent)}`;
    return `${names.has(node.name) && !node.name.includes(" ") ? node.name : "new"}(${squeezed(node.text)})`;
  };
  const isFilled = (group) =>
    person.nodes.some((node) => node.parent === group && (node.role === "node" || isFilled(node)));
  const nodes = person.nodes
    .filter((node) => node.role === "node" || (node.role === "group" && (person.kind !== "class" || isFilled(node))))
    .map((node) => {
      const written = node.rows.map((row) => row.map(({ text }) => text).join(""));
      // A class shows its methods last, wherever they were written.
      const rows = [...written, ...(node.typed ?? [])].map(squeezed).sort((a, b) => a.includes("(") - b.includes("("));
      return `${nameOf(node)} in ${nameOf(node.parent)} ${rows.join("|")}`;
    });
  const edge = ({ from, to, text }) => `${nameOf(from)} to ${nameOf(to)}: ${squeezed(text)}`;
  const steps =
    person.kind === "sequence"
      ? person.steps().map((step) => (step.edge ? edge(step.edge) : squeezed(step.words)))
      : person.edges.map(edge).sort();
  return [...nodes.sort(), ...steps];
}

/** Returns, for each seed, what was meant and what the agent's source then shows. */
async function trials(source, seeds) {
  const opened = await open(source);
  const { kind, shapes, graph } = opened;
  // A subgraph without an id gets one when the source is written out, and a namespace's says where it is.
  const names = new Set(
    [...graph.nodes.values()].flatMap(({ role, name }) =>
      role === "group" && (kind === "class" || name.startsWith('"')) ? [] : [name],
    ),
  );
  const results = [];
  for (const seed of seeds) {
    const random = seeded(seed);
    const person = new Person(random, opened);
    person.makeEdits(seed % 8);
    const summary = summarize(shapes, outline(person.elements), source).edits.join("; ");
    const result = { seed, done: person.done, summary, meant: account(person, names) };
    try {
      result.applied = await applySummary(source, summary);
      result.shown = account(new Person(random, await open(result.applied)), names);
      // The page that holds the diagram draws it with Mermaid itself.
      await window.mermaid.parse(result.applied);
    } catch (error) {
      result.error = error.message;
    }
    results.push(result);
  }
  return results;
}

Object.assign(window, { trials });
