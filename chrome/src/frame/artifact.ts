import type { Needs } from "../app.ts";
import { Emitter, type Events } from "../core/events.ts";
import { action, computed, signal } from "../core/signals.ts";
import type { FromPage, Inclusion, Load, Sender, Snapshot, Sources, ToPage, View } from "../protocol.ts";
import { Frame, type FrameFailure, type Message } from "./frame.ts";
import { Hold } from "./hold.ts";
import { advance, isLoading, type LoadingEvent, nothingLoaded } from "./loading.ts";
import { PageStorage } from "./page-storage.ts";

type Parts = Needs<"boot" | "api" | "database">;

/** A frame, with what is kept for it while it loads. */
interface Mounted {
  id: number;
  frame: Frame;
  /** The view to restore. With none, it is that of the frame on screen at the time. */
  view: View | undefined;
  /** What it has said of its own view while out of sight. */
  reported?: View;
  hasConnected: boolean;
  unheard: Message[];
}

/** A frame that has no SDK on the line. It counts as loading until it is tried again or given up on. */
export interface Stumble {
  page: string;
  why: FrameFailure;
  retry(): void;
  giveUp(): void;
}

export const freshView: View = { suffix: "", scrolls: [], controls: [] };

/** What a page says once, and so must not be missed while it loads out of sight. */
const announcements: (keyof FromPage)[] = ["answer", "sendQueue", "endSession", "status", "changed", "lost"];
const maxUnheard = 1000;
const answerTimeout = 3000;
/** A page that is too busy to say what is being read must not hold up the next version for long. */
const bookmarkTimeout = 1000;

/** Shows the page under review and talks to its SDK. loading.ts decides which frame is on screen; this carries it out. */
export class Artifact {
  readonly element = document.createElement("div");
  readonly send: Sender<ToPage> = (name, payload) => this.#front?.frame.send(name, payload);
  /** How the person has left the page on screen. */
  view = freshView;
  readonly hold = new Hold();

  readonly #loading = signal(nothingLoaded);
  /** The page and revision on screen. Each load and each patch gives a new object. */
  readonly shown = computed(() => this.#loading.value.screen?.load);
  /** The page on screen, or the one that should be. */
  readonly page = computed(() => this.shown.value?.page ?? this.#loading.value.front?.page ?? "");
  readonly about = computed(() => this.#loading.value.screen?.about);
  readonly documentNumber = computed(() => this.#loading.value.screen?.number ?? 0);
  readonly isPatchedOverScripts = computed(() => this.#loading.value.screen?.isPatchedOverScripts ?? false);
  readonly isLoading = computed(() => isLoading(this.#loading.value));
  readonly silentPage = computed(() => this.#loading.value.silentPage);

  readonly #openings = new Emitter<{ isNewPage: boolean }>();
  /** A frame has begun to load. */
  readonly openings: Events<{ isNewPage: boolean }> = this.#openings;
  readonly #arrivals = new Emitter<{ isNewPage: boolean; isNewDocument: boolean }>();
  /** The screen has changed. This comes before any message of what it now shows. */
  readonly arrivals: Events<{ isNewPage: boolean; isNewDocument: boolean }> = this.#arrivals;
  readonly #stumbles = new Emitter<Stumble>();
  readonly stumbles: Events<Stumble> = this.#stumbles;

  readonly #parts: Parts;
  readonly #storage: PageStorage;
  readonly #messages = new Emitter<Message>();
  readonly #frames = new Map<number, Mounted>();
  #frameCount = 0;
  #isTyping = false;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#storage = new PageStorage(parts.database, parts.boot.key);
    this.element.className = "frames";
    this.on("view", (view) => (this.view = view));
  }

  /** Listens to the frame on screen. Returns a function that stops listening. */
  on<Name extends keyof FromPage>(name: Name, listener: (payload: FromPage[Name]) => void): () => void {
    return this.#messages.listen((message) => message.name === name && listener(message.payload as FromPage[Name]));
  }

  /** Loads a page as it was left in `view`. With no view, it is loaded as the person has it now. */
  readonly open = action((page: string, view?: View): void => {
    const isNewPage = page !== this.page.value;
    const mounted = this.#newFrame(page, view);
    this.#dispatch({ type: "opened", id: mounted.id, page });
    this.#openings.emit({ isNewPage });
    const address = this.addressOf(page, (view ?? this.view).suffix);
    void this.#storage.loaded.then(() => mounted.frame.mount(this.element, address, this.frameName));
  });

  reload(): void {
    this.open(this.page.peek());
  }

  /** Changes the page on screen into another revision, and resolves to whether that could be done. */
  patch(sources: Sources, revision: number): Promise<boolean> {
    const { front } = this.#loading.peek();
    this.send("patch", sources);
    const timeout = answerTimeout + sources.after.length / 500;
    return this.#answer("patched", timeout, (patched) => {
      if (!patched || !front || this.#loading.value.front?.document?.load !== front.document?.load) return false;
      // This cannot wait a turn, since what the frame says next counts elements by the new revision.
      const { scripted, ...about } = patched;
      this.#dispatch({ type: "patched", id: front.id, revision, about, scripted });
      return true;
    }).catch(() => false);
  }

  /** An outline of the live page. It rejects if the page does not answer. */
  snapshot(): Promise<Snapshot> {
    this.send("askSnapshot", null);
    return this.#answer("snapshot", answerTimeout, (outline) => outline);
  }

  /** The view with what is being read, or without that if the page does not answer. */
  bookmarkedView(): Promise<View> {
    this.send("askBookmark", null);
    return this.#answer("bookmarked", bookmarkTimeout, (view) => view).catch(() => this.view);
  }

  /** Resolves once the page has queued these questions, and rejects if it does not answer. */
  include(questions: Inclusion[]): Promise<void> {
    this.send("include", questions);
    return this.#answer("included", answerTimeout, () => {});
  }

  /** Tells the page, and any that loads later, not to take the keyboard. */
  setTyping(isTyping: boolean): void {
    this.#isTyping = isTyping;
    this.send("typing", isTyping);
  }

  focus(): void {
    this.#front?.frame.element.focus();
    // Firefox takes the focus away again when the card that had it is removed.
    setTimeout(() => document.activeElement === document.body && this.#front?.frame.element.focus());
  }

  /** The address of a path under the served folder. `suffix` is a query or a fragment. */
  addressOf(page: string, suffix: string): string {
    const path = page.split("/").map(encodeURIComponent).join("/");
    const url = new URL(this.#parts.boot.artifact_base + path + (/^[?#]/.test(suffix) ? suffix : ""), location.href);
    return url.pathname + url.search + url.hash;
  }

  /** The name that hands a frame a copy of what the page has stored. */
  get frameName(): string {
    return this.#storage.frameName;
  }

  get #front(): Mounted | undefined {
    return this.#frames.get(this.#loading.peek().front?.id ?? 0);
  }

  #newFrame(page: string, view: View | undefined): Mounted {
    const id = ++this.#frameCount;
    const frame = new Frame(this.#parts.api, {
      connected: (load) => this.#connect(mounted, load),
      message: (message) => this.#receive(mounted, message),
      failed: (why) => this.#stumble(mounted, page, why),
    });
    const mounted: Mounted = { id, frame, view, hasConnected: false, unheard: [] };
    this.#frames.set(id, mounted);
    return mounted;
  }

  #stumble({ id, view }: Mounted, page: string, why: FrameFailure): void {
    const giveUp = () => this.#dispatch({ type: "failed", id });
    const { behind } = this.#loading.peek();
    // The frame that is loading behind this one is its next try already.
    if (behind && behind.id !== id) giveUp();
    else this.#stumbles.emit({ page, why, giveUp, retry: () => this.open(page, view) });
  }

  #answer<Name extends keyof FromPage, Result>(
    name: Name,
    timeout: number,
    use: (payload: FromPage[Name]) => Result,
  ): Promise<Result> {
    let stop = () => {};
    return new Promise<Result>((resolve, reject) => {
      stop = this.on(name, (payload) => resolve(use(payload)));
      setTimeout(reject, timeout);
    }).finally(() => stop());
  }

  #connect(mounted: Mounted, load: Load): void {
    // A second document in one frame is where a script or a form took it, and the view is not of that one.
    if (mounted.hasConnected) mounted.view = freshView;
    mounted.hasConnected = true;
    this.#dispatch({ type: "connected", id: mounted.id, load });
    mounted.frame.send("typing", this.#isTyping);
  }

  #receive(mounted: Mounted, message: Message): void {
    const { id, unheard } = mounted;
    const isAnnouncement = announcements.includes(message.name);
    if (message.name === "stored") this.#storage.change(message.payload);
    if (message.name === "pick" || isAnnouncement) this.#dispatch({ type: "used", id });
    if (message.name === "view") mounted.reported = message.payload;
    if (message.name === "ready") {
      void this.#restore(mounted);
      this.#present(mounted, { type: "ready", id, about: message.payload });
    }
    if (message.name === "restored" && mounted !== this.#front) {
      this.hold.after(() => this.#present(mounted, { type: "restored", id }));
    }

    // A path that a frame failed to get counts wherever the frame is.
    const isFailure = message.name === "strayed" || message.name === "missed";
    if (mounted === this.#front || isFailure) this.#messages.emit(message);
    else if (isAnnouncement && unheard.length < maxUnheard) unheard.push(message);
  }

  async #restore(mounted: Mounted): Promise<void> {
    const replacesPage = !mounted.view && mounted !== this.#front && this.shown.peek() !== undefined;
    const bookmark = replacesPage ? (await this.bookmarkedView()).bookmark : undefined;
    mounted.frame.send("restore", mounted.view ?? { ...this.view, bookmark });
  }

  /** Dispatches an event that may put a frame on screen, and hands over to that frame if it does. */
  #present(mounted: Mounted, event: LoadingEvent): void {
    // The keyboard goes to the page unless it is in use, so that arrow keys scroll it or turn its slides.
    const takesFocus = [this.#front?.frame.element, document.body].some((each) => each === document.activeElement);
    this.#dispatch(event);
    if (mounted !== this.#front) return;
    mounted.frame.send("typing", this.#isTyping);
    if (takesFocus) this.focus();
    const view = mounted.view ?? this.view;
    // A deck that was turned out of sight is at another address than the one that it was loaded from.
    this.view = { ...view, suffix: mounted.reported?.suffix ?? view.suffix };
    for (const message of mounted.unheard.splice(0)) this.#messages.emit(message);
  }

  /** Advances the state machine, and makes the frames match its new state. */
  readonly #dispatch = action((event: LoadingEvent): void => {
    const before = this.#loading.value.screen;
    this.#loading.value = advance(this.#loading.value, event);
    const { front, behind, screen } = this.#loading.value;
    for (const { id, frame } of this.#frames.values()) {
      if (id === front?.id || id === behind?.id) {
        frame.element.inert = id === behind?.id;
      } else {
        this.#frames.delete(id);
        frame.remove();
      }
    }
    if (!screen || screen === before) return;
    this.#front?.frame.element.setAttribute("data-revision", String(screen.load.revision));
    this.#arrivals.emit({
      isNewPage: screen.load.page !== before?.load.page,
      isNewDocument: screen.number !== before?.number,
    });
  });
}
