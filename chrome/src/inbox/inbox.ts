import { type Api, isDeadLink, Refusal } from "../api/api.ts";
import { Heartbeat } from "../api/heartbeat.ts";
import { action, type ReadonlySignal, signal } from "../core/signals.ts";
import type { InboxMessage, InboxRow, TabMessage } from "../protocol.ts";
import { dropInboxLink } from "./link.ts";

const retryDelay = 1500;

/** Every review, as the server last listed them. */
export class Inbox {
  readonly #reviews = signal<InboxRow[]>();
  /** Undefined until the server has answered. */
  readonly reviews: ReadonlySignal<InboxRow[] | undefined> = this.#reviews;
  readonly #problem = signal<string>();
  /** Why the list may be out of date. */
  readonly problem: ReadonlySignal<string | undefined> = this.#problem;

  readonly #api: Api;
  #socket: WebSocket | undefined;
  readonly #heartbeat = new Heartbeat({
    ask: () => this.#socket?.send(JSON.stringify({ hidden: document.hidden, wants_answer: true } satisfies TabMessage)),
    silent: () => this.#disconnect(),
  });

  constructor(api: Api) {
    this.#api = api;
  }

  start(): void {
    // A phone that has slept may hold a socket that is dead.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) this.#connect();
    });
    this.#connect();
  }

  #connect(): void {
    this.#socket?.close();
    const socket = this.#api.openSocket();
    this.#socket = socket;
    this.#heartbeat.start();
    socket.onmessage = action(({ data }: MessageEvent<string>) => {
      const { reviews }: Partial<InboxMessage> = JSON.parse(data);
      this.#heartbeat.heard();
      if (reviews) this.#reviews.value = reviews;
      this.#problem.value = undefined;
    });
    socket.onclose = () => {
      if (this.#socket === socket) this.#disconnect();
    };
  }

  #disconnect(): void {
    this.#heartbeat.stop();
    this.#socket?.close();
    this.#socket = undefined;
    this.#retryLater();
  }

  #retryLater(): void {
    setTimeout(() => this.#reconnect(), retryDelay);
  }

  async #reconnect(): Promise<void> {
    try {
      await this.#api.get("link");
      this.#connect();
    } catch (error) {
      if (isDeadLink(error)) dropInboxLink();
      const why = error instanceof Refusal ? "This link no longer works." : "Lavish is not running, or out of reach.";
      this.#problem.value = `${why} This list may be out of date; “lavish inbox” brings it back.`;
      this.#retryLater();
    }
  }
}
