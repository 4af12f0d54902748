// Says what a person changed, in the terms of the Mermaid source that the agent must edit. A summary is right if making
// its edits in the source gives the drawing.
import type { BoardStats } from "../../../sdk/src/protocol/index.ts";
import { lineNow } from "./blocks.ts";
import { type Edge, type Graph, isTerminal, type Node, readEdited, readOriginal } from "./graph.ts";
import { splitTyped } from "./members.ts";
import { hasCardinality, label, nouns, quote } from "./mermaid.ts";
import { keptInOrder, stepsOf } from "./order.ts";
import { centreOf, gap, holds, isBox, jitter, least, type Shape, styleNames, styleOf } from "./outline.ts";
import { isSame, ordinal, Phrases, remark, shapeName } from "./phrases.ts";
import { type Roles, rolesOf } from "./roles.ts";
import { spellMember, spellTitle } from "./spelling.ts";

const maxEdits = 60;

/** A shift changes nothing in the source, so it comes last, where a long list is cut. */
const sections = ["added", "removed", "relabeled", "moved", "ordered", "drawn", "shifted"] as const;
type Section = (typeof sections)[number];

interface Comparison {
  roles: Roles;
  before: Graph;
  after: Graph;
  words: Phrases;
  /** An edit counts in the stat of its kind, and is listed in the section of that name unless another is given. */
  say(kind: keyof BoardStats, edit: string, section?: Section): void;
}

function restyling(old: Shape, shape: Shape): string[] {
  const [was, is] = [styleOf(old), styleOf(shape)];
  return styleNames.filter((name) => was[name] !== is[name]).map((name) => `${name} ${is[name] || "none"}`);
}

/** Which way a shape went. A box that grew around longer words has not moved. */
function shift(old: Shape, shape: Shape): string | undefined {
  const [from, to] = [centreOf(old), centreOf(shape)];
  if (gap(from, to) <= jitter || gap(old, shape) <= jitter) return undefined;
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  if (Math.abs(dx) > Math.abs(dy)) return dx > 0 ? "right" : "left";
  return dy > 0 ? "down" : "up";
}

function addedMembers(members: string[], { name }: Node, { roles, say }: Comparison): void {
  for (const member of members)
    say("added", `added ${nouns[roles.kind].member} ${remark(spellMember(member, roles.kind))} to ${name}`);
}

function changedRow(row: Shape[], node: Node, comparison: Comparison): void {
  const { roles, after, words, say } = comparison;
  const typed = row.map(({ id, text }) => splitTyped(after.shapes.get(id)?.text ?? "", roles.kind, text));
  const cells = typed.map(({ text }) => text);
  if (cells.every((cell) => !cell)) say("removed", `removed ${words.row(row, node)}`);
  else if (row.some(({ text }, i) => !isSame(text, cells[i] ?? "")))
    say("relabeled", `changed ${words.row(row, node)} to ${remark(words.spelling(row, node).respell(cells))}`);
  for (const { members } of typed) addedMembers(members, node, comparison);
}

function addedNode(node: Node, comparison: Comparison): void {
  const { roles, after, words, say } = comparison;
  const isJoined = [...after.edges.values()].some(({ from, to }) => from === node || to === node);
  let place = (isJoined && !node.box.item) || node.role === "group" ? "" : words.near(node.box);
  if (node.parent) place = ` in ${words.node(node.parent)}`;
  if (roles.kind === "sequence") {
    const toTheLeft = [...after.nodes.values()].filter(({ role, box }) => role === "node" && box.x < node.box.x);
    const neighbour = least(toTheLeft, ({ box }) => -box.x);
    place = neighbour ? `, right of ${neighbour.name}` : ", leftmost";
  }
  say("added", `added ${words.declaration(node)}${place}`);
  addedMembers(node.members ?? [], node, comparison);
}

function removedNode(old: Node, { roles, before, after, words, say }: Comparison): void {
  // A `[*]` is in the source only as the end of its edges.
  if (isTerminal(old)) return;
  const keepsAny = [...before.nodes.values()].some(({ key, parent }) => parent === old && after.nodes.has(key));
  const noun = old.role === "node" ? `${nouns[roles.kind].node} ` : "";
  say("removed", `removed ${noun}${words.node(old)}${keepsAny ? ", keeping what it held" : ""}`);
}

function changedNode(old: Node, node: Node, comparison: Comparison): void {
  const { roles, after, words, say } = comparison;
  const name = words.node(old);
  if (!isSame(old.text, node.text)) {
    const spell = old.role === "node" ? spellTitle : label;
    // A choice, a fork and a `[*]` cannot have a label.
    if (roles.kind === "state" && !old.text) say("added", `wrote ${remark(node.text)} on ${name}`);
    else if (old.role === "note") say("relabeled", `changed ${name} to ${quote(node.text, roles.kind)}`);
    else say("relabeled", `renamed ${name} to ${spell(node.text, roles.kind)}`);
  }
  if (node.otherName) say("added", `wrote ${remark(node.otherName)} as another name for ${name}`);
  addedMembers(node.members ?? [], node, comparison);
  for (const row of node.figure?.rows ?? []) changedRow(row, node, comparison);
  const styles = restyling(old.box, node.box);
  if (styles.length > 0) say("relabeled", `restyled ${name}: ${styles.join(", ")}`);

  // What a removed group held is in the group around that.
  let home = old.parent;
  while (home && !after.nodes.has(home.key)) home = home.parent;
  const isRehomed = home?.key !== node.parent?.key && (node.role === "node" || node.role === "group");
  const way = shift(old.box, node.box);
  if (isRehomed && node.parent) say("moved", `moved ${name} into ${words.node(node.parent)}`);
  else if (isRehomed && home) say("moved", `moved ${name} out of ${words.node(home)}, to the top level`);
  else if (way && !(roles.kind === "sequence" && node.role === "note")) say("moved", `moved ${name} ${way}`, "shifted");
}

function addedEdge(edge: Edge, { roles, words }: Comparison): string {
  const caveat = roles.kind === "er" && !hasCardinality(edge.shape) ? ", cardinality not drawn" : "";
  return `added edge ${words.ends(edge)}${words.labelled(edge.text)}${caveat}`;
}

function changedEdge(old: Edge, edge: Edge, { roles, words, say }: Comparison): void {
  const name = words.edge(old, "label if needed");
  if (!isSame(old.text, edge.text))
    say("relabeled", `relabelled ${words.edge(old, "label to change")} to ${quote(edge.text, roles.kind)}`);
  if (words.ends({ ...edge, link: old.link }) !== words.ends(old))
    say("moved", `reconnected ${name} as ${words.ends(edge)}`);
  const styles = [...restyling(old.shape, edge.shape), ...(old.link === edge.link ? [] : [`link ${edge.link}`])];
  if (styles.length > 0) say("relabeled", `restyled ${name}: ${styles.join(", ")}`);
}

/** An edge of the source that is erased, or whose arrow no longer joins what Mermaid can join. */
function lostEdge(old: Edge, comparison: Comparison): void {
  const { after, words, say } = comparison;
  const arrow = after.arrows.get(old.shape.id);
  const gone = arrow?.tips.filter((tip) => tip?.figure && !after.nodes.has(tip.key)) ?? [];
  // An edge that is left hanging goes with its node.
  if (gone.some((tip) => tip && !isTerminal(tip))) return;
  say("removed", `removed ${words.edge(old, "label")}`);
  if (arrow && gone.length === 0) drawn({ ...arrow.shape, text: arrow.text }, comparison);
}

/** New and moved messages are told from the top down, so that each can be placed after the one before. */
function orderedSteps(comparison: Comparison): void {
  const { roles, before, after, words, say } = comparison;
  const steps = stepsOf(after, roles);
  const kept = keptInOrder(stepsOf(before, roles), steps);
  for (const step of steps.filter(({ id, block }) => !block && !kept.has(id))) {
    const [old, edge, note] = [before.edges.get(step.id), after.edges.get(step.id), before.nodes.get(step.id)];
    const place = words.place(step, steps);
    if (old) say("moved", `moved ${words.edge(old, "label")}, to come ${place}`, "ordered");
    else if (note) say("moved", `moved ${words.node(note)}, to come ${place}`, "ordered");
    else if (edge) say("added", `${addedEdge(edge, comparison)}, ${place}`, "ordered");
  }
}

/** Tells what became of the lines of a sequence's blocks, and returns the ids of the shapes that this accounts for. */
function changedBlocks({ roles, before, after, words, say }: Comparison): string[] {
  const steps = stepsOf(before, roles);
  const told: string[] = [];
  for (const step of steps) {
    const { block } = step;
    const branch = block?.branches.find(({ shape }) => shape.id === step.id);
    if (!block || !branch) continue;
    const [name, line] = [words.step(step, steps), lineNow(block, branch, after.shapes)];
    const isKept = after.shapes.has(block.id);
    if (isKept && !isSame(branch.words, line)) say("relabeled", `changed ${name} to ${quote(line, roles.kind)}`);
    if (!isKept && branch === block.branches[0]) {
      const held = steps.slice(
        steps.indexOf(step),
        steps.findIndex((each) => each.block === block && each.isEnd),
      );
      const keepsAny = held.some((each) => after.shapes.has(each.block?.id ?? each.id));
      say("removed", `removed the block ${name}${keepsAny ? ", keeping what it held" : ""}`);
    }
    told.push(block.id);
    // A condition that outlives its block is loose words.
    if (branch.condition && (isKept || !after.shapes.has(branch.condition.id))) told.push(branch.condition.id);
  }
  return told;
}

/** Something new that has no Mermaid form. */
function drawn(shape: Shape, { roles, after, words, say }: Comparison): void {
  if (shape.item) {
    if (!shape.isPart) say("added", `placed the library item ${shape.item}${words.near(shape)}`);
  } else if (shape.type === "text") {
    const hasRows = nouns[roles.kind].member !== undefined;
    const owner = [...after.nodes.values()].find(({ role, box }) => hasRows && role === "node" && holds(box, shape));
    if (shape.text.trim())
      say("added", `wrote ${remark(shape.text)}${owner ? ` in ${owner.name}` : words.near(shape)}`);
  } else {
    const text = shape.text.trim() && `, labelled ${remark(shape.text)}`;
    say("drawn", `drew ${shapeName(shape)}${words.whereDrawn(shape)}${text}`);
  }
}

/** A shape of the source that is no node and no edge, such as a cardinality or a bar of a chart. */
function changedOther(old: Shape, { roles, after, words, say }: Comparison): void {
  const shape = after.shapes.get(old.id);
  const name = () => `${old.text ? remark(old.text) : shapeName(old)}${words.near(old)}`;
  if (!shape) {
    if (old.text || isBox(old) || old.type === "image") say("removed", `removed ${name()}`);
    return;
  }
  if (!isSame(old.text, shape.text)) say("relabeled", `changed ${name()} to ${remark(shape.text)}`);
  const [way, styles] = [shift(old, shape), restyling(old, shape)];
  if (roles.kind !== "other" || !isBox(old)) return;
  if (styles.length > 0) say("relabeled", `restyled ${name()}: ${styles.join(", ")}`);
  if (way) say("moved", `moved ${name()} ${way}`, "shifted");
  if (Math.abs(shape.width - old.width) > jitter)
    say("moved", `resized ${name()} to ${Math.round((100 * shape.width) / old.width)}% of its width`, "shifted");
}

function compare(comparison: Comparison): void {
  const { roles, before, after, say } = comparison;
  for (const old of before.nodes.values()) {
    const node = after.nodes.get(old.key);
    if (node) changedNode(old, node, comparison);
    else removedNode(old, comparison);
  }
  for (const [id, old] of before.edges) {
    const edge = after.edges.get(id);
    if (edge) changedEdge(old, edge, comparison);
    else lostEdge(old, comparison);
  }
  const labels = [...before.edges.values()].map(({ labelId }) => labelId);
  const told = new Set([...labels, ...changedBlocks(comparison)]);
  for (const old of roles.others.filter(({ id }) => !told.has(id))) changedOther(old, comparison);

  const ofNodes = new Set([...after.nodes.values()].flatMap(({ ids }) => ids));
  for (const [id, shape] of after.shapes) {
    const [node, edge] = [after.nodes.get(id), after.edges.get(id)];
    if (node && !node.figure) addedNode(node, comparison);
    else if (edge && !before.edges.has(id) && roles.kind !== "sequence") say("added", addedEdge(edge, comparison));
    else if (!edge && !before.shapes.has(id) && !ofNodes.has(id)) drawn(shape, comparison);
  }
  if (roles.kind === "sequence") orderedSteps(comparison);
}

/** Compares the outline that a source was converted as with that of the scene now. */
export function summarize(original: Shape[], edited: Shape[], source = ""): { edits: string[]; stats: BoardStats } {
  const roles = rolesOf(original, source);
  const before = readOriginal(original, roles);
  const after = readEdited(edited, roles, before);
  const said: { section: Section; edit: string }[] = [];
  const stats: BoardStats = { added: 0, removed: 0, moved: 0, relabeled: 0, drawn: 0 };
  const counts = new Map<string, number>();
  const say: Comparison["say"] = (kind, edit, section = kind) => {
    stats[kind]++;
    const count = (counts.get(edit) ?? 0) + 1;
    counts.set(edit, count);
    // No two edits read alike, since what was sent is known by its words. Like strokes or shifts are one edit.
    if (count === 1) said.push({ section, edit });
    else if (section !== "drawn" && section !== "shifted")
      said.push({ section, edit: `${edit}, a ${ordinal(count)} time` });
  };
  compare({ roles, before, after, words: new Phrases(roles, before, after), say });

  const edits = sections.flatMap((name) => said.filter(({ section }) => section === name).map(({ edit }) => edit));
  const rest = edits.length > maxEdits ? [`${edits.length - maxEdits} more edits are in the scene`] : [];
  return { edits: [...edits.slice(0, maxEdits), ...rest], stats };
}
