import { exportToBlob, hashElementsVersion, serializeAsJSON } from "@excalidraw/excalidraw";
import type { LibraryItem } from "@excalidraw/excalidraw/types";
import type { Diagram, Drawing, Drawn, FromBoard, Sender, ToBoard } from "../../../sdk/src/protocol/index.ts";
import { convert, type Scene } from "./convert.ts";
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
}

/** Whether the drawing differs from what the agent has been sent of it. */
export function hasNews({ drawing, standing: { heard } }: View): boolean {
  if (!drawing) return false;
  return drawing.edits.some((edit) => !heard.includes(edit)) || heard.some((edit) => !drawing.edits.includes(edit));
}

/** Whether the file has a source that the drawing was neither made from nor kept over. */
export function isOutdated({ drawing, diagram }: View): boolean {
  return drawing !== undefined && drawing.source_hash !== diagram?.hash && drawing.kept_for !== diagram?.hash;
}

const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** One diagram's drawing: what is shown, and when it is saved. */
export class Session {
  view: View = { items: [], readOnly: false, standing: { heard: [], isQueued: false } };
  readonly #send: Sender<FromBoard>;
  readonly #listeners = new Set<() => void>();
  #turn = Promise.resolve();
  #version = 0;
  #serial = 0;
  #scene: Scene | undefined;
  #savedHash: number | undefined;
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

  show(shown: ToBoard["show"]): void {
    this.#turn = this.#turn.then(() => this.#show(shown));
  }

  async #show({ diagram, isOwn, libraries }: ToBoard["show"]): Promise<void> {
    const drewMeanwhile = this.save();
    const { board } = diagram;
    const isAnother = this.view.diagram?.id !== diagram.id;
    if (isAnother) [this.#version, this.#isStored] = [0, false];
    // The frame may now stand over another diagram than the one that was drawn on.
    const held = isAnother && this.view.drawing?.edits.length ? undefined : this.view.drawing;
    this.update({ diagram, drawing: held, ...(!this.view.diagram && { items: itemsOf(libraries) }) });
    if (board && board.version > this.#version && (isAnother || !drewMeanwhile)) {
      [this.#version, this.#isStored] = [board.version, true];
      if ((isAnother || !isOwn) && board.scene !== held?.scene) this.#open(board.scene ? adopt(board) : undefined);
    }
    const { drawing } = this.view;
    const isSettled = !hasNews(this.view);
    const isUntouched = isSettled && drawing?.edits.length === 0;
    if (!drawing || (isUntouched && drawing.source_hash !== diagram.hash)) await this.#convert(diagram);
    // With every edit sent, a new source is the agent's answer to them.
    else if (isSettled && isOutdated(this.view)) this.reconvert();
    else if (drawing.source_hash === diagram.hash) this.update({ error: undefined });
    else this.update({ error: await convert(diagram.source, []).then(() => undefined, messageOf) });
  }

  #open(drawing: Drawing | undefined): void {
    [this.#scene, this.#savedHash] = [undefined, undefined];
    this.update({
      drawing,
      error: undefined,
      opening: drawing && { ...JSON.parse(drawing.scene), serial: ++this.#serial },
    });
  }

  async #convert({ source, hash }: Diagram): Promise<void> {
    try {
      const { elements, files } = await convert(source, this.view.items);
      this.#open({
        scene: serializeAsJSON(elements, {}, files, "local"),
        baseline: JSON.stringify(outline(elements)),
        source,
        source_hash: hash,
        kept_for: "",
        is_image: elements.every(({ type }) => type === "image"),
        ...summarize([], []),
      });
    } catch (error) {
      this.#open(undefined);
      this.update({ error: messageOf(error) });
    }
  }

  /** Takes each state of the canvas that was opened under this number. */
  changed(serial: number, scene: Scene, isMidStroke: boolean): void {
    if (serial !== this.view.opening?.serial || (!this.#scene && scene.elements.length === 0)) return;
    this.#scene = scene;
    this.#savedHash ??= hashElementsVersion(scene.elements);
    if (isMidStroke) this.#timer ??= setTimeout(() => this.save(), savePace);
    else this.save();
  }

  /** Reports whether there was anything to save. */
  save(): boolean {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const [scene, { drawing }] = [this.#scene, this.view];
    if (!scene || !drawing || hashElementsVersion(scene.elements) === this.#savedHash) return false;
    this.#savedHash = hashElementsVersion(scene.elements);
    const summary = summarize(JSON.parse(drawing.baseline), outline(scene.elements), drawing.source);
    const next = { ...drawing, ...summary, scene: serializeAsJSON(scene.elements, {}, scene.files, "local") };
    this.update({ drawing: next });
    // Excalidraw touches elements by itself, and two tabs must not pass that back and forth.
    const isEdit = (summary.edits.length > 0 || this.#isStored) && this.isEditing;
    if (isEdit) this.#store(next);
    return isEdit;
  }

  isEditing = false;

  #store(drawing: Drawing): void {
    this.#isStored = true;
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
  }

  reconvert(): void {
    const { drawing, diagram } = this.view;
    if (!drawing || !diagram) return;
    this.#store({ ...drawing, scene: "", baseline: "", ...summarize([], []) });
    this.#turn = this.#turn.then(() => this.#convert(diagram));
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

function pictureOf({ scene }: Drawing): Promise<Blob | null> {
  const { elements, files }: Scene = JSON.parse(scene);
  const options = { elements, files, mimeType: "image/png", exportPadding: 24, getDimensions: withinLimit };
  return exportToBlob(options).catch(() => null);
}

function withinLimit(width: number, height: number): { width: number; height: number; scale: number } {
  const scale = Math.min(1.5, 2000 / Math.max(width, height));
  return { width: width * scale, height: height * scale, scale };
}
