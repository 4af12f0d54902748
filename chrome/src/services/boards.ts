import {
  type Board,
  type BoardHello,
  BoardLoad,
  type Diagram,
  type Diagrams,
  type Drawing,
  type FromBoard,
  type Handlers,
  type Library,
  type Load,
  type LoadRequest,
  MaxBodyBytes,
  type Sender,
  senderOn,
  TagWhiteboard,
  type ToBoard,
} from "../../../sdk/src/protocol/index.ts";
import { boardNotes, keyOf, titleOf, unqueuedEdits } from "../store/boards.ts";
import { notesOf, queueOf } from "../store/notes.ts";
import { type AppStore, isClosed, type State } from "../store/state.ts";
import { type Api, newName } from "./api.ts";
import type { Artifact } from "./artifact.ts";
import type { Outbox } from "./outbox.ts";
import type { Uploads } from "./uploads.ts";
import type { Writing } from "./writing.ts";

interface Parts {
  store: AppStore;
  api: Api;
  artifact: Artifact;
  outbox: Outbox;
  writing: Writing;
  uploads: Uploads;
}

/** A scene grows when it is put in a request, since its quotes are escaped. */
const maxSceneLength = MaxBodyBytes * 0.8;

/** Edits that were drawn and not queued. */
export interface Unqueued {
  title: string;
  edits: string[];
  queue: () => void;
}

const isDrawing = ({ pending }: State) =>
  pending.some(
    ({ write, confirmedAt, bytes }) => write.draw && confirmedAt === undefined && bytes < MaxBodyBytes - 1024,
  );

/** Joins the whiteboards' frames to their diagrams, and saves what is drawn as any other write is. */
export class Boards {
  readonly #parts: Parts;
  readonly #frames = new Map<number, { port: MessagePort; send: Sender<ToBoard> }>();
  /** The revision that the diagrams are of, and the diagram in each of the page's slots. */
  #listed: { shown: Load; diagrams: Diagram[] } | undefined;
  #slots = new Map<number, Diagram>();
  /** What this tab last drew on each diagram, which may be newer than the list. */
  readonly #drawn = new Map<string, Drawing>();
  #libraries: Promise<Library[]> | undefined;
  #hinted = false;

  constructor(parts: Parts) {
    const { store, artifact } = parts;
    this.#parts = parts;
    addEventListener("message", ({ data, ports: [port] }: MessageEvent<Partial<BoardHello> | null>) => {
      if (typeof data?.lavishBoard === "string" && port)
        this.#greet(data.lavishBoard, Number(data.slot), port).catch(() => {});
    });
    artifact.on("boardSlots", (slots) => {
      const diagramAt = (element: number) => this.#listed?.diagrams.filter((each) => each.element === element) ?? [];
      this.#slots = new Map(
        slots.flatMap(({ slot, element }) => diagramAt(element).map((diagram) => [slot, diagram] as const)),
      );
      if (!this.#slots.has(store.state.fullBoard ?? 0)) store.update({ fullBoard: undefined });
      for (const slot of this.#frames.keys()) void this.#show(slot);
    });
    store.watch(
      (state) => [state.loads],
      () => {
        // Their ports stay open, for a last stroke that is on its way.
        this.#frames.clear();
        store.update({ fullBoard: undefined });
      },
    );
    store.watch(
      (state) => [isClosed(state)],
      (state) => {
        for (const { send } of this.#frames.values()) send("readOnly", isClosed(state));
      },
    );
    store.watch(
      (state) => [this.#frames.size > 0 && notesOf(state)],
      () => {
        for (const slot of this.#frames.keys()) this.#tellOfNotes(slot);
      },
    );
    let listedFor: Pick<State, "shown" | "drawnElsewhere"> | undefined;
    // The server is asked only once it has all that this tab drew.
    store.watch(
      (state) => [state.shown, state.drawnElsewhere, state.connection === "open", isDrawing(state)],
      (state) => {
        const { shown, drawnElsewhere, connection } = state;
        if (connection !== "open") listedFor = undefined;
        if (connection !== "open" || !shown || isDrawing(state)) return;
        if (listedFor?.shown === shown && listedFor.drawnElsewhere === drawnElsewhere) return;
        listedFor = { shown, drawnElsewhere };
        if (state.hasDiagrams || state.hasBoards) this.#list(shown).catch(() => {});
      },
    );
  }

  /** On this page, whether or not their frames have loaded. */
  unqueued(): Unqueued[] {
    return (this.#listed?.diagrams ?? []).flatMap((diagram) => {
      const drawing = this.#drawn.get(diagram.id) ?? diagram.board;
      const edits = drawing ? unqueuedEdits(this.#parts.store.state, diagram, drawing) : [];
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
    const { store, outbox } = this.#parts;
    outbox.add({ draw: { ...board, scene: "", baseline: "", edits: [] } });
    store.update({ boardsAside: store.state.boardsAside.filter(({ id }) => id !== board.id) });
  }

  async #list(shown: Load): Promise<void> {
    const { store, api, artifact, outbox } = this.#parts;
    const { editable, diagrams, aside } = await api.post<Diagrams>("diagrams", shown);
    if (store.state.shown !== shown || store.state.viewing) return;
    this.#listed = { shown, diagrams };
    for (const { id, board } of diagrams) if (board && board.writer !== outbox.writer) this.#drawn.delete(id);
    store.update({ boardsAside: aside });
    artifact.send("boards", editable ? diagrams.map(({ element }) => element) : []);
    if (editable || diagrams.length === 0 || this.#hinted || store.state.guest) return;
    this.#hinted = true;
    store.update({ toast: { text: "Diagrams take notes. To redraw them too, run: lavish setup whiteboard" } });
  }

  /** Only a frame that this server made is heard, so a page's script cannot draw or queue for the person. */
  async #greet(nonce: string, slot: number, port: MessagePort): Promise<void> {
    const { store, api, artifact } = this.#parts;
    if ((await api.post<Load>("loads", { nonce } satisfies LoadRequest)).revision !== BoardLoad) return;
    this.#frames.set(slot, { port, send: senderOn<ToBoard>(port) });
    const isCurrent = () => this.#frames.get(slot)?.port === port;
    const handlers: Handlers<FromBoard> = {
      drawn: (drawn) => this.#save(drawn),
      queue: ({ drawing, picture }) => this.#queue(drawing, isCurrent() ? this.#slots.get(slot) : undefined, picture),
      note: () => artifact.send("pickBoard", slot),
      layout(layout) {
        if (!isCurrent()) return;
        artifact.send("boardLayout", { slot, ...layout });
        if (layout.full || store.state.fullBoard === slot) store.update({ fullBoard: layout.full ? slot : undefined });
      },
    };
    port.onmessage = <Name extends keyof FromBoard>({ data: [name, payload] }: MessageEvent<[Name, FromBoard[Name]]>) =>
      handlers[name](payload);
    await this.#show(slot);
  }

  /** Where each diagram was when it was shown under an id. A stroke can arrive after a save has moved it. */
  readonly #whereabouts = new Map<string, { revision: number; element: number }>();

  async #show(slot: number): Promise<void> {
    const { store, api, outbox } = this.#parts;
    this.#libraries ??= api.download("libraries").then(
      (response) => response.json(),
      () => [],
    );
    const libraries = await this.#libraries;
    const [diagram, frame] = [this.#slots.get(slot), this.#frames.get(slot)];
    if (!diagram || !frame || !this.#listed) return;
    this.#whereabouts.set(diagram.id, { revision: this.#listed.shown.revision, element: diagram.element });
    frame.send("readOnly", isClosed(store.state));
    this.#tellOfNotes(slot);
    frame.send("show", { diagram, isOwn: diagram.board?.writer === outbox.writer, libraries });
  }

  #tellOfNotes(slot: number): void {
    const diagram = this.#slots.get(slot);
    this.#frames.get(slot)?.send("notes", diagram ? boardNotes(this.#parts.store.state, diagram) : []);
  }

  #save({ id, version, drawing }: FromBoard["drawn"]): void {
    const { store, outbox } = this.#parts;
    const at = this.#whereabouts.get(id);
    if (!at) return;
    this.#drawn.set(id, drawing);
    outbox.add({ draw: { ...drawing, ...at, id, version, writer: outbox.writer } });
    store.update({ hasBoards: true });
    if (at.revision !== store.state.shown?.revision || !this.#listed?.diagrams.some((each) => each.id === id)) {
      store.update({ drawnElsewhere: store.state.drawnElsewhere + 1 });
    }
    if (drawing.scene.length > maxSceneLength) {
      store.update({
        problem:
          "This whiteboard is too large to be saved as you draw. Queue its feedback before you leave, or remove a picture.",
      });
    }
  }

  #queue(
    { scene, edits, stats, source_hash, is_image }: Drawing,
    diagram: Diagram | undefined,
    picture: Blob | null,
  ): void {
    const { store, writing, uploads } = this.#parts;
    const { shown } = this.#listed ?? {};
    const key = diagram && keyOf(diagram);
    const earlier = queueOf(store.state).find(({ input }) => key && input?.key === key && input.edits);
    const text = diagram ? titleOf(diagram) : "Whiteboard";
    const target = {
      type: "excalidraw-scene",
      diagramIndex: diagram?.index ?? null,
      diagramId: diagram?.name ?? "",
      sourceHash: source_hash,
      imageFallback: is_image,
      stats,
    };
    const remark = !diagram
      ? "its diagram has gone, or was redrawn in another tab"
      : source_hash !== diagram.hash
        ? "drawn on an earlier version of this diagram"
        : "";
    // In place of the one before, whose comment and images it keeps.
    writing.put(earlier?.prompt_id ?? newName(), {
      state: "queued",
      anchor: diagram &&
        shown && {
          kind: "element",
          tag: TagWhiteboard,
          element: diagram.element,
          selector: diagram.name && `#${CSS.escape(diagram.name)}`,
          label: text,
          quote: "",
          ...shown,
        },
      input: { tag: TagWhiteboard, text, key, edits, remark, target: JSON.stringify(target) },
      attachments: [
        ...(earlier?.attachments?.filter(({ field }) => !field) ?? []),
        uploads.add(new File([scene], "diagram.excalidraw", { type: "application/vnd.excalidraw+json" }), "scene"),
        ...(picture ? [uploads.add(new File([picture], "diagram.png", { type: "image/png" }), "preview")] : []),
      ],
    });
  }
}
