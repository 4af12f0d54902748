import { isDeadLink, Refusal } from "../api/api.ts";
import type { Needs } from "../app.ts";
import { stable } from "../core/derive.ts";
import { computed, effect, signal, untracked } from "../core/signals.ts";
import { formatBytes } from "../core/text.ts";
import { perMinute } from "../core/time.ts";
import type { ShownNote } from "../notes/note.ts";
import { hasOwnMark, isMarked, newMarkedName } from "../outbox/link-marks.ts";
import type { Attachment } from "../protocol.ts";
import { imagesProblem, sizeProblem } from "./limits.ts";
import { type Held, Shelf } from "./shelf.ts";

type Parts = Needs<"boot" | "api" | "database" | "connection" | "review" | "outbox" | "notes">;

/** How far a file that this browser holds has come. */
export interface Upload {
  state: "reading" | "waiting" | "uploading" | "stored" | "failed";
  error?: string;
  /** The address of a picture of it. */
  preview?: string;
}

const maxInFlight = 4;
const maxImagesPerMinute = 30;
const maxImageBytesPerTab = 256 * 1024 * 1024;
const retryDelay = 1500;
/** How long a file that no note has is kept: a removal can be undone, and another tab's note may be on its way. */
const keepUnused = 24 * 60 * 60 * 1000;

/** Keeps the files of notes in the browser, where they outlive the tab, and uploads each as often as that takes. */
export class Uploads {
  readonly #parts: Parts;
  readonly #uploads = signal<ReadonlyMap<string, Upload>>(new Map());
  /** The notes that have a file on its way from this browser. */
  readonly busyNotes = stable(() => {
    const isUnderWay = ({ upload }: Attachment) => {
      const state = this.#uploads.value.get(upload)?.state;
      return state === "reading" || state === "waiting" || state === "uploading";
    };
    const busy = this.#parts.notes.unsent.value.filter((note) => note.attachments?.some(isUnderWay));
    return busy.map((note) => note.prompt_id);
  });
  /** The uploads that some unsent note is waiting for. */
  readonly #wanted = computed(() => uploadsOf(this.#parts.notes.unsent.value, ({ id }) => !id));
  /** The uploads that the server has, perhaps from another tab. */
  readonly #stored = computed(() => uploadsOf([...this.#parts.notes.all.value.values()], ({ id }) => Boolean(id)));
  /** Set for a moment after the server could not be reached. */
  readonly #isPaused = signal(false);

  readonly #shelf: Shelf;
  readonly #held = new Map<string, Held>();
  readonly #mayAttempt = perMinute(maxImagesPerMinute);
  #attemptedBytes = 0;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#shelf = new Shelf(parts.database, parts.boot.key);
    effect(() => this.#startWaiting());
  }

  get(name: string): Upload | undefined {
    return this.#uploads.value.get(name);
  }

  /** Where a picture of a stored image is. */
  addressOf(id: string): string {
    return this.#parts.api.imageAddress(id);
  }

  /** Starts on a file, and returns what a note is to hold. With no field, it is an image. */
  add(file: File, field?: string): Attachment {
    const name = (file.name || "image").toWellFormed();
    const attachment: Attachment = {
      upload: newMarkedName(this.#parts.boot),
      name,
      type: file.type,
      size: file.size,
      field,
    };
    this.#held.set(attachment.upload, { attachment, blob: file, at: Date.now() });
    this.retry(attachment.upload);
    return attachment;
  }

  retry(name: string): void {
    const held = this.#held.get(name);
    if (!held) return;
    const error = sizeProblem(held.attachment, this.#parts.review.imageLimits.value) ?? this.#admit(held.attachment);
    if (error) this.#set(name, { state: "failed", error });
    else void this.#keep(held);
  }

  /** Why one of a note's files keeps it from being sent, if it does. */
  problemWith(attachment: Attachment, all: readonly Attachment[]): string | undefined {
    const limits = this.#parts.review.imageLimits.value;
    const ownProblem = (file: Attachment) =>
      file.id ? undefined : (this.get(file.upload)?.error ?? sizeProblem(file, limits));
    if (attachment.field) return ownProblem(attachment);

    // An image that is refused will not be sent, so it takes no room from those after it.
    const accepted: Attachment[] = [];
    for (const image of all.filter(({ field }) => !field)) {
      const problem = ownProblem(image) ?? imagesProblem([...accepted, image], limits);
      if (image === attachment) return problem;
      if (!problem) accepted.push(image);
    }
    return undefined;
  }

  problemWithNote({ attachments = [] }: ShownNote): string | undefined {
    for (const attachment of attachments) {
      const problem = this.problemWith(attachment, attachments);
      if (problem) return `${attachment.name} cannot be sent: ${problem}. Remove it or try again; the rest is kept.`;
    }
    return undefined;
  }

  /** Takes on the files that closed tabs left. */
  async adoptLeftovers(): Promise<void> {
    for (const held of await this.#shelf.read()) {
      const name = held.attachment.upload;
      if (this.get(name)) continue;
      if (this.#isAbandoned(held)) this.#shelf.remove(name);
      else this.#hold(held);
    }
  }

  #isAbandoned({ attachment, at }: Held): boolean {
    const { boot, review, outbox } = this.#parts;
    // This tab cannot see another link's notes, which may be waiting for the file.
    const isOwn = isMarked(attachment.upload) ? hasOwnMark(attachment.upload, boot) : !boot.guest;
    if (!isOwn) return false;
    const knowsEveryNote = review.isSynced.value && outbox.pending.value.length === 0;
    return knowsEveryNote && Date.now() - at > keepUnused && !this.#wanted.value.has(attachment.upload);
  }

  /** Counts an image against this tab's limits, and returns why it is over them if it is. */
  #admit({ field, size }: Attachment): string | undefined {
    if (field) return undefined;
    if (!this.#mayAttempt()) return `too many uploads: the limit is ${maxImagesPerMinute} a minute`;
    if (this.#attemptedBytes + size > maxImageBytesPerTab) {
      return `this tab has uploaded its limit of ${formatBytes(maxImageBytesPerTab)}; reload it`;
    }
    this.#attemptedBytes += size;
    return undefined;
  }

  /** The bytes are copied, since the file on disk may change or go before the server is back. */
  async #keep({ attachment, blob, at }: Held): Promise<void> {
    this.#set(attachment.upload, { state: "reading" });
    const bytes = await blob.arrayBuffer().catch(() => undefined);
    if (!bytes) return this.#set(attachment.upload, { state: "failed", error: "it could not be read" });
    const copy: Held = { attachment, at, blob: new Blob([bytes], { type: "application/octet-stream" }) };
    await this.#shelf.put(copy);
    this.#hold(copy);
  }

  #hold(held: Held): void {
    const { upload, field } = held.attachment;
    this.#held.set(upload, held);
    this.#set(upload, { state: "waiting", preview: field ? undefined : URL.createObjectURL(held.blob) });
  }

  #startWaiting(): void {
    if (this.#parts.connection.isRefused.value) return;
    const uploads = [...this.#uploads.value];
    let inFlight = uploads.filter(([, { state }]) => state === "uploading").length;
    for (const [name, { state }] of uploads) {
      const held = this.#held.get(name);
      if (!held || state !== "waiting") continue;
      if (this.#stored.value.has(name)) {
        this.#finish(name);
      } else if (this.#wanted.value.has(name) && !this.#isPaused.value && inFlight < maxInFlight) {
        inFlight++;
        void untracked(() => this.#upload(held));
      }
    }
  }

  async #upload({ attachment, blob }: Held): Promise<void> {
    const name = attachment.upload;
    this.#set(name, { state: "uploading" });
    try {
      await this.#parts.api.upload(attachment, blob);
      this.#finish(name);
    } catch (error) {
      // A dead link is no fault of the file's, which waits for a new one.
      const isRefused = error instanceof Refusal && !isDeadLink(error);
      if (isRefused) return this.#set(name, { state: "failed", error: error.message });
      this.#pause();
      this.#set(name, { state: "waiting" });
    }
  }

  #pause(): void {
    if (this.#isPaused.value) return;
    this.#isPaused.value = true;
    setTimeout(() => (this.#isPaused.value = false), retryDelay);
  }

  #finish(name: string): void {
    this.#held.delete(name);
    this.#shelf.remove(name);
    this.#set(name, { state: "stored" });
  }

  #set(name: string, upload: Upload): void {
    const uploads = this.#uploads.value;
    this.#uploads.value = new Map(uploads).set(name, { preview: uploads.get(name)?.preview, ...upload });
  }
}

function uploadsOf(notes: ShownNote[], matches: (attachment: Attachment) => boolean): Set<string> {
  const attachments = notes.flatMap((note) => note.attachments ?? []);
  return new Set(attachments.filter(matches).map(({ upload }) => upload));
}
