import type { Needs } from "../app.ts";
import { newName } from "../core/names.ts";
import { isBlank, type ShownNote } from "../notes/note.ts";
import type { Attachment, Board, Diagram, Load } from "../protocol.ts";
import { anchorOf, carriersOf, followed, inputOf, isAbout, newsOf } from "./board-notes.ts";

type Parts = Needs<"notes" | "uploads">;

/**
 * Puts drawings in the queue, where each one's note keeps saying what is drawn. The note's edits follow every stroke.
 * Its scene and picture are large, so a stroke only takes them off, and the send brings new ones.
 */
export class BoardQueue {
  readonly #parts: Parts;
  /** The last picture of each board, and the scene that it shows. */
  readonly #pictures = new Map<string, { scene: string; picture: Blob }>();
  /** The scene that this tab last attached to each note. If the person removes that file, it stays removed. */
  readonly #attached = new Map<string, string>();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  keepPicture({ id, scene }: Board, picture: Blob): void {
    this.#pictures.set(id, { scene, picture });
  }

  /**
   * The note takes the place of the one that is queued for the same diagram, whose comment and images it keeps.
   * Unless it `follows` the board, it stays as it is whatever becomes of that.
   */
  add(board: Board, place: { diagram: Diagram; shown: Load } | undefined, { follows = true } = {}): void {
    const { notes } = this.#parts;
    const edits = newsOf(notes.all.value, board);
    if (edits.length === 0) return;
    const earlier = notes.queue.value.find((note) => isAbout(note, board));
    const promptId = earlier?.prompt_id ?? newName();
    const hasItsFiles = this.#attached.get(promptId) === board.scene && earlier?.attachments?.some(isPicture);
    const input = inputOf(board, edits, place?.diagram);
    notes.put(promptId, {
      state: "queued",
      input: follows ? input : { ...input, key: undefined },
      anchor: place && anchorOf(place.diagram, place.shown),
      attachments: hasItsFiles ? earlier?.attachments : [...imagesOf(earlier), ...this.#filesOf(board, promptId)],
    });
  }

  /** Brings a board's note up to date after a stroke. */
  follow(board: Board, diagram: Diagram | undefined): void {
    this.#update(board, diagram, (note) => {
      this.#attached.delete(note.prompt_id);
      return imagesOf(note);
    });
  }

  /** Readies a board's note to be sent. Another tab, or a note that was taken back, may have left it out of date. */
  complete(board: Board, diagram: Diagram | undefined): void {
    this.#update(board, diagram, (note, isOutdated) => {
      const { attachments = [], prompt_id } = note;
      const hadItsFiles = attachments.some(({ field }) => field) || this.#attached.get(prompt_id) === board.scene;
      return hadItsFiles && !isOutdated ? attachments : [...imagesOf(note), ...this.#filesOf(board, prompt_id)];
    });
  }

  /** A note that is left with no edits goes, unless the person has put words or images in it. */
  #update(
    board: Board,
    diagram: Diagram | undefined,
    attachmentsFor: (note: ShownNote, isOutdated: boolean) => Attachment[],
  ): void {
    const { notes } = this.#parts;
    const news = newsOf(notes.all.value, board);
    for (const [i, note] of carriersOf(notes.all.value, board).entries()) {
      // Taking back a sent note can leave two, and the edits must go only once.
      const edits = i === 0 ? news : [];
      const isOutdated = !isSame(edits, note.input?.edits ?? []);
      const input = followed(note, board, edits, diagram);
      const attachments = edits.length > 0 ? attachmentsFor(note, isOutdated) : imagesOf(note);
      const isChanged =
        isOutdated || input.remark !== note.input?.remark || !isSame(attachments, note.attachments ?? []);
      if (isBlank({ ...note, input, attachments })) notes.remove(note.prompt_id);
      else if (isChanged) notes.put(note.prompt_id, { input, attachments });
    }
  }

  #filesOf({ id, scene }: Board, promptId: string): Attachment[] {
    const { uploads } = this.#parts;
    this.#attached.set(promptId, scene);
    const sceneFile = new File([scene], "diagram.excalidraw", { type: "application/vnd.excalidraw+json" });
    const files = [uploads.add(sceneFile, "scene")];
    const kept = this.#pictures.get(id);
    if (kept?.scene === scene) {
      files.push(uploads.add(new File([kept.picture], "diagram.png", { type: "image/png" }), "preview"));
    }
    return files;
  }
}

/** The images that the person attached. */
function imagesOf(note: ShownNote | undefined): Attachment[] {
  return note?.attachments?.filter(({ field }) => !field) ?? [];
}

function isPicture({ field }: Attachment): boolean {
  return field === "preview";
}

function isSame<Item>(a: readonly Item[], b: readonly Item[]): boolean {
  return a.length === b.length && a.every((item, i) => item === b[i]);
}
