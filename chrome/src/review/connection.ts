import { isDeadLink, Refusal } from "../api/api.ts";
import { Heartbeat } from "../api/heartbeat.ts";
import type { Needs } from "../app.ts";
import { Emitter, type Events } from "../core/events.ts";
import { action, computed, type ReadonlySignal, signal } from "../core/signals.ts";
import { asSentence } from "../core/text.ts";
import type { Timer } from "../core/time.ts";
import type { ServerMessage, TabMessage } from "../protocol.ts";

export type ConnectionState = "connecting" | "open" | "lost" | "stopped" | "refused";

/** A break shorter than this shows nothing. */
const lostAfter = 2000;
const longestRetryDelay = 2000;
/** A socket that does not answer within this time of a wake-up died during the sleep. */
const wakeTimeout = 2500;

/** Keeps a socket to the server open for as long as the tab lives. */
export class Connection {
  readonly #state = signal<ConnectionState>("connecting");
  readonly state: ReadonlySignal<ConnectionState> = this.#state;
  readonly isOpen = computed(() => this.#state.value === "open");
  /** Whether the server has been out of reach for long enough to say so. */
  readonly isDown = computed(() => this.#state.value !== "open" && this.#state.value !== "connecting");
  /** Whether the server has said that the link no longer works. Waiting does not mend that. */
  readonly isRefused = computed(() => this.#state.value === "refused");
  readonly #blocker = signal<string>();
  /** Why the server, though it answers, cannot take this tab. */
  readonly blocker: ReadonlySignal<string | undefined> = this.#blocker;
  readonly #messages = new Emitter<ServerMessage>();
  readonly messages: Events<ServerMessage> = this.#messages;

  readonly #parts: Needs<"api">;
  #socket: WebSocket | undefined;
  #retryDelay = 0;
  #retryTimer: Timer | undefined;
  #lostTimer: Timer | undefined;
  #saidHidden = false;
  readonly #heartbeat = new Heartbeat({
    ask: () => this.#tell({ hidden: this.#saidHidden, wants_answer: true }),
    silent: () => this.#replaceSilentSocket(),
  });

  constructor(parts: Needs<"api">) {
    this.#parts = parts;
  }

  start(): void {
    document.addEventListener("visibilitychange", () => this.#reportVisibility());
    addEventListener("online", () => this.#reportVisibility());
    // Saying goodbye is how the server tells a closed tab from a sleeping one.
    addEventListener("pagehide", () => this.#socket?.close(1000));
    this.#connect();
  }

  /** Reloads the tab if the server answers for this link. Otherwise it resolves to why it did not. */
  async checkAndReload(): Promise<string | undefined> {
    try {
      await this.#parts.api.get("link");
    } catch (error) {
      if (isDeadLink(error)) this.#state.value = "refused";
      return whyCheckFailed(error);
    }
    location.reload();
    return undefined;
  }

  #connect(): void {
    const socket = this.#parts.api.openSocket();
    this.#socket = socket;
    this.#saidHidden = false;
    this.#heartbeat.start();
    socket.onopen = () => this.#reportVisibility();
    socket.onmessage = action(({ data }: MessageEvent<string>) => {
      if (this.#socket === socket) this.#receive(JSON.parse(data));
    });
    socket.onclose = () => {
      if (this.#socket === socket) this.#disconnect();
    };
  }

  #receive(message: ServerMessage): void {
    this.#heartbeat.heard();
    if (message.stopping === "stop") this.#state.value = "stopped";
    if (message.hindrance) this.#blocker.value = message.hindrance;
    if (message.update) {
      clearTimeout(this.#lostTimer);
      this.#lostTimer = undefined;
      this.#retryDelay = 0;
      this.#state.value = "open";
      this.#blocker.value = undefined;
    }
    this.#messages.emit(message);
  }

  /** The browser's idle HTTP connections may be as dead as the socket was, so the new one does not wait for a check. */
  #replaceSilentSocket(): void {
    const wasOpen = this.isOpen.value;
    this.#disconnect();
    if (wasOpen) this.#connect();
  }

  #disconnect(): void {
    this.#heartbeat.stop();
    this.#socket?.close();
    this.#socket = undefined;
    if (this.#state.value === "open") this.#state.value = "connecting";
    this.#lostTimer ??= setTimeout(() => {
      if (this.#state.value === "connecting") this.#state.value = "lost";
    }, lostAfter);
    this.#retryLater();
  }

  #retryLater(): void {
    clearTimeout(this.#retryTimer);
    this.#retryTimer = setTimeout(() => this.#reconnect(), this.#retryDelay);
    this.#retryDelay = Math.min(this.#retryDelay * 2 + 100, longestRetryDelay);
  }

  /** Asks by HTTP first: browsers slow down sockets that keep failing, and hide why one failed. */
  async #reconnect(): Promise<void> {
    try {
      await this.#parts.api.get("link");
      if (!this.#socket) this.#connect();
    } catch (error) {
      if (isDeadLink(error)) this.#state.value = "refused";
      this.#retryLater();
    }
  }

  #reportVisibility(): void {
    const { hidden } = document;
    if (!this.#socket && !hidden) void this.#reconnect();
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#tell({ hidden });
    if (this.#saidHidden && !hidden) this.#heartbeat.expect(wakeTimeout);
    this.#saidHidden = hidden;
  }

  #tell(message: TabMessage): void {
    this.#socket?.send(JSON.stringify(message));
  }
}

function whyCheckFailed(error: unknown): string {
  if (isDeadLink(error)) return "Lavish is running, but refuses this link. This page stays as it is, with your words.";
  if (error instanceof Refusal) return asSentence(error.message);
  if (error instanceof DOMException && error.name === "TimeoutError") return "The check got no answer.";
  return "Lavish is still not running, or out of reach, so this page stays as it is.";
}
