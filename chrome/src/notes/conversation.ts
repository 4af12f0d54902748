import type { Needs } from "../app.ts";
import { stable } from "../core/derive.ts";
import { Emitter, type Events } from "../core/events.ts";
import { recall, remember } from "../core/remembered.ts";
import { computed, type ReadonlySignal, signal } from "../core/signals.ts";
import { isFound } from "../marks/placements.ts";
import type { Reply } from "../protocol.ts";
import { byOrder, type ShownNote } from "./note.ts";
import { authorFilter, authorOf, everything, filters, matches, termsOf } from "./search.ts";
import {
  askItem,
  type Item,
  inPageOrder,
  keyOfReply,
  maxNewMessages,
  messageItem,
  type Position,
  type SectionName,
  saidIn,
  threadItem,
} from "./sections.ts";
import { isReply, isSettled } from "./threads.ts";

type Parts = Needs<"boot" | "review" | "panel" | "threads" | "spotlight" | "placements" | "sending" | "settling">;

export type Sorting = "page" | "time";

/** What the panel lists, in which order, and which of it is open. */
export class Conversation {
  readonly #parts: Parts;
  readonly #query = signal("");
  readonly query: ReadonlySignal<string> = this.#query;
  readonly #filterLabel = signal(everything.label);
  readonly #sorting = signal<Sorting>(recall("localStorage", "note-order") === "time" ? "time" : "page");
  readonly sorting: ReadonlySignal<Sorting> = this.#sorting;
  readonly #folded = signal<readonly SectionName[]>(["resolved"]);
  readonly #opened = signal<string>();
  /** The key of the thread, the unsent note or the message that was chosen. */
  readonly opened: ReadonlySignal<string | undefined> = this.#opened;
  readonly #showings = new Emitter<string>();
  /** The row with this key is to be brought into view. */
  readonly showings: Events<string> = this.#showings;
  /** The keys of what has waited for the person since they last moved on. It stays in place once it has been read. */
  readonly #held = signal<ReadonlySet<string>>(new Set());
  /** Placements are forgotten at each save, and the rows must not be shuffled until the new ones come. */
  readonly #lastPositions = new Map<string, Position>();

  readonly #authors = stable(() => {
    const notes = this.#parts.threads.all.value.flatMap(({ items }) => items);
    return [...new Set(notes.flatMap((note) => (isReply(note) ? [] : authorOf(note))))].sort();
  });
  readonly filters = computed(() => {
    const authors = this.#authors.value;
    return authors.length > 1 ? [...filters, ...authors.map(authorFilter)] : filters;
  });
  readonly filter = computed(
    () => this.filters.value.find(({ label }) => label === this.#filterLabel.value) ?? everything,
  );
  readonly #terms = stable(() => termsOf(this.#query.value));
  readonly isNarrowed = computed(() => this.#terms.value.length > 0 || this.filter.value !== everything);

  readonly #items = computed(() => [...this.#messageItems(), ...this.#threadItems()].sort(byOrder));
  /** What the search and the filter let through, oldest first. */
  readonly found = computed(() => {
    if (!this.isNarrowed.value) return this.#items.value;
    return this.#items.value.filter((item) => this.accepts(saidIn(item)));
  });
  /** The agent's unread messages that stand at the top, oldest first. */
  readonly newMessages = computed(() =>
    this.#items.value.flatMap(({ home, reply }) => (home === "new" && reply) || []),
  );
  /** The threads whose targets are followed on the page. */
  readonly shownThreads = computed(() => {
    const isKept = (key: string) => this.#held.value.has(key) || key === this.#opened.value;
    return this.#parts.threads.all.value.filter((thread) => !isSettled(thread) || isKept(thread.root.prompt_id));
  });

  constructor(parts: Parts) {
    this.#parts = parts;
    const { panel, spotlight, sending } = parts;
    sending.sends.listen(() => {
      this.close();
      this.moveOn();
    });
    spotlight.selections.listen((key) => {
      panel.closeDrawer();
      panel.setOpen(true);
      this.open(key);
    });
    this.#items.subscribe((items) => {
      const fresh = items.filter((item) => isWaiting(item) && !this.#held.value.has(item.key));
      if (fresh.length > 0) this.#held.value = new Set([...this.#held.value, ...fresh.map(({ key }) => key)]);
    });
  }

  search(query: string): void {
    this.#query.value = query;
  }

  chooseFilter(label: string): void {
    this.#filterLabel.value = label;
  }

  showEverything(): void {
    this.search("");
    this.chooseFilter(everything.label);
  }

  sortBy(sorting: Sorting): void {
    this.#sorting.value = sorting;
    remember("localStorage", "note-order", sorting);
  }

  accepts(said: (ShownNote | Reply)[]): boolean {
    return this.filter.value.accepts(said) && matches(said, this.#terms.value);
  }

  /** A search looks into every section. */
  isFolded(name: SectionName): boolean {
    return this.#folded.value.includes(name) && !this.isNarrowed.value;
  }

  toggleSection(name: SectionName): void {
    if (!this.isFolded(name)) {
      this.#folded.value = [...this.#folded.value, name];
      return;
    }
    this.unfold(name);
    // Its count includes the rows that are held elsewhere.
    if (name === "resolved") this.moveOn();
  }

  unfold(name: SectionName): void {
    if (this.#folded.value.includes(name)) this.#folded.value = this.#folded.value.filter((each) => each !== name);
  }

  /** Lets everything fold that has been read. */
  moveOn(): void {
    this.#held.value = new Set(this.#items.value.filter(isWaiting).map(({ key }) => key));
  }

  /** Opens a row and brings it into view, wherever it was hidden. */
  open(key: string): void {
    const item = this.#items.value.find((each) => each.key === key);
    const isListed = item && this.found.value.includes(item);
    if (!isListed) this.showEverything();
    this.unfold(item?.section ?? "queued");
    this.#opened.value = key;
    this.#showings.emit(key);
  }

  close(): void {
    this.#parts.spotlight.deselect();
    this.#opened.value = undefined;
  }

  /** A section's rows, in the order in which they are shown. The agent's questions lead, and messages run backwards. */
  itemsIn(name: SectionName): Item[] {
    const items = this.found.value.filter(({ section }) => section === name);
    if (name === "new" || name === "messages") return items.reverse();
    const threads = this.sorted(
      items.filter(({ thread }) => thread),
      ({ thread }) => thread?.last,
    );
    const isAsked = ({ thread }: Item) => name === "needs_you" && thread?.last.status === "asked";
    const questions = [...items.filter(({ reply }) => reply), ...threads.filter(isAsked)];
    return [...questions, ...threads.filter((item) => !isAsked(item))];
  }

  /** Puts what is given oldest first into the order that the person has chosen. */
  sorted<Each>(all: Each[], noteOf: (each: Each) => ShownNote | undefined): Each[] {
    if (this.#sorting.value === "time") return all;
    return inPageOrder(all, (each) => this.#positionOf(noteOf(each)));
  }

  #positionOf(note: ShownNote | undefined): Position | undefined {
    if (!note?.anchor) return undefined;
    const { review, placements } = this.#parts;
    const { prompt_id, anchor } = note;
    // The page that the review opens on comes first.
    const page = anchor.page === review.entryPage.value ? "" : anchor.page;
    const placement = placements.byMark.value.get(prompt_id);
    if (placement && isFound(placement)) this.#lastPositions.set(prompt_id, { ...placement, page });
    return this.#lastPositions.get(prompt_id) ?? { page, element: anchor.element, offset: anchor.offset ?? 0 };
  }

  #threadItems(): Item[] {
    return this.#parts.threads.all.value.map((thread) =>
      threadItem(thread, this.#held.value.has(thread.root.prompt_id)),
    );
  }

  #messageItems(): Item[] {
    const { boot, threads, settling } = this.#parts;
    const messages = settling.messages.value;
    const newest = new Set(messages.filter(({ options }) => !options).slice(-maxNewMessages));
    const answered = new Set(threads.all.value.map(({ root }) => root.input?.question));
    return messages.map((reply) => {
      const isHeld = this.#held.value.has(keyOfReply(reply));
      if (reply.options) return askItem(reply, Boolean(boot.guest), isHeld && answered.has(reply.order));
      const isRecent = newest.has(reply);
      return messageItem(reply, isRecent && reply.order > settling.readThrough.value, isRecent && isHeld);
    });
  }
}

function isWaiting({ home }: Item): boolean {
  return home === "new" || home === "needs_you";
}
