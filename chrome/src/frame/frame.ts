import { type Api, Refusal } from "../api/api.ts";
import { action } from "../core/signals.ts";
import { type FromPage, type Load, Sandbox, type Sender, senderOn, type ToPage } from "../protocol.ts";
import { checked, isMessageName } from "./payloads.ts";

/** How long after a frame has loaded its SDK may take to say hello. */
const helloTimeout = 1000;
/** A document that goes elsewhere after this long was taken there. One that goes sooner does so as it loads. */
const shortestStay = 2000;

/** Why a frame has no SDK on the line: none spoke, the server was not there to vouch for it, or its document went. */
export type FrameFailure = "silent" | "unreachable" | "left";

/** A checked message from the SDK. */
export type Message = { [Name in keyof FromPage]: { name: Name; payload: FromPage[Name] } }[keyof FromPage];

export interface FrameEvents {
  /** The SDK of a document that this server served is on the line. */
  connected(load: Load): void;
  message(message: Message): void;
  /** The frame shows something that has no SDK. */
  failed(why: FrameFailure): void;
}

/** A document whose SDK has spoken. */
interface Greeting {
  at: number;
  /** Resolves to whether its port was taken. */
  isAttached?: Promise<boolean>;
  isReady: boolean;
}

/** One sandboxed iframe, and the port to the SDK of the document that it shows. */
export class Frame {
  readonly element = document.createElement("iframe");
  send: Sender<ToPage> = () => {};

  readonly #api: Api;
  readonly #events: FrameEvents;
  readonly #lifetime = new AbortController();
  #port: MessagePort | undefined;
  /** Those for which the frame has yet to load, oldest first. */
  readonly #unmatched: Greeting[] = [];
  #newest: Greeting | undefined;

  constructor(api: Api, events: FrameEvents) {
    this.#api = api;
    this.#events = events;
    this.element.title = "Page under review";
    this.element.setAttribute("sandbox", Sandbox);
    this.element.referrerPolicy = "no-referrer";
    this.element.allow = "fullscreen *; clipboard-write *; autoplay *";
  }

  /** Starts to load, unless the frame has been removed already. */
  mount(parent: Element, address: string, name: string): void {
    if (this.#isRemoved) return;
    addEventListener("message", (event) => this.#greet(event), { signal: this.#lifetime.signal });
    this.element.addEventListener("load", () => setTimeout(() => this.#expectHello(), helloTimeout));
    this.element.name = name;
    this.element.src = address;
    parent.append(this.element);
  }

  remove(): void {
    this.#lifetime.abort();
    this.#port?.close();
    this.element.remove();
  }

  get #isRemoved(): boolean {
    return this.#lifetime.signal.aborted;
  }

  #greet({ source, data, ports: [port] }: MessageEvent<unknown>): void {
    const nonce = typeof data === "object" && data !== null && Reflect.get(data, "lavishNonce");
    if (source !== this.element.contentWindow || typeof nonce !== "string" || !port) return;
    const greeting: Greeting = { at: performance.now(), isReady: false };
    this.#unmatched.push(greeting);
    this.#newest = greeting;
    greeting.isAttached = this.#admit(nonce, port, greeting);
  }

  async #admit(nonce: string, port: MessagePort, greeting: Greeting): Promise<boolean> {
    const load = await this.#api.post("loads", { nonce }).catch(failureOf);
    if (this.#isRemoved) return false;
    if (typeof load === "string") this.#events.failed(load);
    else this.#attach(port, load, greeting);
    return typeof load !== "string";
  }

  /** Each document that loads must have said hello. */
  #expectHello(): void {
    if (this.#isRemoved) return;
    const greeting = this.#unmatched.shift();
    const hasStayed = this.#newest && performance.now() - this.#newest.at > helloTimeout + shortestStay;
    if (greeting) void this.#expectReady(greeting);
    else this.#events.failed(hasStayed ? "left" : "silent");
  }

  /** A document is ready before it loads. If it never was, it left while being parsed, and the load is another's. */
  async #expectReady(greeting: Greeting): Promise<void> {
    if (!(await greeting.isAttached)) return;
    setTimeout(() => {
      if (!greeting.isReady && greeting === this.#newest && !this.#isRemoved) this.#events.failed("silent");
    }, helloTimeout);
  }

  #attach(port: MessagePort, load: Load, greeting: Greeting): void {
    this.#port?.close();
    this.#port = port;
    this.send = senderOn<ToPage>(port);
    this.#events.connected(load);
    port.onmessage = action(({ data }: MessageEvent<unknown>) => {
      const [name, unchecked]: unknown[] = Array.isArray(data) ? data : [];
      if (!isMessageName(name)) return;
      if (name === "ready") greeting.isReady = true;
      const payload = checked(name, unchecked);
      if (payload === undefined) console.warn(`Lavish dropped a malformed "${name}" message from the page.`);
      else this.#events.message({ name, payload } as Message);
    });
  }
}

/** A hello that the server says is not from one of its pages is as good as none. */
function failureOf(error: unknown): FrameFailure {
  return error instanceof Refusal && error.code === "FORBIDDEN" ? "silent" : "unreachable";
}
