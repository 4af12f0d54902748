import {
  type About,
  type FromPage,
  type Load,
  type LoadRequest,
  Sandbox,
  type Sender,
  senderOn,
  type ToPage,
} from "../../../sdk/src/protocol/index.ts";
import type { Api } from "./api.ts";
import { checked, isMessageName } from "./payloads.ts";

/** How long after a frame has loaded its SDK may take to say hello. */
const helloPatience = 1000;

export interface FrameEvents {
  /** The SDK of a document that this server served is on the line. */
  connected(load: Load): void;
  message<Name extends keyof FromPage>(name: Name, payload: FromPage[Name]): void;
  /** The frame shows something that has no SDK. */
  failed(): void;
}

/** One sandboxed iframe, and the port to the SDK of the document that it shows. */
export class Frame {
  readonly element = document.createElement("iframe");
  send: Sender<ToPage> = () => {};
  load: Load | undefined;
  about: About | undefined;
  /** Whether its document has not been on screen yet, and what that has said meanwhile. */
  isFresh = true;
  readonly unheard: (() => void)[] = [];

  readonly #lifetime = new AbortController();
  #port: MessagePort | undefined;
  #unmatchedHellos = 0;

  constructor(address: string, name: string, api: Api, events: FrameEvents) {
    this.element.title = "Page under review";
    this.element.setAttribute("sandbox", Sandbox);
    this.element.referrerPolicy = "no-referrer";
    this.element.allow = "fullscreen *; clipboard-write *; autoplay *";
    this.element.name = name;
    this.element.src = address;
    const { signal } = this.#lifetime;

    addEventListener(
      "message",
      ({ source, data, ports: [port] }: MessageEvent<unknown>) => {
        const nonce = typeof data === "object" && data !== null && Reflect.get(data, "lavishNonce");
        if (source !== this.element.contentWindow || typeof nonce !== "string" || !port) return;
        this.#unmatchedHellos++;
        api.post<Load>("loads", { nonce } satisfies LoadRequest).then(
          (load) => signal.aborted || this.#attach(port, load, events),
          () => signal.aborted || events.failed(),
        );
      },
      { signal },
    );
    this.element.addEventListener("load", () =>
      setTimeout(() => {
        if (this.#unmatchedHellos > 0) this.#unmatchedHellos--;
        else if (!signal.aborted) events.failed();
      }, helloPatience),
    );
  }

  remove(): void {
    this.#lifetime.abort();
    this.#port?.close();
    this.element.remove();
  }

  #attach(port: MessagePort, load: Load, events: FrameEvents): void {
    this.#port?.close();
    this.#port = port;
    this.send = senderOn<ToPage>(port);
    events.connected(load);
    const dispatch = <Name extends keyof FromPage>(name: Name, payload: unknown) => {
      const clean = checked(name, payload);
      if (clean !== undefined) events.message(name, clean);
    };
    port.onmessage = ({ data }: MessageEvent<unknown>) => {
      if (Array.isArray(data) && isMessageName(data[0])) dispatch(data[0], data[1]);
    };
  }
}
