import type { Boot, FromPage, Handlers, Load, Sender, ToPage, View } from "../../../sdk/src/protocol/index.ts";
import { type AppStore, modeOf } from "../store/state.ts";
import type { Api } from "./api.ts";
import { Frame } from "./frame.ts";
import { checked } from "./payloads.ts";
import { recall, remember } from "./remembered.ts";

export type Gestures = Pick<Handlers<FromPage>, "pick" | "dismiss" | "toggleMode">;

/**
 * Shows the artifact. A new version loads behind the old one and takes its place once it is
 * scrolled and drawn, so a save never shows a blank frame.
 */
export class Artifact {
  readonly element = document.createElement("div");
  readonly send: Sender<ToPage> = (name, payload) => this.#front.send(name, payload);

  readonly #store: AppStore;
  readonly #api: Api;
  readonly #boot: Boot;
  readonly #gestures: Gestures;
  #front: Frame;
  #behind: Frame | undefined;
  #page: string;
  #view: View | undefined;
  #typing = false;
  #onSnapshot: ((outline: string) => void) | undefined;

  constructor(store: AppStore, api: Api, boot: Boot, gestures: Gestures) {
    this.#store = store;
    this.#api = api;
    this.#boot = boot;
    this.#gestures = gestures;
    this.#page = boot.page;
    this.#view = checked("view", recall("sessionStorage", `view:${boot.key}`));
    this.element.className = "frames";
    this.#front = this.#newFrame();

    addEventListener("pagehide", () =>
      remember("sessionStorage", `view:${boot.key}`, this.#page === boot.page ? this.#view : null),
    );
    for (const type of ["focusin", "focusout"]) {
      addEventListener(type, (event) =>
        this.#setTyping(type === "focusin" && event.target instanceof HTMLTextAreaElement),
      );
    }
    store.watch(
      (state) => [modeOf(state), state.shown],
      (state) => this.send("mode", modeOf(state)),
    );
    store.watch(
      (state) => [state.revisions, state.shown, state.connection === "open"],
      ({ revisions, shown, connection, frameProblem }) => {
        const outdated = shown && (revisions[shown.page] ?? 0) > shown.revision;
        if (connection === "open" && (outdated || frameProblem) && !this.#behind?.load) this.reload();
      },
    );
  }

  reload(): void {
    this.#behind?.remove();
    this.#behind = this.#newFrame();
    this.#behind.element.inert = true;
  }

  focus(): void {
    this.#front.element.focus();
  }

  /** An outline of the live page. It rejects if the page does not answer. */
  snapshot(): Promise<string> {
    return new Promise((resolve, reject) => {
      this.#onSnapshot = resolve;
      this.send("askSnapshot", null);
      setTimeout(reject, 3000);
    });
  }

  #newFrame(): Frame {
    const path = this.#page.split("/").map(encodeURIComponent).join("/");
    const suffix = /^[?#]/.test(this.#view?.suffix ?? "") ? this.#view?.suffix : "";
    const frame = new Frame(this.#boot.artifact_base + path + suffix, this.#api, {
      connected: (connected, load) => this.#connected(connected, load),
      failed: (failed) => this.#failed(failed),
    });
    this.element.append(frame.element);
    return frame;
  }

  #setTyping(typing: boolean): void {
    this.#typing = typing;
    this.send("typing", typing);
  }

  #connected(frame: Frame, load: Load): Handlers<FromPage> {
    const store = this.#store;
    // A frame that is not in front is not seen, so it has nothing to say about the pointer.
    const inFront =
      <Payload>(handle: (payload: Payload) => void) =>
      (payload: Payload) => {
        if (frame === this.#front) handle(payload);
      };
    const followedLink = frame === this.#front && store.state.shown !== undefined;
    if (followedLink) this.#view = undefined;
    frame.send("typing", this.#typing);

    return {
      ready: ({ title, mode }) => {
        store.update({ title, defaultMode: mode });
        if (frame === this.#front) this.#show(frame, load);
        frame.send("restore", this.#view ?? { suffix: "", scrolls: [] });
      },
      restored: () => frame === this.#behind && this.#show(frame, load),
      view: inFront((view) => (this.#view = view)),
      hover: inFront((hover) => store.update({ hover })),
      selection: inFront((selection) => store.update({ selection })),
      outlines: inFront((all) => store.update({ outlines: new Map(all.map(({ id, outline }) => [id, outline])) })),
      snapshot: inFront((outline) => this.#onSnapshot?.(outline)),
      pick: inFront((pick) => {
        // A long page can be pointed at while the rest of it is still loading.
        if (store.state.shown !== load) this.#show(frame, load);
        this.#gestures.pick(pick);
      }),
      dismiss: inFront(this.#gestures.dismiss),
      toggleMode: inFront(this.#gestures.toggleMode),
    };
  }

  #show(frame: Frame, load: Load): void {
    if (frame === this.#behind) {
      const hadFocus = document.activeElement === this.#front.element;
      this.#front.remove();
      this.#front = frame;
      this.#behind = undefined;
      frame.element.inert = false;
      frame.send("typing", this.#typing);
      if (hadFocus) this.focus();
    }
    this.#page = load.page;
    frame.element.dataset.revision = String(load.revision);
    this.#store.update({ shown: load, frameProblem: undefined, hover: null, selection: null });
  }

  #failed(frame: Frame): void {
    if (frame === this.#behind) {
      frame.remove();
      this.#behind = undefined;
      this.#store.update({ frameProblem: "The page could not be loaded again. This is the last version that could." });
    } else {
      this.#store.update({
        frameProblem: "This page cannot take notes: it did not load, or it is not part of the review.",
      });
    }
  }
}
