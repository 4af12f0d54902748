import { downloadTimeout } from "../api/api.ts";
import type { Needs } from "../app.ts";
import { newName } from "../core/names.ts";
import { action, batch, computed, effect, type ReadonlySignal, signal } from "../core/signals.ts";
import { isDeliverable } from "../outbox/outbox.ts";
import {
  type Board,
  type BoardHello,
  BoardLoad,
  type Diagram,
  type Diagrams,
  type Drawing,
  type FromBoard,
  type FromPage,
  type Handlers,
  type Library,
  type Load,
  MaxBodyBytes,
  type Sender,
  senderOn,
  type ToBoard,
} from "../protocol.ts";
import { describe, keyOf, notesOn, titleOf, unqueuedEdits } from "./board-notes.ts";

type Parts = Needs<"boot" | "api" | "connection" | "review" | "outbox" | "notices" | "artifact" | "notes" | "uploads">;

/** Edits that were drawn and not queued. */
export interface UnqueuedDrawing {
  title: string;
  edits: string[];
  queue(): void;
}

/** A scene grows when it is put in a request, since its quotes are escaped. */
const maxSceneLength = MaxBodyBytes * 0.8;
const tooLarge =
  "This whiteboard is too large to be saved as you draw. Queue its feedback before you leave, or remove a picture.";

/** Joins the whiteboards' frames to their diagrams, and saves what is drawn as any other write is. */
export class Boards {
  readonly #aside = signal<readonly Board[]>([]);
  /** The drawings that have no place on the page any more. */
  readonly aside: ReadonlySignal<readonly Board[]> = this.#aside;
  readonly #fullSlot = signal<number>();
  /** The slot of the whiteboard that fills the window. */
  readonly fullSlot: ReadonlySignal<number | undefined> = this.#fullSlot;

  readonly #parts: Parts;
  /** Whether any of the review's diagrams has been drawn on. */
  readonly #hasDrawings = signal(false);
  /** The load whose diagrams the server has been asked for. It is unset when that answer is out of date. */
  readonly #askedFor = signal<Load>();
  #listed: { shown: Load; diagrams: Diagram[] } | undefined;
  /** The diagram and the frame in each of the page's slots. */
  #diagrams = new Map<number, Diagram>();
  readonly #frames = new Map<number, { port: MessagePort; send: Sender<ToBoard> }>();
  /** What this tab last drew on each diagram, which may be newer than the list. */
  readonly #drawn = new Map<string, Drawing>();
  /** Where each diagram was when it was shown. A stroke can arrive after a save has moved it. */
  readonly #locations = new Map<string, { revision: number; element: number }>();
  #libraries: Promise<Library[]> | undefined;
  #hasHinted = false;

  constructor(parts: Parts) {
    this.#parts = parts;
    const { artifact, notes } = parts;
    addEventListener("message", ({ data, ports: [port] }: MessageEvent<Partial<BoardHello> | null>) => {
      if (typeof data?.lavishBoard !== "string" || !port) return;
      this.#greet(data.lavishBoard, Number(data.slot), port).catch(() => {});
    });
    artifact.on("boardSlots", (slots) => this.#fillSlots(slots));
    artifact.arrivals.listen(({ isNewDocument }) => {
      if (!isNewDocument) return;
      // Their ports stay open, for a last stroke that is on its way.
      this.#frames.clear();
      this.#fullSlot.value = undefined;
    });
    notes.isClosed.subscribe((isClosed) => {
      for (const { send } of this.#frames.values()) send("readOnly", isClosed);
    });
    notes.all.subscribe(() => {
      for (const slot of this.#frames.keys()) this.#tellOfNotes(slot);
    });
    this.#keepListed();
  }

  /** On this page, whether or not their frames have loaded. */
  unqueued(): UnqueuedDrawing[] {
    return (this.#listed?.diagrams ?? []).flatMap((diagram) => {
      const drawing = this.#drawn.get(diagram.id) ?? diagram.board;
      const edits = drawing ? unqueuedEdits(this.#parts.notes.all.value, diagram, drawing) : [];
      if (!drawing || edits.length === 0) return [];
      return { title: titleOf(diagram), edits, queue: () => this.#queue({ ...drawing, edits }, diagram, null) };
    });
  }

  /** Queues a drawing that has no frame, and so no picture. */
  queueAside(board: Board): void {
    this.#queue(board, undefined, null);
    this.discard(board);
  }

  discard(board: Board): void {
    this.#parts.outbox.add({ draw: { ...board, scene: "", baseline: "", edits: [] } });
    this.#aside.value = this.#aside.value.filter(({ id }) => id !== board.id);
  }

  #keepListed(): void {
    const { connection, review, outbox, artifact } = this.#parts;
    review.updates.listen(({ full, drawn_by }) => {
      const isDrawnElsewhere = Boolean(drawn_by) && drawn_by !== outbox.writer;
      if (isDrawnElsewhere) this.#hasDrawings.value = true;
      if (isDrawnElsewhere || full) this.#askedFor.value = undefined;
    });
    const isSaving = computed(() => outbox.pending.value.some((each) => each.write.draw && isDeliverable(each)));
    effect(() => {
      const shown = artifact.shown.value;
      if (!shown || this.#askedFor.value === shown) return;
      if (!artifact.about.value?.hasDiagrams && !this.#hasDrawings.value) return;
      // The server is asked only once it has all that this tab drew.
      if (!connection.isOpen.value || isSaving.value) return;
      this.#askedFor.value = shown;
      this.#list(shown).catch(() => {});
    });
  }

  async #list(shown: Load): Promise<void> {
    const { api, artifact } = this.#parts;
    const answer = await api.post("diagrams", shown);
    if (artifact.shown.value === shown) batch(() => this.#accept(shown, answer));
  }

  #accept(shown: Load, { editable, diagrams, aside }: Diagrams): void {
    const { boot, outbox, notices, artifact } = this.#parts;
    this.#listed = { shown, diagrams };
    for (const { id, board } of diagrams) {
      if (board && board.writer !== outbox.writer) this.#drawn.delete(id);
    }
    this.#aside.value = aside;
    artifact.send("boards", editable ? diagrams.map(({ element }) => element) : []);
    const couldRedraw = !editable && diagrams.length > 0 && !boot.guest;
    if (!couldRedraw || this.#hasHinted) return;
    this.#hasHinted = true;
    notices.say("Diagrams take notes. To redraw them too, run: lavish setup whiteboard");
  }

  #fillSlots(slots: FromPage["boardSlots"]): void {
    this.#diagrams = new Map();
    for (const { slot, element } of slots) {
      const diagram = this.#listed?.diagrams.findLast((each) => each.element === element);
      if (diagram) this.#diagrams.set(slot, diagram);
    }
    if (!this.#diagrams.has(this.#fullSlot.value ?? 0)) this.#fullSlot.value = undefined;
    for (const slot of this.#frames.keys()) void this.#show(slot);
  }

  /** Only a frame that this server made is heard, so a page's script cannot draw or queue for the person. */
  async #greet(nonce: string, slot: number, port: MessagePort): Promise<void> {
    const { api, artifact } = this.#parts;
    const { revision } = await api.post("loads", { nonce });
    if (revision !== BoardLoad) return;
    this.#frames.set(slot, { port, send: senderOn<ToBoard>(port) });
    const isCurrent = () => this.#frames.get(slot)?.port === port;
    const handlers: Handlers<FromBoard> = {
      drawn: (drawn) => this.#save(drawn),
      queue: ({ drawing, picture }) =>
        this.#queue(drawing, isCurrent() ? this.#diagrams.get(slot) : undefined, picture),
      note: () => artifact.send("pickBoard", slot),
      layout: (layout) => {
        if (!isCurrent()) return;
        artifact.send("boardLayout", { slot, ...layout });
        if (layout.full) this.#fullSlot.value = slot;
        else if (this.#fullSlot.value === slot) this.#fullSlot.value = undefined;
      },
    };
    const receive = <Name extends keyof FromBoard>({ data: [name, payload] }: MessageEvent<[Name, FromBoard[Name]]>) =>
      handlers[name](payload);
    port.onmessage = action(receive);
    await this.#show(slot);
  }

  async #show(slot: number): Promise<void> {
    const { api, outbox, notes } = this.#parts;
    this.#libraries ??= api.get("libraries", { timeout: downloadTimeout }).catch(() => []);
    const libraries = await this.#libraries;
    const diagram = this.#diagrams.get(slot);
    const frame = this.#frames.get(slot);
    if (!diagram || !frame || !this.#listed) return;
    this.#locations.set(diagram.id, { revision: this.#listed.shown.revision, element: diagram.element });
    frame.send("readOnly", notes.isClosed.value);
    this.#tellOfNotes(slot);
    frame.send("show", { diagram, isOwn: diagram.board?.writer === outbox.writer, libraries });
  }

  #tellOfNotes(slot: number): void {
    const diagram = this.#diagrams.get(slot);
    this.#frames.get(slot)?.send("notes", diagram ? notesOn(this.#parts.notes.all.value, diagram) : []);
  }

  #save({ id, version, drawing }: FromBoard["drawn"]): void {
    const { outbox, notices, artifact } = this.#parts;
    const at = this.#locations.get(id);
    if (!at) return;
    this.#drawn.set(id, drawing);
    outbox.add({ draw: { ...drawing, ...at, id, version, writer: outbox.writer } });
    this.#hasDrawings.value = true;
    // The server has to say where a stroke belongs that arrived after a save.
    const isListed = this.#listed?.diagrams.some((diagram) => diagram.id === id);
    if (!isListed || at.revision !== artifact.shown.value?.revision) this.#askedFor.value = undefined;
    if (drawing.scene.length > maxSceneLength) notices.warn(tooLarge);
  }

  /** The note takes the place of the one that is queued for the same diagram, whose comment and images it keeps. */
  #queue(drawing: Drawing, diagram: Diagram | undefined, picture: Blob | null): void {
    const { notes, uploads } = this.#parts;
    const earlier = diagram && notes.queue.value.find(({ input }) => input?.key === keyOf(diagram) && input.edits);
    const scene = new File([drawing.scene], "diagram.excalidraw", { type: "application/vnd.excalidraw+json" });
    const attachments = earlier?.attachments?.filter(({ field }) => !field) ?? [];
    attachments.push(uploads.add(scene, "scene"));
    if (picture) attachments.push(uploads.add(new File([picture], "diagram.png", { type: "image/png" }), "preview"));
    const fields = describe(drawing, diagram, this.#listed?.shown);
    notes.put(earlier?.prompt_id ?? newName(), { ...fields, state: "queued", attachments });
  }
}
