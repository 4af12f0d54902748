import { Refusal } from "../api/api.ts";
import { newTicket, outcomeOf, postOnce } from "../api/tickets.ts";
import type { Needs } from "../app.ts";
import { recall, remember } from "../core/remembered.ts";
import { batch, type ReadonlySignal, signal } from "../core/signals.ts";
import { asSentence } from "../core/text.ts";
import type { Site } from "../protocol.ts";

type Parts = Needs<"boot" | "api" | "notices">;

const accesses = ["public", "generated", "own"] as const;
export type Access = (typeof accesses)[number];

/** One press of Publish. */
export interface Attempt {
  page: string;
  access: Access;
}

/** A page as it was published. Its password is the one that was sent, whoever chose it, if this tab knows it. */
export type Published = Attempt & Site;

export interface FailedPublish extends Attempt {
  message: string;
}

/** It is `overdue` once Lavish has been out of reach with the answer still to come. */
export type Stage = "ready" | "publishing" | "overdue";

type Watcher = (site: Published | undefined) => void;

const unsent = "Lavish is stopped or out of reach, so nothing was sent.";

/** Publishes pages, one at a time, and keeps what came of each try for as long as the tab lives. */
export class Publishing {
  readonly #stage = signal<Stage>("ready");
  readonly stage: ReadonlySignal<Stage> = this.#stage;
  readonly #published = signal<readonly Published[]>([]);
  /** What this tab has published, oldest first. The keys are stored nowhere. */
  readonly published: ReadonlySignal<readonly Published[]> = this.#published;
  readonly #doubts = signal<readonly FailedPublish[]>([]);
  /** The tries whose page may exist. Each may hold the only record of a link and a password. */
  readonly doubts: ReadonlySignal<readonly FailedPublish[]> = this.#doubts;
  readonly #lastFailure = signal<FailedPublish>();
  /** The newest try, if it failed. */
  readonly lastFailure: ReadonlySignal<FailedPublish | undefined> = this.#lastFailure;

  readonly #parts: Parts;
  #lastAccess: Access = "public";
  #watcher: Watcher | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
    if (!parts.boot.guest) this.#resume();
  }

  /** Who could read what this tab last tried to publish. */
  get lastAccess(): Access {
    return this.#lastAccess;
  }

  /** Hears how each try ends, until the function that it returns is called. With no watcher, a notice says so. */
  watch(watcher: Watcher): () => void {
    this.#watcher = watcher;
    return () => {
      if (this.#watcher === watcher) this.#watcher = undefined;
    };
  }

  async publish(attempt: Attempt, password: string): Promise<void> {
    if (this.#stage.value !== "ready") return;
    const { api } = this.#parts;
    const own = attempt.access === "own" ? password.trim() : "";
    const request = { page: attempt.page, generate_password: attempt.access === "generated", password: own };
    await this.#follow(attempt, async (onUnreachable) => {
      const ticket = await newTicket(api);
      this.#store(attempt, ticket);
      const site = await postOnce(api, "share", request, ticket, onUnreachable);
      return { ...site, password: own || site.password };
    });
  }

  /** Call this once the person has put a link and its key away. Until then, a reloaded tab asks for them again. */
  dismiss(site: Published): void {
    const isNewestTry = site === this.#published.value.at(-1) && this.#stage.value === "ready";
    if (isNewestTry && !this.#lastFailure.value) this.#store({ page: site.page, access: site.access });
  }

  /** Takes up the choice, and any try whose answer has not been seen, from before the tab was reloaded. */
  #resume(): void {
    const stored: Record<string, unknown> = Object(recall("sessionStorage", this.#storageKey));
    const { page, ticket } = stored;
    const access = accesses.find((each) => each === stored.access);
    if (!access) return;
    this.#lastAccess = access;
    if (typeof page !== "string" || typeof ticket !== "string") return;
    void this.#follow({ page, access }, (onUnreachable) => outcomeOf<"share">(this.#parts.api, ticket, onUnreachable));
  }

  async #follow(attempt: Attempt, ask: (onUnreachable: () => void) => Promise<Site>): Promise<void> {
    this.#lastAccess = attempt.access;
    this.#lastFailure.value = undefined;
    this.#stage.value = "publishing";
    let site: Published | undefined;
    try {
      site = { ...attempt, ...(await ask(() => (this.#stage.value = "overdue"))) };
      this.#published.value = [...this.#published.value, site];
    } catch (error) {
      this.#fail(attempt, error);
      this.#store(attempt);
    }
    this.#stage.value = "ready";
    if (this.#watcher) this.#watcher(site);
    else this.#parts.notices.alert(lateNews(attempt.page, site));
  }

  #fail(attempt: Attempt, error: unknown): void {
    const failure = { ...attempt, message: error instanceof Refusal ? explain(error) : unsent };
    batch(() => {
      this.#lastFailure.value = failure;
      if (!(error instanceof Refusal && error.mayHaveHappened)) return;
      const others = this.#doubts.value.filter((doubt) => !readsTheSame(doubt, failure));
      this.#doubts.value = [...others, failure];
    });
  }

  #store(attempt: Attempt, ticket?: string): void {
    remember("sessionStorage", this.#storageKey, { ...attempt, ticket });
  }

  get #storageKey(): string {
    return `publishing:${this.#parts.boot.key}`;
  }
}

function readsTheSame(one: FailedPublish, other: FailedPublish): boolean {
  return one.page === other.page && one.access === other.access && one.message === other.message;
}

function explain({ code, message, help, mayHaveHappened }: Refusal): string {
  if (code !== "CONFLICT") return `${[message, ...help].join(". ")}.`;
  // A conflict is about the ticket, so its words do not speak of the page.
  const doubt = mayHaveHappened ? " The page may exist, and publishing again could make a second copy." : "";
  return asSentence(message) + doubt;
}

function lateNews(page: string, site: Published | undefined): string {
  if (site) return `${page} was published. Publish link, in the menu, has its link and key.`;
  return `Publishing ${page} went wrong. Publish link, in the menu, says how.`;
}
