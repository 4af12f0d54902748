import type { Needs } from "../app.ts";
import { type Board, type Diagrams, MaxBodyBytes } from "../protocol.ts";
import { newestSentId } from "./board-notes.ts";
import { joinFiles, splitFiles } from "./scene-files.ts";

type Parts = Needs<"outbox" | "notices" | "notes">;

/** A scene grows when it is put in a request, since its quotes are escaped. */
const maxLength = MaxBodyBytes * 0.8;
const tooLarge =
  "This whiteboard is too large to be saved as you draw. Queue its feedback before you leave, or remove a picture.";

/** The newest drawing that this tab knows of on each diagram, and how one is saved. */
export class Drawings {
  readonly #parts: Parts;
  readonly #newest = new Map<string, Board>();
  /** The ids of those that no other tab can have drawn over since this one last saw them. */
  readonly #certain = new Set<string>();
  /** The files that the server has, or that are on their way there. */
  readonly #savedFiles = new Set<string>();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  get(id: string): Board | undefined {
    return this.#newest.get(id);
  }

  /** The drawings that are known to be the newest. */
  certain(): Board[] {
    return [...this.#newest.values()].filter(({ id }) => this.#certain.has(id));
  }

  /** Takes note that another tab may have drawn, on any page. */
  doubt(): void {
    this.#certain.clear();
  }

  /** Learns of the server's drawings, and returns its answer with their scenes whole. */
  accept({ files = {}, ...answer }: Diagrams): Diagrams {
    const contents = new Map(Object.entries(files));
    for (const id of contents.keys()) this.#savedFiles.add(id);
    const learn = (stored: Board) => {
      const board = { ...stored, scene: joinFiles(stored.scene, contents) };
      if (this.#isNews(board)) this.#newest.set(board.id, board);
      this.#certain.add(board.id);
      return board;
    };
    const diagrams = answer.diagrams.map((diagram) => ({ ...diagram, board: diagram.board && learn(diagram.board) }));
    return { ...answer, diagrams, aside: answer.aside.map(learn) };
  }

  /** What this tab drew can be newer than the server's answer. */
  #isNews({ id, writer, version }: Board): boolean {
    const known = this.#newest.get(id);
    return !known || (writer !== this.#parts.outbox.writer && version > known.version);
  }

  save(drawn: Omit<Board, "writer" | "since">): Board {
    const { outbox, notices, notes } = this.#parts;
    const before = this.#newest.get(drawn.id);
    const isBegunAnew = drawn.scene === "" || (before && before.source_hash !== drawn.source_hash);
    const since = isBegunAnew ? newestSentId(notes.all.value) : before?.since;
    const board = { ...drawn, writer: outbox.writer, since };
    this.#newest.set(board.id, board);
    this.#certain.add(board.id);

    const { scene, files } = splitFiles(board.scene);
    for (const file of files) {
      // A file that fits in no request would stay in the outbox for good, since nothing replaces it.
      if (this.#savedFiles.has(file.id) || file.content.length > maxLength) continue;
      outbox.add({ board_file: file });
      this.#savedFiles.add(file.id);
    }
    outbox.add({ draw: { ...board, scene } });
    const pieces = [scene, ...files.map(({ content }) => content)];
    if (pieces.some((piece) => piece.length > maxLength)) notices.warn(tooLarge);
    return board;
  }
}
