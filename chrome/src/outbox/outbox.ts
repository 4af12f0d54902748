import { downloadTimeout, isDeadLink, Refusal } from "../api/api.ts";
import type { Needs } from "../app.ts";
import { Emitter, type Events } from "../core/events.ts";
import { batch, type ReadonlySignal, signal } from "../core/signals.ts";
import { byteLength } from "../core/text.ts";
import { sleep, type Timer } from "../core/time.ts";
import { type Failure, MaxBodyBytes, type Write, type WriteResult } from "../protocol.ts";
import { Journal } from "./journal.ts";
import { newMarkedName } from "./link-marks.ts";

type Parts = Needs<"boot" | "api" | "database" | "connection" | "review" | "notices">;

export type Change = Omit<Write, "writer" | "seq">;

/** A write that the server's copy of the review may not include yet. */
export interface Pending {
  write: Write;
  bytes: number;
  /** The version that includes it, once the server has confirmed it. */
  confirmedAt?: number;
}

/** What the outbox has to know of the files that notes carry. */
export interface Files {
  /** The notes that have a file on its way from this browser. */
  readonly busyNotes: ReadonlySignal<readonly string[]>;
  adoptLeftovers(): Promise<void>;
}

/**
 * Words and drawings travel apart, each in their own order, which the server keeps too. So a drawing that is large,
 * slow or refused holds up no words.
 */
interface Lane {
  carries: "words" | "drawings";
  isFlushing?: boolean;
  retryTimer?: Timer;
  /** The problem that this lane put up, and takes down when one of its requests gets through. */
  warning?: string;
}

const maxRequestBytes = MaxBodyBytes - 1024;
/** Browsers refuse more than 64 KB in requests that outlive a tab. */
const maxPartingBytes = 60_000;
const retryDelay = 1500;
/** A guest's uploads are limited by the hour, so their strokes are gathered for this long between two requests. */
const guestDrawingPace = 2000;

/**
 * Every change goes through here. It is named, shown at once, kept in the browser until the
 * server confirms it, and sent again as often as that takes; the server applies it once.
 */
export class Outbox {
  readonly writer: string;
  readonly #pending = signal<readonly Pending[]>([]);
  readonly pending: ReadonlySignal<readonly Pending[]> = this.#pending;
  readonly #refusedSends = new Emitter<string[]>();
  /** A request with a send of these notes has met a refusal, and the person has been given the server's reason. */
  readonly refusedSends: Events<string[]> = this.#refusedSends;

  readonly #parts: Parts;
  readonly #journal: Journal;
  #files: Files | undefined;
  #seq = 0;
  readonly #lanes: readonly Lane[] = [{ carries: "words" }, { carries: "drawings" }];

  constructor(parts: Parts) {
    this.#parts = parts;
    this.writer = newMarkedName(parts.boot);
    this.#journal = new Journal(parts);
    parts.review.updates.listen(() => this.#dropIncluded());
  }

  /** Takes on what closed tabs left, now and whenever the connection comes or goes. */
  start(files: Files): void {
    this.#files = files;
    this.#parts.connection.isOpen.subscribe(async () => {
      // Files come first, so that a send that was left behind knows what to wait for.
      await files.adoptLeftovers();
      await this.#adoptLeftovers();
    });
    files.busyNotes.subscribe(() => this.#flush());
    addEventListener("pagehide", () => {
      const ready = this.#lanes.flatMap((lane) => this.#readyIn(lane));
      const writes = writesOf(firstWithin(maxPartingBytes, ready));
      if (writes.length > 0) this.#parts.api.tell("writes", { writes }, { keepalive: true });
    });
  }

  add(change: Change): void {
    const write: Write = { writer: this.writer, seq: ++this.#seq, ...change };
    const pending = this.#pending.peek();
    const replaced = replacedBy(write, pending);
    void this.#journal.change({ add: [write], remove: writesOf(replaced) });
    this.#pending.value = [...pending.filter((each) => !replaced.includes(each)), pendingOf(write)];
    const lane = this.#lanes.find(({ carries }) => carries === kindOf(write));
    if (lane) void this.#flushLane(lane);
  }

  /** If a tab that seems closed is alive after all, the server skips the repeats. */
  async #adoptLeftovers(): Promise<void> {
    const { writes: kept, isComplete } = await this.#journal.read();
    if (!isComplete && this.#parts.connection.isOpen.value) setTimeout(() => this.#adoptLeftovers(), retryDelay);
    const pending = this.#pending.value;
    const isKnown = ({ writer, seq }: Write) =>
      writer === this.writer || pending.some(({ write }) => write.writer === writer && write.seq === seq);
    const adopted = kept.filter((write) => !isKnown(write)).map(pendingOf);
    if (adopted.length > 0) this.#pending.value = [...adopted, ...pending].sort(inWritingOrder);
    this.#flush();
  }

  /** The writes of a lane that can go now. */
  #readyIn({ carries }: Lane): Pending[] {
    const busyNotes = this.#files?.busyNotes.peek() ?? [];
    const waiting = this.#pending.peek().filter((each) => isDeliverable(each) && kindOf(each.write) === carries);
    // A send waits for its files, and what was written after it waits too.
    const held = waiting.findIndex(({ write }) => write.send?.prompt_ids.some((id) => busyNotes.includes(id)));
    return held < 0 ? waiting : waiting.slice(0, held);
  }

  #flush(): void {
    for (const lane of this.#lanes) void this.#flushLane(lane);
  }

  async #flushLane(lane: Lane): Promise<void> {
    if (lane.isFlushing) return;
    const { api, boot, notices } = this.#parts;
    const isDrawings = lane.carries === "drawings";
    const nextRequest = () => firstWithin(maxRequestBytes, this.#readyIn(lane));
    lane.isFlushing = true;
    clearTimeout(lane.retryTimer);
    try {
      // Waiting a turn lets a put and the send behind it travel together.
      await undefined;
      for (let request = nextRequest(); request.length > 0; request = nextRequest()) {
        const timeout = isDrawings ? downloadTimeout : undefined;
        const result = await api.post("writes", { writes: writesOf(request) }, { timeout });
        batch(() => this.#confirm(lane, request, result));
        if (isDrawings && boot.guest) await sleep(guestDrawingPace);
      }
    } catch (error) {
      // A dead link has a banner of its own, and so has a server that cannot be reached.
      if (error instanceof Refusal && !isDeadLink(error)) {
        const what = isDrawings ? "drawing is" : "words are";
        lane.warning = `Not saved yet: ${error.message}. Your ${what} kept here, and Lavish keeps trying.`;
        notices.warn(lane.warning);
      }
      lane.retryTimer = setTimeout(() => this.#flushLane(lane), retryDelay);
    } finally {
      lane.isFlushing = false;
    }
  }

  #confirm(lane: Lane, request: Pending[], { version, refused = [] }: WriteResult): void {
    const { notices } = this.#parts;
    this.#pending.value = this.#pending.value.map((each) =>
      request.includes(each) ? { ...each, confirmedAt: version } : each,
    );
    this.#dropIncluded();
    void this.#journal.change({ remove: writesOf(request) });
    if (refused[0]) {
      notices.warn(explain(refused[0]));
      this.#refusedSends.emit(request.flatMap(({ write }) => write.send?.prompt_ids ?? []));
    } else if (notices.problem.value === lane.warning) {
      notices.clearProblem();
    }
  }

  /** A confirmed write is shown until the server's copy has it too, so that nothing flickers. */
  #dropIncluded(): void {
    const version = this.#parts.review.version.value;
    const left = this.#pending.value.filter(({ confirmedAt }) => confirmedAt === undefined || confirmedAt > version);
    if (left.length < this.#pending.value.length) this.#pending.value = left;
  }
}

/** Whether a write has yet to reach the server, and can. A draft too large for any request stays in the browser. */
export function isDeliverable({ confirmedAt, bytes }: Pending): boolean {
  return confirmedAt === undefined && bytes <= maxRequestBytes;
}

function kindOf({ draw, board_file }: Write): Lane["carries"] {
  return draw || board_file ? "drawings" : "words";
}

/** As many of the first writes as fit in `limit` bytes. */
function firstWithin(limit: number, pending: Pending[]): Pending[] {
  const request: Pending[] = [];
  let bytes = 0;
  for (const each of pending) {
    bytes += each.bytes;
    if (bytes > limit) break;
    request.push(each);
  }
  return request;
}

/** Each keystroke or stroke replaces the last, unless a send or an edit that is on its way depends on that. */
function replacedBy({ writer, put, remove, draw }: Write, pending: readonly Pending[]): Pending[] {
  if (draw) return pending.filter(({ write }) => write.writer === writer && write.draw?.id === draw.id);
  const promptId = (put ?? remove)?.prompt_id;
  if (!promptId) return [];
  const dependsOnIt = ({ write }: Pending) =>
    write.send?.prompt_ids.includes(promptId) || write.apply?.prompt_id === promptId;
  if (pending.some(dependsOnIt)) return [];
  return pending.filter(({ write }) => write.put?.prompt_id === promptId);
}

function explain({ code, error }: Failure): string {
  return code === "CONFLICT" ? `Not written: ${error}.` : `Not sent: ${error}. Your notes are still here.`;
}

function pendingOf(write: Write): Pending {
  return { write, bytes: byteLength(JSON.stringify(write)) + 1 };
}

function writesOf(pending: Pending[]): Write[] {
  return pending.map(({ write }) => write);
}

function inWritingOrder({ write: a }: Pending, { write: b }: Pending): number {
  if (a.writer === b.writer) return a.seq - b.seq;
  return a.writer < b.writer ? -1 : 1;
}
