import type { Needs } from "../app.ts";
import { field, stable } from "../core/derive.ts";
import { Emitter, type Events } from "../core/events.ts";
import { computed, signal } from "../core/signals.ts";
import type { Timer } from "../core/time.ts";
import type { Presence, Update } from "../protocol.ts";
import { applyUpdate, emptyCopy } from "./copy.ts";

/** What the server says of the review. Only its updates change this; what the person does goes to the outbox. */
export class Review {
  readonly #copy = signal(emptyCopy(""));
  readonly isSynced = field(this.#copy, "isSynced");
  readonly version = field(this.#copy, "version");
  readonly endedBy = field(this.#copy, "endedBy");
  readonly verdict = field(this.#copy, "verdict");
  readonly presence = field(this.#copy, "presence");
  readonly endIsKnown = field(this.#copy, "endIsKnown");
  /** Whose turn it is, by the server's one rule. Nothing in the page works that out again. */
  readonly status = stable(() => this.#copy.value.status);
  readonly readThrough = field(this.#copy, "readThrough");
  readonly lastNoteId = field(this.#copy, "lastNoteId");
  readonly notes = field(this.#copy, "notes");
  readonly replies = field(this.#copy, "replies");
  readonly revisions = field(this.#copy, "revisions");
  readonly entryPage = field(this.#copy, "entryPage");
  readonly unreadable = stable(() => this.#copy.value.unreadable);
  readonly scripts = field(this.#copy, "scripts");
  readonly imageLimits = field(this.#copy, "imageLimits");
  readonly issues = field(this.#copy, "issues");
  readonly wakes = field(this.#copy, "wakes");
  readonly task = field(this.#copy, "task");
  /** The sent notes that have no answer. */
  readonly unanswered = computed(() => [...this.notes.value.values()].filter((note) => note.group === "agent"));

  readonly #updates = new Emitter<Update>();
  /** Each update, once it is applied. Some of their fields are calls to act, and are not kept here. */
  readonly updates: Events<Update> = this.#updates;
  #expiry: Timer | undefined;

  constructor({ boot, connection }: Needs<"boot" | "connection">) {
    this.#copy.value = emptyCopy(boot.page);
    connection.messages.listen(({ update }) => update && this.#apply(update));
  }

  #apply(update: Update): void {
    this.#copy.value = applyUpdate(this.#copy.value, update);
    this.#updates.emit(update);
    clearTimeout(this.#expiry);
    const { lapsed } = update;
    if (!lapsed) return;
    this.#expiry = setTimeout(() => {
      this.#copy.value = { ...this.#copy.value, presence: lapsed.presence, status: lapsed };
    }, update.presence.expires_in_ms);
  }
}

export function presenceWords({ state, owner }: Presence): string {
  if (state === "listening") return owner ? `External listener: ${owner}` : "Agent is listening";
  return state === "working" ? "Agent is working" : "No agent listening";
}
