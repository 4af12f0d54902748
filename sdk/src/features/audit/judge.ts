import { MaxFindings } from "../../protocol/index.ts";
import { fateOf, type Piece } from "./clipping.ts";
import { judgeContrast } from "./contrast.ts";
import { Bands, judgeCollision, judgeCover, judgeLabelFit } from "./overlap.ts";
import { heightOf, type Part, type Scene, type Sliced, type Verdict, widthOf } from "./scene.ts";
import { judgeWidth } from "./widening.ts";

/** Below this, text is a hint or on its way in. */
const faint = 0.5;

function piecesOf(part: Part): Piece[] {
  if (part.is.has("decorative") || part.opacity < faint) return [];
  const lines = part.lines.map((box) => ({ part, box, isText: true }));
  // A tiny control is hidden behind its label.
  const hasBox =
    (part.is.has("control") || part.is.has("media")) && Math.min(widthOf(part.box), heightOf(part.box)) > 4;
  return hasBox ? [{ part, box: part.box, isText: false }, ...lines] : lines;
}

/** Returns what is certainly wrong: the worst fault of each kind for each culprit. */
export function* judge(scene: Scene): Sliced<Verdict[]> {
  const faults = new Map<string, { verdict: Verdict; culprits: Set<Part> }>();
  function note(verdict: Verdict | undefined): void {
    if (!verdict) return;
    // One wrong colour is one issue, however many paragraphs inherit it.
    const name = `${verdict.rule} ${verdict.cause ?? verdict.culprit.index}`;
    const fault = faults.get(name) ?? { verdict, culprits: new Set() };
    if (verdict.overflow_px > fault.verdict.overflow_px) fault.verdict = verdict;
    fault.culprits.add(verdict.culprit);
    if (faults.size <= MaxFindings) faults.set(name, fault);
  }

  const painted = new Bands<Part>();
  const layers = new Map<Part | undefined, Piece[]>();
  for (const part of scene.parts) {
    if (part.paint && part.tag !== "html" && part.tag !== "body") painted.add(part);
    for (const piece of piecesOf(part)) {
      const fate = fateOf(piece, scene);
      if ("fault" in fate) note(fate.fault);
      else if (!layers.get(fate.layer)?.push(piece)) layers.set(fate.layer, [piece]);
    }
    yield;
  }
  // What a scroller holds cannot widen the page, but the scroller can.
  const scrollers = [...layers.keys()].flatMap((part) => {
    const piece = part && { part, box: part.box, isText: false };
    const fate = piece && fateOf(piece, scene);
    return piece && fate && "layer" in fate && !fate.layer ? [piece] : [];
  });
  for (const verdict of judgeWidth([...(layers.get(undefined) ?? []), ...scrollers], scene)) note(verdict);

  for (const [layer, pieces] of layers) {
    const lines = new Bands<Piece>();
    for (const piece of pieces.filter(
      ({ part, isText }) => isText && !part.is.has("animated") && (part.ink?.[3] ?? 1) >= faint,
    )) {
      const touching = painted.at(piece.box);
      for (const earlier of lines.at(piece.box)) note(judgeCollision(piece, earlier));
      lines.add(piece);
      // What is scrolled out of a box lies, by its numbers, under whatever follows that box.
      for (const cover of layer ? [] : touching) note(judgeCover(piece, cover, scene));
      if (piece.part.is.has("svg")) note(judgeLabelFit(piece));
      note(judgeContrast(piece, () => touching, scene));
      yield;
    }
  }
  return [...faults.values()]
    .map(({ verdict, culprits: { size } }) =>
      size > 1 ? { ...verdict, detail: `${verdict.detail}, here and in ${size - 1} more` } : verdict,
    )
    .sort((a, b) => a.culprit.index - b.culprit.index);
}
