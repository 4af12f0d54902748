// Says what a person changed, in the terms of the Mermaid source that the agent must edit.
import type { BoardStats } from "../../../sdk/src/protocol/index.ts";
import { isNode, nearest, type Shape } from "./outline.ts";

/** A shape that is only picked up and put down moves by less. */
const jitter = 12;
const maxEdits = 60;

const words = (text: string) => text.trim().replace(/\s*\n\s*/g, "<br>");
const quoted = (text: string) => `"${words(text)}"`;
const centreOf = ({ x, y, width, height }: Shape) => [x + width / 2, y + height / 2] as const;

export function summarize(before: Shape[], after: Shape[], isSequence = false): { edits: string[]; stats: BoardStats } {
  const [was, is] = [before, after].map((shapes) => new Map(shapes.map((shape) => [shape.id, shape]))) as [
    Map<string, Shape>,
    Map<string, Shape>,
  ];
  const stats: BoardStats = { added: 0, removed: 0, moved: 0, relabeled: 0, drawn: 0 };
  const said: Record<keyof BoardStats, Set<string>> = {
    added: new Set(),
    removed: new Set(),
    relabeled: new Set(),
    drawn: new Set(),
    moved: new Set(),
  };
  function say(kind: keyof BoardStats, edit: string, repeats = false): void {
    // A participant or a subgraph is several shapes, and one edit.
    if (repeats || !said[kind].has(edit)) stats[kind]++;
    said[kind].add(edit);
  }

  /** A node that the source does not have is named by its words, as the agent would name it. */
  function nameOf(id: string | undefined): string | undefined {
    const shape = is.get(id ?? "") ?? was.get(id ?? "");
    if (!shape || (shape.node && was.has(shape.id))) return shape?.node;
    const plain = (shape.item?.replace(/^[^/]*\//, "") ?? shape.text)
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, "_")
      .replace(/^_|_$/g, "");
    return (
      plain.slice(0, 24) ||
      `${shape.type}${after.filter((each) => isNode(each) && !was.has(each.id)).indexOf(shape) + 1}`
    );
  }
  const edgeOf = ({ from, to, link = "-->" }: Shape) =>
    `${nameOf(from) ?? "(nothing)"} ${link} ${nameOf(to) ?? "(nothing)"}`;
  const isEdge = ({ type, from, to }: Shape) => type === "arrow" && (from !== undefined || to !== undefined);
  const describe = (shape: Shape) =>
    isEdge(shape)
      ? `edge ${edgeOf(shape)}`
      : shape.isPart || !shape.node
        ? `${quoted(shape.text)}${shape.node ? ` in ${shape.node}` : near(shape)}`
        : shape.node;
  const labelled = ({ text }: Shape) => (text ? `, labelled ${words(text)}` : "");

  function near(shape: Shape): string {
    const picture = before.find(({ type }) => type === "image");
    const [x, y] = centreOf(shape);
    if (picture)
      return ` at ${Math.round((100 * (x - picture.x)) / picture.width)}% across and ${Math.round((100 * (y - picture.y)) / picture.height)}% down`;
    const beside = nearest(
      after.filter((each) => each.node && isNode(each) && was.has(each.id) && each.node !== shape.node),
      x,
      y,
    );
    return beside ? ` near ${beside.node}` : "";
  }

  function added(shape: Shape): void {
    const isConnected = after.some(({ from, to }) => from === shape.id || to === shape.id);
    const previous =
      isSequence && after.filter((each) => isEdge(each) && each.text && each.y < shape.y).sort((a, b) => b.y - a.y)[0];
    const [open, close] = { ellipse: ["((", "))"], diamond: ["{", "}"] }[shape.type as string] ?? ["[", "]"];
    if (shape.item)
      say("added", `added node ${nameOf(shape.id)} as the library item ${shape.item}${near(shape)}`, true);
    else if (isEdge(shape))
      say(
        "added",
        `added edge ${edgeOf(shape)}${labelled(shape)}${previous ? `, after ${quoted(previous.text)}` : ""}`,
        true,
      );
    else if (isNode(shape) && (shape.text || isConnected))
      say(
        "added",
        `added node ${nameOf(shape.id)}${open}${words(shape.text) || " "}${close}${isConnected ? "" : near(shape)}`,
        true,
      );
    else if (shape.type === "text") say("added", `wrote ${quoted(shape.text)}${near(shape)}`, true);
    else
      say(
        "drawn",
        `drew ${{ freedraw: "freehand", image: "a picture", ellipse: "an ellipse", arrow: "an arrow" }[shape.type as string] ?? `a ${shape.type}`}${near(shape)}${labelled(shape)}`,
        true,
      );
  }

  function changed(old: Shape, shape: Shape): void {
    if (words(old.text) !== words(shape.text)) {
      const edit =
        isNode(shape) && shape.node
          ? `renamed ${shape.node} to ${words(shape.text) || '""'}`
          : isEdge(old)
            ? `relabelled ${describe(old)} from ${quoted(old.text)} to ${quoted(shape.text)}`
            : `changed ${describe(old)} to ${quoted(shape.text)}`;
      say("relabeled", edit);
    }
    // An edge whose node was removed has not been moved by anyone, whatever its end now lies near.
    const isReconnected = (["from", "to"] as const).some(
      (end) =>
        nameOf(old[end]) !== nameOf(shape[end]) &&
        !(old[end] && !is.has(old[end]) && (!shape[end] || shape.loose?.includes(shape[end]))),
    );
    if (isEdge(old) && isReconnected) say("moved", `reconnected edge ${edgeOf(old)} as ${edgeOf(shape)}`);
    if (old.style !== shape.style && (shape.node || isEdge(old)) && !shape.isPart) {
      const fresh = shape.style
        .split(" ")
        .flatMap((value, i) =>
          value === old.style.split(" ")[i]
            ? []
            : [`${["line", "stroke", "fill", "tail", "head"][i]} ${value || "none"}`],
        );
      say("relabeled", `restyled ${describe(old)}: ${fresh.join(", ")}`);
    }
    const [dx, dy] = [0, 1].map((axis) => (centreOf(shape)[axis] ?? 0) - (centreOf(old)[axis] ?? 0)) as [
      number,
      number,
    ];
    // Edges follow their nodes, though a message's height is its order; and a box grows around longer words.
    const isShifted = Math.hypot(dx, dy) > jitter && Math.hypot(shape.x - old.x, shape.y - old.y) > jitter;
    if (!isShifted || !((isNode(shape) && shape.node) || (isSequence && isEdge(shape) && Math.abs(dy) > jitter)))
      return;
    say(
      "moved",
      `moved ${describe(old)} ${Math.abs(dx) > Math.abs(dy) ? (dx > 0 ? "right" : "left") : dy > 0 ? "down" : "up"}`,
    );
  }

  for (const shape of after) {
    const old = was.get(shape.id);
    if (old) changed(old, shape);
    else if (!shape.isPart || (shape.type === "text" && !shape.item)) added(shape);
  }
  for (const old of before.filter(({ id }) => !is.has(id))) {
    const wentWithItsNode = old.isPart && !after.some((each) => isNode(each) && each.node === old.node);
    if (isEdge(old)) say("removed", `removed ${describe(old)}${labelled(old)}`, true);
    else if ((old.text || isNode(old)) && !wentWithItsNode)
      say("removed", `removed ${isNode(old) && old.node ? "node " : ""}${describe(old)}`);
  }
  const edits = Object.values(said).flatMap((kind) => [...kind]);
  return {
    edits:
      edits.length > maxEdits
        ? [...edits.slice(0, maxEdits), `${edits.length - maxEdits} more edits are in the scene`]
        : edits,
    stats,
  };
}
