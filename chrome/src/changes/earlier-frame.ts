import type { Api } from "../api/api.ts";
import { Emitter } from "../core/events.ts";
import { Frame, type Message } from "../frame/frame.ts";
import type { ChangeKey, FromPage, View } from "../protocol.ts";

export interface EarlierFrameEvents {
  key(key: ChangeKey): void;
  /** The page tried to answer, send, end the review or open another page. */
  refused(): void;
}

const refusedMessages: Message["name"][] = ["answer", "sendQueue", "endSession", "navigate"];
const answerTimeout = 3000;

/** The frame of an earlier page. Nothing that it says reaches the notes, the storage or the server. */
export class EarlierFrame {
  /** Resolves when the page can be moved, and rejects if it does not load. */
  readonly loaded: Promise<void>;
  readonly #frame: Frame;
  readonly #messages = new Emitter<Message>();

  constructor(api: Api, events: EarlierFrameEvents) {
    const { promise, resolve, reject } = Promise.withResolvers<void>();
    this.loaded = promise;
    this.#frame = new Frame(api, {
      connected: () => {},
      message: (message) => this.#messages.emit(message),
      failed: reject,
    });
    this.#frame.element.title = "Earlier version of the page";
    // It must not start to play behind the current page.
    this.#frame.element.allow = "";
    this.#messages.listen((message) => {
      if (message.name === "changeKey") events.key(message.payload);
      if (refusedMessages.includes(message.name)) events.refused();
      if (message.name !== "ready") return;
      this.#frame.send("mode", "explore");
      // An empty list marks nothing, and has the keys of Changes reported.
      this.#frame.send("changePlaces", []);
      resolve();
    });
  }

  mount(parent: Element, address: string, name: string): void {
    this.#frame.mount(parent, address, name);
  }

  remove(): void {
    this.#frame.remove();
  }

  focus(): void {
    this.#frame.element.focus();
  }

  /** Shows what the current page shows, and resolves to where that has brought this one. */
  async moveTo(view: View): Promise<View> {
    this.#frame.send("restore", view);
    await this.#next("restored");
    return this.place();
  }

  place(): Promise<View> {
    this.#frame.send("askBookmark", null);
    return this.#next("bookmarked");
  }

  #next<Name extends keyof FromPage>(name: Name): Promise<FromPage[Name]> {
    const { promise, resolve, reject } = Promise.withResolvers<FromPage[Name]>();
    const stop = this.#messages.listen((each) => each.name === name && resolve(each.payload as FromPage[Name]));
    setTimeout(reject, answerTimeout);
    return promise.finally(stop);
  }
}
