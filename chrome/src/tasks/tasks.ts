import { newTicket, postOnce } from "../api/tickets.ts";
import type { Needs } from "../app.ts";
import { computed, type ReadonlySignal, signal } from "../core/signals.ts";
import type { Timer } from "../core/time.ts";
import type { AgentPlan, Handoff } from "../protocol.ts";
import { offerDelay, pollGap } from "./offer.ts";
import { hasGoneWrong, isNews } from "./task.ts";

type Parts = Needs<"boot" | "api" | "connection" | "review">;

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
    const delay = computed(() => this.#offerDelay());
    delay.subscribe((wait) => this.#scheduleOffer(wait));
    // A new sign of life may bring the very same delay as the last, which must then begin again.
    parts.review.updates.listen(({ presence }) => presence.state === "working" && this.#scheduleOffer(delay.peek()));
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
    const { api } = this.#parts;
    await postOnce(api, "agent-start", { plan, through }, await newTicket(api));
  }

  async cancel(): Promise<void> {
    const { api, review } = this.#parts;
    await api.post("task", { id: review.task.value?.id ?? 0, cancel: true });
  }

  handOff(): Promise<Handoff> {
    return this.#parts.api.post("handoff", {});
  }

  #offerDelay(): number | undefined {
    const { connection, review } = this.#parts;
    if (!connection.isOpen.value) return undefined;
    return offerDelay(review.status.value, review.task.value, this.current.value !== undefined);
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
