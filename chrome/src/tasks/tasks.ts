import type { Needs } from "../app.ts";
import { computed, type ReadonlySignal, signal } from "../core/signals.ts";
import type { Timer } from "../core/time.ts";
import type { AgentPlan, Handoff } from "../protocol.ts";
import { hasGoneWrong, isActive, isNews } from "./task.ts";

type Parts = Needs<"boot" | "api" | "connection" | "review">;

/** Between two polls nobody listens for a moment. */
const pollGap = 700;
/** An agent counts as working for ten minutes. After two of silence, another is offered. */
const workingLeftWhenQuiet = 8 * 60_000;

/** The agent that Lavish has started, and the offer of one when notes wait with nobody to take them. */
export class Tasks {
  readonly #parts: Parts;
  /** The newest task, for as long as it is the last thing that happened. */
  readonly current = computed(() => {
    const { task, notes } = this.#parts.review;
    return task.value && isNews(task.value, [...notes.value.values()]) ? task.value : undefined;
  });
  /** That task, if it went wrong by itself. */
  readonly trouble = computed(() => {
    const task = this.current.value;
    return task && hasGoneWrong(task) ? task : undefined;
  });
  readonly #isOfferDue = signal(false);
  readonly #hasCommand = signal<boolean>();
  /** Whether an agent's command is set. It is undefined until the server has been asked. */
  readonly hasCommand: ReadonlySignal<boolean | undefined> = this.#hasCommand;
  readonly isOffered = computed(() => this.#isOfferDue.value && this.#hasCommand.value !== undefined);

  #offerTimer: Timer | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
    if (parts.boot.guest) return;
    // Typing brings updates too, but leaves this the same, so it neither puts the offer off nor takes it away.
    computed(() => this.#offerDelay()).subscribe((delay) => this.#scheduleOffer(delay));
    this.#isOfferDue.subscribe(() => this.#askForCommand());
    // The command is set in a terminal, so it is asked for again when the person comes back from one.
    addEventListener("focus", () => this.#askForCommand());
  }

  /** What "Start agent" would run. */
  plan(): Promise<AgentPlan> {
    return this.#parts.api.get("agent");
  }

  /** Starts the plan that the owner confirmed, on the notes up to the last one that they saw. */
  async start(plan: AgentPlan, through: number): Promise<void> {
    await this.#parts.api.post("agent-start", { plan, through });
  }

  async cancel(): Promise<void> {
    const { api, review } = this.#parts;
    await api.post("task", { id: review.task.value?.id ?? 0, cancel: true });
  }

  handOff(): Promise<Handoff> {
    return this.#parts.api.post("handoff", {});
  }

  /** How long until an agent is to be offered if nothing else happens, or undefined if none is needed. */
  #offerDelay(): number | undefined {
    const { connection, review } = this.#parts;
    const presence = review.presence.value;
    const notes = review.unanswered.value;
    if (!connection.isOpen.value || presence.state === "listening" || notes.length === 0) return undefined;
    const hasUnseen = notes.some((note) => !note.seen_at);
    const task = review.task.value;
    if (isActive(task)) return task?.state === "awaiting_user" && hasUnseen ? 0 : undefined;
    if (presence.state === "waiting" || hasUnseen) return this.current.value ? 0 : pollGap;
    return Math.max(0, (presence.expires_in_ms ?? 0) - workingLeftWhenQuiet);
  }

  #scheduleOffer(delay: number | undefined): void {
    clearTimeout(this.#offerTimer);
    if (delay === pollGap && this.#isOfferDue.value) return;
    this.#isOfferDue.value = delay === 0;
    if (delay) this.#offerTimer = setTimeout(() => (this.#isOfferDue.value = true), delay);
  }

  async #askForCommand(): Promise<void> {
    if (!this.#isOfferDue.peek()) return;
    const plan = await this.plan().catch(() => undefined);
    this.#hasCommand.value = Boolean(plan?.command);
  }
}
