import type { Timer } from "../core/time.ts";

// Together these stay under the ten seconds for which a poll outlives a tab, so that the tab is back before it ends.
const quietPeriod = 4000;
const answerTimeout = 4000;
const shortestGreetingTimeout = quietPeriod + answerTimeout;
const longestGreetingTimeout = 32_000;

export interface HeartbeatEvents {
  /** Nothing has come for a while, so the server is to be asked for a sign of life. */
  ask(): void;
  /** None came. The socket may look open, but it is dead. */
  silent(): void;
}

/** Notices a socket that has gone silent without closing, which a browser takes minutes to do. */
export class Heartbeat {
  readonly #events: HeartbeatEvents;
  #timer: Timer | undefined;
  #greetingTimeout = shortestGreetingTimeout;

  constructor(events: HeartbeatEvents) {
    this.#events = events;
  }

  /** Waits for a new socket's first message. That is long, and a slow line gets more time for it at each try. */
  start(): void {
    this.expect(this.#greetingTimeout);
    this.#greetingTimeout = Math.min(this.#greetingTimeout * 2, longestGreetingTimeout);
  }

  /** A message has come. Only an unanswered question counts as silence, so a tab whose timers ran late is safe. */
  heard(): void {
    this.#greetingTimeout = shortestGreetingTimeout;
    this.#after(quietPeriod, () => {
      this.expect(answerTimeout);
      this.#events.ask();
    });
  }

  /** The next message is due within this time. */
  expect(timeout: number): void {
    this.#after(timeout, () => this.#events.silent());
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  #after(delay: number, act: () => void): void {
    this.stop();
    this.#timer = setTimeout(act, delay);
  }
}
