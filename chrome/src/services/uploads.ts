import type { Attachment } from "../../../sdk/src/protocol/index.ts";
import { inBytes, tooLarge, type Upload } from "../store/attachments.ts";
import { notesOf, unsentOf } from "../store/notes.ts";
import type { AppStore } from "../store/state.ts";
import { type Api, newName, Refusal } from "./api.ts";
import { resultOf, table, under } from "./database.ts";
import { perMinute } from "./rate.ts";

const maxInFlight = 4;
const maxImagesPerMinute = 30;
const maxImageBytesPerTab = 256 * 1024 * 1024;
const retryAfter = 1500;
/** How long a file that no note has is kept: a removal can be undone, and another tab's note may be on its way. */
const keepUnused = 24 * 60 * 60 * 1000;

interface Held {
  attachment: Attachment;
  blob: Blob;
  at: number;
}

/** Keeps the files of notes in the browser, where they outlive the tab, and uploads each as often as that takes. */
export class Uploads {
  readonly #store: AppStore;
  readonly #api: Api;
  readonly #review: string;
  readonly #held = new Map<string, Held>();
  readonly #mayAttempt = perMinute(maxImagesPerMinute);
  #attemptedBytes = 0;
  #pause: ReturnType<typeof setTimeout> | undefined;

  constructor(store: AppStore, api: Api, review: string) {
    this.#store = store;
    this.#api = api;
    this.#review = review;
    store.watch(
      (state) => [state.uploads, notesOf(state)],
      () => this.#pump(),
    );
  }

  /** Starts on a file, and returns what a note is to hold. With no field, it is an image. */
  add(file: File, field?: string): Attachment {
    const attachment: Attachment = {
      upload: newName(),
      name: (file.name || "image").toWellFormed(),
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
    const error = tooLarge(this.#store.state, held.attachment) ?? this.#overGuard(held.attachment);
    this.#set(name, error ? { state: "failed", error } : { state: "reading" });
    if (!error) void this.#keep(held);
  }

  /** Takes on the files that closed tabs left. */
  async adoptLeftovers(): Promise<void> {
    const kept = await table("uploads")
      .then((uploads) => resultOf<Held[]>(uploads.getAll(under(this.#review))))
      .catch(() => []);
    const { synced, pending, uploads } = this.#store.state;
    for (const held of kept.filter(({ attachment }) => !uploads.has(attachment.upload))) {
      const name = held.attachment.upload;
      if (synced && pending.length === 0 && Date.now() - held.at > keepUnused && !this.#wanted().has(name))
        this.#drop(name);
      else this.#hold(held);
    }
  }

  #overGuard({ field, size }: Attachment): string | undefined {
    if (field) return undefined;
    if (!this.#mayAttempt()) return `too many uploads: the limit is ${maxImagesPerMinute} a minute`;
    if (this.#attemptedBytes + size > maxImageBytesPerTab)
      return `this tab has uploaded its limit of ${inBytes(maxImageBytesPerTab)}; reload it`;
    this.#attemptedBytes += size;
    return undefined;
  }

  /** The bytes are copied, since the file on disk may change or go before the server is back. */
  async #keep({ attachment, blob, at }: Held): Promise<void> {
    const bytes = await blob.arrayBuffer().catch(() => undefined);
    if (!bytes) return this.#set(attachment.upload, { state: "failed", error: "it could not be read" });
    const held: Held = { attachment, at, blob: new Blob([bytes], { type: "application/octet-stream" }) };
    try {
      const uploads = await table("uploads", "readwrite");
      uploads.put(held, [this.#review, attachment.upload]);
      await new Promise((done, failed) => Object.assign(uploads.transaction, { oncomplete: done, onabort: failed }));
    } catch {
      this.#store.update({ durable: false });
    }
    this.#hold(held);
  }

  #hold(held: Held): void {
    this.#held.set(held.attachment.upload, held);
    this.#set(held.attachment.upload, {
      state: "waiting",
      preview: held.attachment.field ? undefined : URL.createObjectURL(held.blob),
    });
  }

  /** The uploads that some unsent note is waiting for. */
  #wanted(): Set<string> {
    const attachments = unsentOf(this.#store.state).flatMap((note) => note.attachments ?? []);
    return new Set(attachments.filter(({ id }) => !id).map(({ upload }) => upload));
  }

  #pump(): void {
    if (this.#held.size === 0) return;
    const wanted = this.#wanted();
    const inState = (state: Upload["state"]) =>
      [...this.#held].filter(([name]) => this.#store.state.uploads.get(name)?.state === state);
    const stored = new Set(
      [...notesOf(this.#store.state).values()].flatMap(
        (note) => note.attachments?.filter(({ id }) => id).map(({ upload }) => upload) ?? [],
      ),
    );
    for (const [name, held] of inState("waiting")) {
      // Another tab may have uploaded it.
      if (stored.has(name)) this.#finish(name);
      else if (wanted.has(name) && !this.#pause && inState("uploading").length < maxInFlight)
        void this.#upload(name, held);
    }
  }

  async #upload(name: string, { attachment, blob }: Held): Promise<void> {
    this.#set(name, { state: "uploading" });
    try {
      await this.#api.upload(
        `attachments?upload=${name}${attachment.field ? `&form=${encodeURIComponent(attachment.type)}` : ""}`,
        blob,
      );
      this.#finish(name);
    } catch (error) {
      if (error instanceof Refusal) return this.#set(name, { state: "failed", error: error.message });
      this.#pause ??= setTimeout(() => {
        this.#pause = undefined;
        this.#pump();
      }, retryAfter);
      this.#set(name, { state: "waiting" });
    }
  }

  #finish(name: string): void {
    this.#set(name, { state: "stored" });
    this.#drop(name);
  }

  #drop(name: string): void {
    this.#held.delete(name);
    table("uploads", "readwrite")
      .then((uploads) => uploads.delete([this.#review, name]))
      .catch(() => {});
  }

  #set(name: string, upload: Upload): void {
    const { uploads } = this.#store.state;
    this.#store.update({ uploads: new Map(uploads).set(name, { preview: uploads.get(name)?.preview, ...upload }) });
  }
}
