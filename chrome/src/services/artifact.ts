import type {
  About,
  Boot,
  FromPage,
  Sender,
  Snapshot,
  Sources,
  ToPage,
  View,
} from "../../../sdk/src/protocol/index.ts";
import { RevisionParameter } from "../../../sdk/src/protocol/index.ts";
import { type AppStore, modeOf } from "../store/state.ts";
import type { Api } from "./api.ts";
import { Frame } from "./frame.ts";
import { PageStorage } from "./page-storage.ts";

export const freshView: View = { suffix: "", scrolls: [], controls: [] };

/** What a page says once, and so must not be missed while it loads out of sight. */
const announcements: (keyof FromPage)[] = ["answer", "sendQueue", "endSession", "status", "changed"];

type Listeners = { [Name in keyof FromPage]?: Set<(payload: FromPage[Name]) => void> };

/**
 * Shows the artifact. A new page or version loads behind the one on screen and takes its place
 * once it is scrolled and drawn, so the frame is never blank.
 */
export class Artifact {
  readonly element = document.createElement("div");
  readonly send: Sender<ToPage> = (name, payload) => this.#front?.send(name, payload);
  /** The page on screen, or the one that should be, and how the person has left it. */
  page = "";
  view = freshView;

  readonly #store: AppStore;
  readonly #api: Api;
  readonly #base: string;
  readonly #storage: PageStorage;
  readonly #listeners: Listeners = {};
  #front: Frame | undefined;
  #behind: Frame | undefined;
  #typing = false;

  constructor(store: AppStore, api: Api, boot: Boot) {
    this.#store = store;
    this.#api = api;
    this.#base = boot.artifact_base;
    this.#storage = new PageStorage(boot.key);
    this.element.className = "frames";

    // An open card counts as typing throughout, or the page could take the keyboard between two picks.
    const reportTyping = (inTextBox: boolean) => {
      this.#typing = inTextBox || store.state.card !== undefined;
      this.send("typing", this.#typing);
    };
    addEventListener("focusin", ({ target }) => target instanceof HTMLTextAreaElement && reportTyping(true));
    addEventListener("focusout", () => store.state.card || reportTyping(false));
    store.watch(
      (state) => [state.card === undefined],
      () => queueMicrotask(() => reportTyping(document.activeElement instanceof HTMLTextAreaElement)),
    );
    store.watch(
      (state) => [modeOf(state), state.shown],
      (state) => this.send("mode", modeOf(state)),
    );
    this.on("view", (view) => (this.view = view));
    this.on("hover", (hover) => store.update({ hover }));
    this.on("selection", (selection) => store.update({ selection }));
    this.on("outlines", (all) =>
      store.update({
        outlines: new Map(all.flatMap(({ id, outline }) => (outline ? [[id, outline]] : []))),
        unfound: new Set(all.filter(({ outline }) => !outline).map(({ id }) => id)),
      }),
    );
  }

  /** Listens to the frame on screen. Returns how to stop. */
  on<Name extends keyof FromPage>(name: Name, listener: (payload: FromPage[Name]) => void): () => void {
    const listeners: NonNullable<Listeners[Name]> =
      this.#listeners[name] ?? (new Set() as NonNullable<Listeners[Name]>);
    this.#listeners[name] = listeners;
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }

  /** Loads a page as it was left in `view`. With no view, the page on screen is reloaded as it is. */
  async open(page = this.page, view?: View): Promise<void> {
    this.page ||= page;
    if (page !== this.page) this.#store.update({ viewing: undefined, since: undefined });
    // Whatever the new frame fails to get, it will fail to get again.
    const files = new Map([...this.#store.state.files].filter(([, file]) => !file.failed));
    this.#store.update({ loading: true, files, strays: [], silent: undefined });
    await this.#storage.loaded;

    const address = this.#addressOf(page, (view ?? this.view).suffix);
    const frame = new Frame(address, this.#storage.frameName, this.#api, {
      connected: (load) => {
        // A second document in one frame is where a script or a form took it.
        if (frame.load) view = freshView;
        [frame.load, frame.isFresh] = [load, true];
        frame.send("typing", this.#typing);
      },
      message: (name, payload) => this.#receive(frame, name, payload, view),
      failed: () => this.#failed(frame, page),
    });
    this.#behind?.remove();
    this.#behind = this.#front && frame;
    this.#front ??= frame;
    frame.element.inert = frame !== this.#front;
    this.element.append(frame.element);
  }

  /** Changes the page on screen into another revision, and resolves to whether that could be done. */
  async patch(sources: Sources, revision: number): Promise<boolean> {
    const [frame, load] = [this.#front, this.#front?.load];
    this.send("patch", sources);
    const patience = 3000 + sources.after.length / 500;
    return this.#answer("patched", patience, (patched) => {
      if (!patched || !frame || !load || frame.load !== load) return false;
      // At once, since what the frame says next counts elements by the new revision.
      frame.load = { page: load.page, revision };
      this.#show(frame, patched);
      this.#store.update({ patchedOverScripts: patched.scripted });
      return true;
    }).catch(() => false);
  }

  /** An outline of the live page. It rejects if the page does not answer. */
  snapshot(): Promise<Snapshot> {
    this.send("askSnapshot", null);
    return this.#answer("snapshot", 3000, (outline) => outline);
  }

  /** Resolves once the page has queued these questions, and rejects if it does not answer. */
  include(questions: string[]): Promise<null> {
    this.send("include", questions);
    return this.#answer("included", 3000, (nothing) => nothing);
  }

  focus(): void {
    this.#front?.element.focus();
    // Firefox takes the focus away again when the card that had it is removed.
    setTimeout(() => document.activeElement === document.body && this.#front?.element.focus());
  }

  #addressOf(page: string, suffix: string): string {
    const path = page.split("/").map(encodeURIComponent).join("/");
    const url = new URL(this.#base + path + (/^[?#]/.test(suffix) ? suffix : ""), location.href);
    const { viewing } = this.#store.state;
    if (viewing) url.searchParams.set(RevisionParameter, String(viewing.revision));
    else if (url.searchParams.has(RevisionParameter)) url.searchParams.delete(RevisionParameter);
    return url.pathname + url.search + url.hash;
  }

  #answer<Name extends keyof FromPage, Result>(
    name: Name,
    patience: number,
    use: (payload: FromPage[Name]) => Result,
  ): Promise<Result> {
    let stop = () => {};
    return new Promise<Result>((resolve, reject) => {
      stop = this.on(name, (payload) => resolve(use(payload)));
      setTimeout(reject, patience);
    }).finally(() => stop());
  }

  #receive<Name extends keyof FromPage>(
    frame: Frame,
    name: Name,
    payload: FromPage[Name],
    view: View | undefined,
  ): void {
    const { strays, shown } = this.#store.state;
    const own: { [Each in keyof FromPage]?: (payload: FromPage[Each]) => void } = {
      stored: (change) => this.#storage.change(change),
      strayed: (path) =>
        strays.includes(path) || strays.length > 50 || this.#store.update({ strays: [...strays, path] }),
      ready: (about) => {
        frame.about = about;
        frame.send("restore", view ?? this.view);
        if (frame === this.#front) this.#swap(frame, view);
      },
      restored: () => frame === this.#behind && this.#swap(frame, view),
    };
    own[name]?.(payload);
    const deliver = () => {
      for (const listener of this.#listeners[name] ?? []) listener(payload);
    };
    if (frame === this.#front) {
      // A long page can be pointed at, and can speak, while the rest of it is still loading.
      if ((name === "pick" || announcements.includes(name)) && frame.load !== shown) this.#show(frame);
      deliver();
    } else if (announcements.includes(name) && frame.unheard.length < 1000) frame.unheard.push(deliver);
  }

  #swap(frame: Frame, view: View | undefined): void {
    // The keyboard goes to the page unless it is in use, so that arrow keys scroll it or turn its slides.
    const takesFocus = document.activeElement === this.#front?.element || document.activeElement === document.body;
    if (frame === this.#behind) {
      this.#front?.remove();
      [this.#front, this.#behind] = [frame, undefined];
      frame.element.inert = false;
      frame.send("typing", this.#typing);
    }
    if (takesFocus) this.focus();
    this.view = view ?? this.view;
    this.#store.update({ loading: this.#behind !== undefined, patchedOverScripts: false });
    this.#show(frame, frame.about);
    for (const deliver of frame.unheard.splice(0)) deliver();
  }

  #show(frame: Frame, about?: About): void {
    const { load, element, isFresh } = frame;
    if (!load) return;
    frame.isFresh = false;
    if (isFresh) this.#store.update({ loads: this.#store.state.loads + 1, pageCalls: 0, changed: [], pageStatus: "" });
    if (load.page !== this.page) this.#store.update({ outlines: new Map() });
    this.page = load.page;
    element.dataset.revision = String(load.revision);
    this.#store.update({
      shown: load,
      hover: null,
      selection: null,
      ...(about && {
        title: about.title,
        defaultMode: about.mode,
        legend: about.legend,
        hasDiagrams: about.hasDiagrams,
      }),
    });
  }

  #failed(frame: Frame, page: string): void {
    if (frame === this.#behind) {
      frame.remove();
      this.#behind = undefined;
    }
    this.#store.update({ loading: this.#behind !== undefined, silent: page });
  }
}
