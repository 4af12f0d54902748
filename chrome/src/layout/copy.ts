import type { Api } from "../api/api.ts";
import { Emitter } from "../core/events.ts";
import { Frame, type Message } from "../frame/frame.ts";
import type { Audit, FromPage, Load, Snapshot, View } from "../protocol.ts";

/** A check waits up to five seconds for the page to come to rest, and may then start over a few times. */
const answerTimeout = 20_000;

/**
 * A second load of the page, out of sight, that can be checked at any width. Nothing that it says reaches the notes or
 * the storage. Each method rejects if the page does not answer, or once the copy is removed.
 */
export class PageCopy {
  readonly #frame: Frame;
  readonly #messages = new Emitter<Message>();
  readonly #end = Promise.withResolvers<never>();
  #load: Load | undefined;
  #callCount = 0;

  constructor(api: Api) {
    this.#frame = new Frame(api, {
      connected: (load) => this.#connect(load),
      message: (message) => this.#messages.emit(message),
      failed: () => this.remove(),
    });
    this.#end.promise.catch(() => {});
    const { element } = this.#frame;
    element.title = "Copy of the page, for checking its layout";
    element.inert = true;
    // Nobody has asked to see it, so it must not play, submit a form, open a window or download a file.
    element.allow = "";
    element.setAttribute("sandbox", "allow-scripts");
  }

  /** Resolves to the page and the revision that were loaded. */
  async open(parent: Element, address: string, name: string): Promise<Load | undefined> {
    this.#frame.mount(parent, address, name);
    await this.#next("ready");
    return this.#load;
  }

  async restore(view: View): Promise<void> {
    this.#frame.send("restore", view);
    await this.#next("restored");
  }

  resize(width: number): void {
    this.#frame.element.style.width = `${width}px`;
  }

  async audit(): Promise<Audit> {
    this.#frame.send("audit", ++this.#callCount);
    const { call: _, ...audit } = await this.#next("audited");
    return audit;
  }

  snapshot(): Promise<Snapshot> {
    this.#frame.send("askSnapshot", null);
    return this.#next("snapshot");
  }

  remove(): void {
    this.#frame.remove();
    this.#end.reject();
  }

  #connect(load: Load): void {
    // A second document is where a script took the frame, and is not the page that was to be checked.
    if (this.#load) this.remove();
    this.#load = load;
    this.#frame.send("typing", true);
  }

  #next<Name extends keyof FromPage>(name: Name): Promise<FromPage[Name]> {
    const { promise, resolve, reject } = Promise.withResolvers<FromPage[Name]>();
    const stop = this.#messages.listen((each) => each.name === name && resolve(each.payload as FromPage[Name]));
    setTimeout(reject, answerTimeout);
    return Promise.race([promise, this.#end.promise]).finally(stop);
  }
}
