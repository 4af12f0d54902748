import { downloadTimeout } from "../api/api.ts";
import type { Needs } from "../app.ts";
import { stable } from "../core/derive.ts";
import { action, batch, computed, effect, type ReadonlySignal, signal } from "../core/signals.ts";
import { isDeliverable } from "../outbox/outbox.ts";
import {
  type Board,
  type BoardHello,
  BoardLoad,
  type Diagram,
  type Diagrams,
  type Drawn,
  type FromBoard,
  type FromPage,
  type Handlers,
  type Library,
  type Load,
  type Sender,
  senderOn,
  type ToBoard,
} from "../protocol.ts";
import { carriersOf, heardOf, titleOf, unqueuedEdits } from "./board-notes.ts";
import { BoardQueue } from "./board-queue.ts";
import { Drawings } from "./drawings.ts";
import { Layouts } from "./layouts.ts";

type Parts = Needs<
  "boot" | "api" | "connection" | "review" | "outbox" | "notices" | "artifact" | "notes" | "uploads" | "sending"
>;

const retryDelay = 3000;

/** Edits that were drawn and not queued. */
export interface UnqueuedDrawing {
  title: string;
  edits: string[];
  queue(): void;
}

/** Edits that were neither sent nor queued, on a drawing that has no place on the page any more. */
export type AsideDrawing = Pick<Board, "id" | "displaced" | "edits">;

/** Joins the whiteboards' frames to their diagrams, and saves what is drawn as any other write is. */
export class Boards {
  readonly #aside = signal<readonly Board[]>([]);
  readonly aside: ReadonlySignal<readonly AsideDrawing[]> = stable(() =>
    this.#aside.value.flatMap((board) => {
      const edits = unqueuedEdits(this.#parts.notes.all.value, board);
      return edits.length > 0 ? [{ id: board.id, displaced: board.displaced, edits }] : [];
    }),
  );
  readonly #fullSlot = signal<number>();
  /** The slot of the whiteboard that fills the window. */
  readonly fullSlot: ReadonlySignal<number | undefined> = this.#fullSlot;

  readonly #parts: Parts;
  readonly #drawings: Drawings;
  readonly #queue: BoardQueue;
  /** Whether any of the review's diagrams has been drawn on. */
  readonly #hasDrawings = signal(false);
  /** The load whose diagrams the server has been asked for. It is unset when that answer is out of date. */
  readonly #askedFor = signal<Load>();
  #listed: { shown: Load; diagrams: Diagram[] } | undefined;
  /** The diagram and the frame in each of the page's slots. */
  #diagrams = new Map<number, Diagram>();
  readonly #frames = new Map<number, { port: MessagePort; send: Sender<ToBoard> }>();
  readonly #layouts = new Layouts();
  /** The slot in which a label or a stroke is under way. */
  readonly #busySlot = signal<number>();
  /** The load whose diagrams the boards show. */
  readonly #answeredFor = signal<Load>();
  readonly #isBehind = computed(() => {
    const shown = this.#answeredFor.value;
    return shown !== undefined && (this.#parts.review.revisions.value[shown.page] ?? 0) > shown.revision;
  });
  /** Where each diagram was when it was shown. A stroke can arrive after a save has moved it. */
  readonly #locations = new Map<string, { revision: number; element: number }>();
  #libraries: Promise<Library[]> | undefined;
  #hasHinted = false;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#drawings = new Drawings(parts);
    this.#queue = new BoardQueue(parts);
    const { artifact, notes, sending } = parts;
    addEventListener("message", ({ data, ports: [port] }: MessageEvent<Partial<BoardHello> | null>) => {
      if (typeof data?.lavishBoard !== "string" || !port) return;
      this.#greet(data.lavishBoard, Number(data.slot), port).catch(() => {});
    });
    artifact.on("boardSlots", (slots) => this.#fillSlots(slots));
    artifact.arrivals.listen(({ isNewPage, isNewDocument }) => {
      if (isNewPage) this.#layouts.clear();
      if (!isNewDocument) return;
      // Their ports stay open, for a last stroke that is on its way.
      this.#frames.clear();
      this.#fullSlot.value = undefined;
      this.#busySlot.value = undefined;
    });
    this.#busySlot.subscribe((slot) => artifact.hold.set(slot !== undefined));
    this.#isBehind.subscribe((isBehind) => {
      for (const { send } of this.#frames.values()) send("isBehind", isBehind);
    });
    notes.isClosed.subscribe((isClosed) => {
      for (const { send } of this.#frames.values()) send("readOnly", isClosed);
    });
    notes.all.subscribe(() => {
      for (const slot of this.#frames.keys()) this.#tellStanding(slot);
    });
    sending.preparations.listen(() => {
      for (const board of this.#drawings.certain()) this.#queue.complete(board, this.#placeOf(board)?.diagram);
    });
    this.#keepListed();
  }

  /** On this page, whether or not their frames have loaded. */
  unqueued(): UnqueuedDrawing[] {
    return (this.#listed?.diagrams ?? []).flatMap((diagram) => {
      const board = this.#drawings.get(diagram.id);
      const edits = board ? unqueuedEdits(this.#parts.notes.all.value, board) : [];
      if (!board || edits.length === 0) return [];
      const queue = () => this.#queue.add(this.#drawings.get(board.id) ?? board, this.#placeOf(board));
      return { title: titleOf(diagram), edits, queue };
    });
  }

  /** Queues a drawing that has no frame, and so no picture. Its note is then all that is left of it. */
  queueAside({ id }: AsideDrawing): void {
    const board = this.#aside.value.find((each) => each.id === id);
    if (board) this.#queue.add(board, undefined, { follows: false });
    this.discard({ id });
  }

  discard({ id }: Pick<AsideDrawing, "id">): void {
    const board = this.#aside.value.find((each) => each.id === id);
    if (!board) return;
    this.#drawings.save({ ...board, scene: "", baseline: "", edits: [] });
    this.#aside.value = this.#aside.value.filter((each) => each !== board);
  }

  /** Where a board's diagram is, if it is on the page that is shown. */
  #placeOf({ id }: Board): { diagram: Diagram; shown: Load } | undefined {
    const diagram = this.#listed?.diagrams.find((each) => each.id === id);
    return diagram && this.#listed && { diagram, shown: this.#listed.shown };
  }

  #keepListed(): void {
    const { connection, review, outbox, artifact } = this.#parts;
    review.updates.listen(({ full, drawn_by }) => {
      const isDrawnElsewhere = Boolean(drawn_by) && drawn_by !== outbox.writer;
      if (isDrawnElsewhere) this.#hasDrawings.value = true;
      if (!isDrawnElsewhere && !full) return;
      this.#drawings.doubt();
      this.#askedFor.value = undefined;
    });
    const isSaving = computed(() => outbox.pending.value.some((each) => each.write.draw && isDeliverable(each)));
    effect(() => {
      const shown = artifact.shown.value;
      if (!shown || this.#askedFor.value === shown) return;
      if (!artifact.about.value?.hasDiagrams && !this.#hasDrawings.value) return;
      // The server is asked only once it has all that this tab drew.
      if (!connection.isOpen.value || isSaving.value) return;
      this.#askedFor.value = shown;
      this.#list(shown).catch(() => setTimeout(() => this.#askAgain(shown), retryDelay));
    });
  }

  #askAgain(shown: Load): void {
    if (this.#askedFor.value === shown) this.#askedFor.value = undefined;
  }

  async #list(shown: Load): Promise<void> {
    const { api, artifact } = this.#parts;
    const answer = await api.post("diagrams", shown);
    if (artifact.shown.value === shown) batch(() => this.#accept(shown, this.#drawings.accept(answer)));
  }

  #accept(shown: Load, { editable, diagrams, aside }: Diagrams): void {
    const { boot, notices, artifact } = this.#parts;
    this.#listed = { shown, diagrams };
    this.#answeredFor.value = shown;
    this.#aside.value = aside;
    artifact.send("boards", editable ? diagrams.map(({ element }) => element) : []);
    const couldRedraw = !editable && diagrams.length > 0 && !boot.guest;
    if (!couldRedraw || this.#hasHinted) return;
    this.#hasHinted = true;
    notices.say("Diagrams take notes. To redraw them too, run: lavish setup whiteboard");
  }

  #fillSlots(slots: FromPage["boardSlots"]): void {
    const before = this.#diagrams;
    this.#diagrams = new Map();
    for (const { slot, element } of slots) {
      const diagram = this.#listed?.diagrams.findLast((each) => each.element === element);
      if (diagram) this.#diagrams.set(slot, diagram);
    }
    if (!this.#diagrams.has(this.#fullSlot.value ?? 0)) this.#fullSlot.value = undefined;
    if (!this.#diagrams.has(this.#busySlot.value ?? 0)) this.#busySlot.value = undefined;
    for (const slot of this.#layouts.follow(before, this.#diagrams)) this.#tellMode(slot);
    for (const slot of this.#diagrams.keys()) {
      const layout = this.#layouts.get(slot);
      // A frame that was to fill the window must not wait until it is scrolled to.
      if (layout?.full && !this.#frames.has(slot)) this.#parts.artifact.send("wakeBoard", slot);
    }
    for (const slot of this.#frames.keys()) void this.#show(slot);
  }

  #tellMode(slot: number): void {
    const { unlocked = false, full = false } = this.#layouts.get(slot) ?? {};
    this.#frames.get(slot)?.send("mode", { unlocked, full });
  }

  /** Only a frame that this server made is heard, so a page's script cannot draw or queue for the person. */
  async #greet(nonce: string, slot: number, port: MessagePort): Promise<void> {
    const { api, artifact } = this.#parts;
    const { revision } = await api.post("loads", { nonce });
    if (revision !== BoardLoad) return;
    this.#frames.set(slot, { port, send: senderOn<ToBoard>(port) });
    const isCurrent = () => this.#frames.get(slot)?.port === port;
    const handlers: Handlers<FromBoard> = {
      drawn: (drawn) => {
        const board = this.#save(drawn);
        if (board) this.#queue.follow(board, this.#placeOf(board)?.diagram);
      },
      queue: ({ picture, ...drawn }) => {
        const board = this.#save(drawn);
        if (board && picture) this.#queue.keepPicture(board, picture);
        if (board) this.#queue.add(board, this.#placeOf(board));
      },
      picture: ({ id, picture }) => {
        const board = this.#drawings.get(id);
        if (board) this.#queue.keepPicture(board, picture);
      },
      note: () => artifact.send("pickBoard", slot),
      gesture: (isUnderWay) => {
        if (!isCurrent()) return;
        if (isUnderWay) this.#busySlot.value = slot;
        else if (this.#busySlot.value === slot) this.#busySlot.value = undefined;
      },
      layout: (layout) => {
        if (!isCurrent()) return;
        this.#layouts.set(slot, layout);
        artifact.send("boardLayout", { slot, ...layout });
        if (layout.full) this.#fullSlot.value = slot;
        else if (this.#fullSlot.value === slot) this.#fullSlot.value = undefined;
      },
    };
    const receive = <Name extends keyof FromBoard>({ data: [name, payload] }: MessageEvent<[Name, FromBoard[Name]]>) =>
      handlers[name](payload);
    port.onmessage = action(receive);
    this.#tellMode(slot);
    this.#frames.get(slot)?.send("isBehind", this.#isBehind.peek());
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
    this.#tellStanding(slot);
    frame.send("show", { diagram, isOwn: diagram.board?.writer === outbox.writer, libraries });
  }

  #tellStanding(slot: number): void {
    const notes = this.#parts.notes.all.value;
    const board = this.#drawings.get(this.#diagrams.get(slot)?.id ?? "");
    const heard = board ? heardOf(notes, board) : [];
    const isQueued = board !== undefined && carriersOf(notes, board).length > 0;
    this.#frames.get(slot)?.send("standing", { heard, isQueued });
  }

  /** Returns the board, unless the frame speaks of a diagram that it was never shown. */
  #save({ id, version, drawing }: Drawn): Board | undefined {
    const at = this.#locations.get(id);
    if (!at) return undefined;
    const board = this.#drawings.save({ ...drawing, ...at, id, version });
    this.#hasDrawings.value = true;
    // The server has to say where a stroke belongs that arrived after a save.
    const isLate = !this.#placeOf(board) || at.revision !== this.#parts.artifact.shown.value?.revision;
    if (isLate) this.#askedFor.value = undefined;
    return board;
  }
}
