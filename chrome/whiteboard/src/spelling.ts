// A member or an attribute is shown in one way and written in another. This gives it as the source spells it.
import { type Kind, label, linesOf } from "./mermaid.ts";

/** A line of the source's class or entity. */
export interface Row {
  written: string;
  /** Spells what its cells hold now. An erased one is empty. */
  respell(cells: string[]): string;
}

/** Type parameters are shown in angle brackets, and written between tildes. */
function withTildes(text: string): string {
  const outer = text.replace(/(?<=[\p{L}\p{N}_])<([^<>]+)>/gu, "~$1~");
  return outer === text ? text : withTildes(outer);
}

/** One line as it was shown or typed. Mermaid itself puts the colon before a return type. */
export function spellMember(text: string, kind: Kind): string {
  if (kind !== "class") return text.replace(/^[^"]*/, withTildes);
  return withTildes(text)
    .replace(/^«(.*)»$/, "<<$1>>")
    .replace(/\)\s*:\s*(?=[^)]*$)/, ") ");
}

/** A node's new name. A class's can end in a type parameter. */
export function spellTitle(text: string, kind: Kind): string {
  return kind === "class" && /^\w+<\w+>$/.test(text.trim()) ? withTildes(text.trim()) : label(text, kind);
}

/** The lines that the source gives a node, between braces or after its name and a colon. */
function linesIn(source: string, name: string): string[] {
  const id = name.replace(/[^\w\s]/g, "\\$&");
  const head = String.raw`^[ \t]*(?:class +)?${id}(?:~[^\n{]*~)? *(?:\[[^\n\]]*\])? *(?::::\S+ *)?`;
  const found = source.matchAll(new RegExp(String.raw`${head}(?:\{((?:"[^"\n]*"|[^}"])*)\}|:(.*))`, "gm"));
  return [...found].flatMap(([, body, line]) => linesOf(body ?? line ?? ""));
}

/** The sign of a static or an abstract member, which a whiteboard does not show. */
const classifier = /(?<=\))[$*]|[$*]$/;

const squeezed = (line: string) => line.replace(classifier, "").replace(/\s|<br\s*\/?>/g, "");

function spellCells(cells: string[], commentAt: number, kind: Kind): string {
  const spelled = cells.map((cell, i) => {
    const text = linesOf(cell).join("<br>");
    return text && i === commentAt ? `"${text.replaceAll('"', "#quot;")}"` : spellMember(text, kind);
  });
  return spelled.filter(Boolean).join(" ");
}

/** Finds the line that was shown as these cells. If the source has it in an unusual form, it is spelled from them. */
export function rowOf(cells: string[], name: string, source: string, kind: Kind): Row {
  const lines = linesIn(source, name);
  const find = (commentAt: number) => {
    const spelled = squeezed(spellCells(cells, commentAt, kind));
    return lines.find((line) => squeezed(line) === spelled);
  };
  // An attribute has a type, a name, perhaps keys, and perhaps a comment, which can read like keys.
  const hasKeys = /^([PFU]K[,\s]*)+$/i.test(cells[2] ?? "") && !find(2);
  const commentAt = hasKeys ? 3 : 2;
  const line = find(commentAt);
  const sign = (kind === "class" && line?.match(classifier)?.[0]) || "";
  return {
    written: line ?? spellCells(cells, commentAt, kind),
    respell(now) {
      const spelled = spellCells(now, commentAt, kind);
      return classifier.test(spelled) ? spelled : spelled + sign;
    },
  };
}
