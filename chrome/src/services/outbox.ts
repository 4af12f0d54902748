import {
  type Failure,
  MaxBodyBytes,
  type Write,
  type WriteRequest,
  type WriteResult,
} from "../../../sdk/src/protocol/index.ts";
import { isUploading } from "../store/attachments.ts";
import { notesOf } from "../store/notes.ts";
import { type AppStore, type Pending, stillPending } from "../store/state.ts";
import { type Api, byteLength, newName, Refusal } from "./api.ts";
import { Journal } from "./journal.ts";
import type { Uploads } from "./uploads.ts";

const maxBatchBytes = MaxBodyBytes - 1024;
/** Browsers refuse more than 64 KB in requests that outlive a tab. */
const maxPartingBytes = 60_000;
const retryAfter = 1500;

/**
 * Every change goes through here. It is named, shown at once, kept in the browser until the
 * server confirms it, and sent again as often as that takes; the server applies it once.
 */
export class Outbox {
  readonly #store: AppStore;
  readonly #api: Api;
  readonly #journal: Journal;
  readonly writer = newName();
  #seq = 0;
  #flushing = false;
  #retry: ReturnType<typeof setTimeout> | undefined;
  #stalledBy: string | undefined;

  constructor(store: AppStore, api: Api, uploads: Uploads, review: string) {
    this.#store = store;
    this.#api = api;
    this.#journal = new Journal(review, () => store.update({ durable: false }));
    store.watch(
      (state) => [state.connection === "open"],
      // Files first, so that a send that was left behind knows what to wait for.
      () => void uploads.adoptLeftovers().then(() => this.#adoptLeftovers()),
    );
    store.watch(
      (state) => [state.uploads],
      () => void this.#flush(),
    );
    addEventListener("pagehide", () => {
      const writes = this.#batch(maxPartingBytes).map(({ write }) => write);
      if (writes.length > 0)
        this.#api.post("writes", { writes } satisfies WriteRequest, { keepalive: true }).catch(() => {});
    });
  }

  add(change: Pick<Write, "put" | "remove" | "send" | "apply" | "dismiss" | "draw">): void {
    const write: Write = { writer: this.writer, seq: ++this.#seq, ...change };
    const { pending } = this.#store.state;
    // Each keystroke replaces the last, unless a send that is on its way depends on that.
    const promptId = (change.put ?? change.remove)?.prompt_id;
    const needed = pending.some(
      (each) =>
        promptId && (each.write.send?.prompt_ids.includes(promptId) || each.write.apply?.prompt_id === promptId),
    );
    const replaced = pending.filter(({ write: { put, draw, writer } }) =>
      change.draw
        ? draw?.id === change.draw.id && writer === this.writer
        : promptId && !needed && put?.prompt_id === promptId,
    );
    this.#store.update({ pending: [...pending.filter((each) => !replaced.includes(each)), pendingOf(write)] });
    this.#journal.change(
      [write],
      replaced.map((each) => each.write),
    );
    void this.#flush();
  }

  /** Takes on what closed tabs left. If such a tab is alive after all, the server skips the repeats. */
  async #adoptLeftovers(): Promise<void> {
    const kept = await this.#journal.read();
    const { pending } = this.#store.state;
    const isKnown = (write: Write) =>
      pending.some((each) => each.write.writer === write.writer && each.write.seq === write.seq);
    const adopted = kept.filter((write) => write.writer !== this.writer && !isKnown(write)).map(pendingOf);
    if (adopted.length > 0) this.#store.update({ pending: [...adopted, ...pending].sort(inWritingOrder) });
    await this.#flush();
  }

  /** The unconfirmed writes that fit in one request. A draft too large for any stays in the browser. */
  #batch(limit: number): Pending[] {
    const batch: Pending[] = [];
    let bytes = 0;
    const { state } = this.#store;
    for (const each of state.pending) {
      if (each.confirmedAt !== undefined || each.bytes > maxBatchBytes) continue;
      // A send waits for its files, and what was written after it waits too.
      if (each.write.send?.prompt_ids.some((id) => isUploading(state, notesOf(state).get(id)))) break;
      bytes += each.bytes;
      if (bytes > limit) break;
      batch.push(each);
    }
    return batch;
  }

  async #flush(): Promise<void> {
    if (this.#flushing) return;
    this.#flushing = true;
    clearTimeout(this.#retry);
    try {
      // Waiting a turn lets a put and the send behind it travel together.
      await undefined;
      for (let batch = this.#batch(maxBatchBytes); batch.length > 0; batch = this.#batch(maxBatchBytes)) {
        const writes = batch.map(({ write }) => write);
        this.#confirm(batch, await this.#api.post<WriteResult>("writes", { writes } satisfies WriteRequest));
      }
    } catch (error) {
      // A dead link has a banner of its own.
      if (error instanceof Refusal && error.code !== "UNAUTHORIZED") {
        this.#stalledBy = `Not saved yet: ${error.message}. Your words are kept here, and Lavish keeps trying.`;
        this.#store.update({ problem: this.#stalledBy });
      }
      this.#retry = setTimeout(() => void this.#flush(), retryAfter);
    } finally {
      this.#flushing = false;
    }
  }

  #confirm(batch: Pending[], { version, refused }: WriteResult): void {
    const state = this.#store.state;
    const pending = state.pending.map((each) => (batch.includes(each) ? { ...each, confirmedAt: version } : each));
    const standing = state.problem === this.#stalledBy ? undefined : state.problem;
    this.#store.update({
      pending: stillPending(pending, state.version),
      problem: refused?.[0] ? explain(refused[0]) : standing,
    });
    this.#journal.change(
      [],
      batch.map(({ write }) => write),
    );
  }
}

function explain({ code, error }: Failure): string {
  return code === "CONFLICT" ? `Not written: ${error}.` : `Not sent: ${error}. Your notes are still here.`;
}

function pendingOf(write: Write): Pending {
  return { write, bytes: byteLength(JSON.stringify(write)) + 1 };
}

function inWritingOrder({ write: a }: Pending, { write: b }: Pending): number {
  return a.writer === b.writer ? a.seq - b.seq : a.writer < b.writer ? -1 : 1;
}
