import { exportToBlob, hashElementsVersion, serializeAsJSON } from "@excalidraw/excalidraw";
import type { LibraryItem } from "@excalidraw/excalidraw/types";
import type {
  BoardMode,
  Diagram,
  Drawing,
  Drawn,
  FromBoard,
  Sender,
  ToBoard,
} from "../../../sdk/src/protocol/index.ts";
import { convert, type Scene } from "./convert.ts";
import { Gesture } from "./gesture.ts";
import { adopt } from "./imported.ts";
import { itemsOf } from "./libraries.ts";
import { outline } from "./outline.ts";
import { summarize } from "./summary.ts";

/** How often a stroke that is still being drawn is saved. Its end is saved at once. */
const savePace = 250;
/** How long the canvas must be still before a queued note gets a new picture. */
const pictureDelay = 100;

export interface View {
  diagram?: Diagram;
  /** What the canvas starts from. Another value starts it anew. */
  opening?: Scene & { serial: number };
  drawing?: Drawing;
  /** Why the source could not be converted. */
  error?: string;
  items: LibraryItem[];
  readOnly: boolean;
  standing: ToBoard["standing"];
  mode: BoardMode;
  isBehind: boolean;
  isMidGesture: boolean;
}

/** What one source becomes: a drawing with no edits, or the reason why it cannot. */
interface Conversion {
  hash: string;
  drawing?: Drawing;
  error?: string;
}

/** Whether the drawing differs from what the agent has been sent of it. */
export function hasNews({ drawing, standing: { heard } }: View): boolean {
  if (!drawing) return false;
  return drawing.edits.some((edit) => !heard.includes(edit)) || heard.some((edit) => !drawing.edits.includes(edit));
}

/** Whether the drawing was made from another source than the file now has. */
export function isOutdated({ drawing, diagram }: View): boolean {
  return drawing !== undefined && drawing.source_hash !== diagram?.hash;
}

/** Whether the person has seen that the file has this source, and chose to go on with the drawing. */
export function isKept({ drawing, diagram }: View): boolean {
  return drawing?.kept_for === diagram?.hash;
}

const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** One diagram's drawing: what is shown, and when it is saved. */
export class Session {
  view: View = {
    items: [],
    readOnly: false,
    standing: { heard: [], isQueued: false },
    mode: { unlocked: false, full: false },
    isBehind: false,
    isMidGesture: false,
  };
  readonly gesture = new Gesture((isMidGesture) => {
    this.#send("gesture", isMidGesture);
    this.update({ isMidGesture });
  });
  readonly #send: Sender<FromBoard>;
  readonly #listeners = new Set<() => void>();
  #turn = Promise.resolve();
  #version = 0;
  #serial = 0;
  #scene: Scene | undefined;
  #savedHash: number | undefined;
  /** That of the source which the file has. */
  #conversion: Conversion | undefined;
  #storeCount = 0;
  /** Whether the server has a drawing that this one must replace, even with no edits. */
  #isStored = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #pictureTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(send: Sender<FromBoard>) {
    this.#send = send;
  }

  readonly subscribe = (listener: () => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  update(change: Partial<View>): void {
    this.view = { ...this.view, ...change };
    for (const listener of this.#listeners) listener();
  }

  setMode(change: Partial<BoardMode>): void {
    this.update({ mode: { ...this.view.mode, ...change } });
  }

  show({ diagram, isOwn, libraries }: ToBoard["show"]): void {
    const storesBefore = this.#storeCount;
    this.#turn = this.#turn.then(async () => {
      if (!this.view.diagram) this.update({ items: itemsOf(libraries) });
      const known = this.#conversion?.hash === diagram.hash ? this.#conversion : undefined;
      const conversion = known ?? (await conversionOf(diagram, this.view.items));
      // All the waiting comes first, so that no stroke can begin between a decision and what follows from it.
      await this.gesture.ended();
      this.save();
      this.#conversion = conversion;
      this.#show(diagram, isOwn, this.#storeCount > storesBefore);
    });
  }

  #show(diagram: Diagram, isOwn: boolean, drewMeanwhile: boolean): void {
    const { board } = diagram;
    const isAnother = this.view.diagram?.id !== diagram.id;
    if (isAnother) [this.#version, this.#isStored] = [0, false];
    // The frame may now stand over another diagram than the one that was drawn on.
    const held = isAnother && this.view.drawing?.edits.length ? undefined : this.view.drawing;
    this.update({ diagram, drawing: held });
    if (board && board.version > this.#version && (isAnother || !drewMeanwhile)) {
      [this.#version, this.#isStored] = [board.version, true];
      if ((isAnother || !isOwn) && board.scene !== held?.scene) this.#open(board.scene ? adopt(board) : undefined);
    }
    const { drawing } = this.view;
    const isSettled = !hasNews(this.view);
    const isUntouched = isSettled && drawing?.edits.length === 0;
    if (!drawing || (isUntouched && drawing.source_hash !== diagram.hash)) this.#openSource();
    // With every edit sent, a new source is the agent's answer to them.
    else if (isSettled && isOutdated(this.view) && !isKept(this.view)) this.reconvert();
    else this.update({ error: isOutdated(this.view) ? this.#conversion?.error : undefined });
  }

  #open(drawing: Drawing | undefined): void {
    [this.#scene, this.#savedHash] = [undefined, undefined];
    this.update({
      drawing,
      error: undefined,
      opening: drawing && { ...JSON.parse(drawing.scene), serial: ++this.#serial },
    });
  }

  #openSource(): void {
    this.#open(this.#conversion?.drawing);
    this.update({ error: this.#conversion?.error });
  }

  /** Takes each state of the canvas that was opened under this number. */
  changed(serial: number, scene: Scene, isMidStroke: boolean): void {
    if (serial !== this.view.opening?.serial || (!this.#scene && scene.elements.length === 0)) return;
    this.#scene = scene;
    this.#savedHash ??= hashElementsVersion(scene.elements);
    if (isMidStroke) this.#timer ??= setTimeout(() => this.save(), savePace);
    else this.save();
  }

  save(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const [scene, { drawing }] = [this.#scene, this.view];
    if (!scene || !drawing || hashElementsVersion(scene.elements) === this.#savedHash) return;
    this.#savedHash = hashElementsVersion(scene.elements);
    const summary = summarize(JSON.parse(drawing.baseline), outline(scene.elements), drawing.source);
    const next = { ...drawing, ...summary, scene: serializeAsJSON(scene.elements, {}, scene.files, "local") };
    this.update({ drawing: next });
    // Excalidraw touches elements by itself, and two tabs must not pass that back and forth.
    const isEdit = (summary.edits.length > 0 || this.#isStored) && this.isEditing;
    if (isEdit) this.#store(next);
  }

  isEditing = false;

  #store(drawing: Drawing): void {
    this.#isStored = true;
    this.#storeCount++;
    this.#send("drawn", this.#describe(drawing));
    clearTimeout(this.#pictureTimer);
    if (drawing.scene && this.view.standing.isQueued) {
      this.#pictureTimer = setTimeout(() => this.#sendPicture(), pictureDelay);
    }
  }

  #describe(drawing: Drawing): Drawn {
    return { id: this.view.diagram?.id ?? "", version: this.#version, drawing };
  }

  async #sendPicture(): Promise<void> {
    const { drawing, diagram } = this.view;
    const picture = drawing && (await pictureOf(drawing));
    if (picture && diagram && drawing === this.view.drawing) this.#send("picture", { id: diagram.id, picture });
  }

  keep(): void {
    const { drawing, diagram } = this.view;
    if (!drawing || !diagram) return;
    this.update({ drawing: { ...drawing, kept_for: diagram.hash } });
    this.#store({ ...drawing, kept_for: diagram.hash });
    this.setMode({ unlocked: true });
  }

  reconvert(): void {
    const { drawing, readOnly } = this.view;
    if (!drawing) return;
    // A review that has ended can still be looked at, and keeps its drawing.
    if (!readOnly) this.#store({ ...drawing, scene: "", baseline: "", ...summarize([], []) });
    this.#openSource();
  }

  async queue(): Promise<void> {
    this.save();
    const { drawing } = this.view;
    if (!drawing) return;
    const picture = await pictureOf(drawing);
    // A stroke can come while the picture is made.
    if (drawing !== this.view.drawing) return this.queue();
    this.#send("queue", { ...this.#describe(drawing), picture });
  }
}

async function conversionOf({ source, hash }: Diagram, items: LibraryItem[]): Promise<Conversion> {
  try {
    const { elements, files } = await convert(source, items);
    const drawing = {
      scene: serializeAsJSON(elements, {}, files, "local"),
      baseline: JSON.stringify(outline(elements)),
      source,
      source_hash: hash,
      kept_for: "",
      is_image: elements.every(({ type }) => type === "image"),
      ...summarize([], []),
    };
    return { hash, drawing };
  } catch (error) {
    return { hash, error: messageOf(error) };
  }
}

function pictureOf({ scene }: Drawing): Promise<Blob | null> {
  const { elements, files }: Scene = JSON.parse(scene);
  const options = { elements, files, mimeType: "image/png", exportPadding: 24, getDimensions: withinLimit };
  return exportToBlob(options).catch(() => null);
}

function withinLimit(width: number, height: number): { width: number; height: number; scale: number } {
  const scale = Math.min(1.5, 2000 / Math.max(width, height));
  return { width: width * scale, height: height * scale, scale };
}
