import type { Needs } from "../app.ts";
import { computed, signal } from "../core/signals.ts";
import { sectionNames } from "./sections.ts";
import type { Thread } from "./threads.ts";

type Parts = Needs<"notices" | "notes" | "threads" | "spotlight" | "writing" | "sending" | "settling" | "conversation">;

/** Steps through the threads, shows each on the page, and acts on the open one. A check keeps to the answered ones. */
export class RoundCheck {
  readonly #parts: Parts;
  /** The keys of the threads that are being checked, as they stood when the check began. */
  readonly #keys = signal<readonly string[]>([]);
  readonly isOn = computed(() => this.#keys.value.length > 0);
  readonly total = computed(() => this.#keys.value.length);
  /** Which of them is open, from 1, and 0 if none is. */
  readonly position = computed(() => this.#keys.value.indexOf(this.#parts.conversation.opened.value ?? "") + 1);
  readonly current = computed(() => this.#threadOf(this.#parts.conversation.opened.value));

  constructor(parts: Parts) {
    this.#parts = parts;
    parts.sending.sends.listen(() => this.stop());
  }

  start(): void {
    const { conversation, notices } = this.#parts;
    const keys = conversation.itemsIn("needs_you").flatMap(({ key, thread }) => (thread ? key : []));
    this.#keys.value = keys;
    if (keys[0]) this.show(keys[0]);
    else notices.say("No answers to check");
  }

  stop(): void {
    this.#keys.value = [];
  }

  /** Opens a thread, and scrolls the page to its target. */
  show(key: string): void {
    const { spotlight } = this.#parts;
    const thread = this.#threadOf(key);
    spotlight.select(key);
    if (thread) spotlight.revealNote(thread.last);
  }

  step(by: 1 | -1): void {
    const next = this.#neighbour(by);
    if (next) this.show(next);
    else if (by > 0 && this.isOn.value) this.#finish();
  }

  /** Resolves a thread. If it is the open one in a check, the next one opens. */
  resolve({ root, last }: Thread): void {
    const { conversation, settling } = this.#parts;
    const isOpen = conversation.opened.value === root.prompt_id;
    if (last.group === "needs_you") settling.resolve([last]);
    if (isOpen && this.isOn.value) this.step(1);
  }

  /** Begins a follow-up in a thread that the agent has answered. */
  reopen({ last }: Thread): void {
    const { notes, writing } = this.#parts;
    if (last.done_at && !notes.isClosed.value) writing.replyTo(last);
  }

  /** Resolves the open thread and opens the one after it, so that the key can be pressed again. */
  resolveCurrent(): void {
    const thread = this.current.value;
    if (!thread?.last.done_at) return;
    const next = this.isOn.value ? undefined : this.#neighbour(1);
    this.resolve(thread);
    if (next) this.show(next);
  }

  reopenCurrent(): void {
    if (this.current.value) this.reopen(this.current.value);
  }

  #neighbour(by: 1 | -1): string | undefined {
    const keys = this.isOn.value ? this.#keys.value : this.#listedKeys();
    const at = keys.indexOf(this.#parts.conversation.opened.value ?? "");
    if (at < 0) return keys.at(by > 0 ? 0 : -1);
    return keys[at + by];
  }

  #listedKeys(): string[] {
    const { conversation } = this.#parts;
    const items = sectionNames.flatMap((name) => (conversation.isFolded(name) ? [] : conversation.itemsIn(name)));
    return items.flatMap(({ key, thread }) => (thread ? key : []));
  }

  #finish(): void {
    const { conversation, notices } = this.#parts;
    this.stop();
    conversation.close();
    conversation.moveOn();
    // An offer to undo the last step matters more.
    if (!notices.toast.value?.undo) notices.say("That was the last answer");
  }

  #threadOf(key: string | undefined): Thread | undefined {
    return this.#parts.threads.all.value.find(({ root }) => root.prompt_id === key);
  }
}
