import type { Availability } from "../api/api.ts";
import type { Needs } from "../app.ts";
import { action, computed, type ReadonlySignal, signal } from "../core/signals.ts";
import { decodePath } from "../core/text.ts";
import type { FromPage } from "../protocol.ts";
import type { Stumble } from "./artifact.ts";

type Parts = Needs<"boot" | "api" | "artifact" | "resources">;

/** What is wrong, where it is no fault of the page's: the network fails, or the page was taken to another address. */
export type Trouble = "unreachable" | "left";

/** A page is called silent only after this many tries, since a lost request looks the same from outside the frame. */
const triesBeforeSilent = 3;
const shortestDelay = 250;
const longestDelay = 4000;
/** One new load fetches every file again, so there is no need to ask about each. */
const maxMissed = 20;

/** Tells trouble on the way from a fault in the page, and loads the page again for as long as the trouble lasts. */
export class Retries {
  readonly #trouble = signal<Trouble>();
  readonly trouble: ReadonlySignal<Trouble | undefined> = this.#trouble;

  readonly #parts: Parts;
  /** Counts the frames that have been opened. Whatever waits on behalf of one gives up at the next. */
  #opening = 0;
  #isRetrying = false;
  #silences = 0;
  /** How long the page's next try waits. */
  #delay = 0;
  /** The files that the newest frame did not get, and those that the one before it did not. */
  #missed = new Set<string>();
  #missedBefore = new Set<string>();
  readonly #needsFiles = signal(false);

  constructor(parts: Parts) {
    this.#parts = parts;
    const { artifact } = parts;
    artifact.openings.listen(() => this.#startOpening());
    artifact.arrivals.listen(({ isNewDocument }) => {
      if (isNewDocument) this.#trouble.value = undefined;
    });
    artifact.stumbles.listen((stumble) => void this.#recoverPage(stumble));
    artifact.on("missed", (file) => void this.#recoverFile(file));
    // A frame that is still loading may be on its way to another page.
    const isReloadDue = computed(() => this.#needsFiles.value && !artifact.isLoading.value);
    isReloadDue.subscribe((isDue) => isDue && artifact.reload());
  }

  #startOpening(): void {
    this.#opening++;
    this.#missedBefore = this.#missed;
    this.#missed = new Set();
    this.#needsFiles.value = false;
    if (this.#isRetrying) {
      this.#isRetrying = false;
      return;
    }
    this.#silences = 0;
    this.#delay = 0;
    this.#trouble.value = undefined;
  }

  async #recoverPage({ page, why, retry, giveUp }: Stumble): Promise<void> {
    const stop = action((trouble?: Trouble) => {
      this.#trouble.value = trouble;
      giveUp();
    });
    if (why === "left") return stop("left");

    let wasUnreachable = why === "unreachable";
    // A second lost request is worth a word to the person.
    if (wasUnreachable && this.#delay > 0) stop("unreachable");
    const answer = await this.#awaitAnswer(this.#parts.artifact.addressOf(page, ""), this.#delay, () => {
      wasUnreachable = true;
      stop("unreachable");
    });
    if (!answer) return;
    if (!wasUnreachable) this.#silences++;
    if (answer === "refused" || this.#silences >= triesBeforeSilent) return stop();
    this.#delay = longer(this.#delay);
    this.#isRetrying = true;
    retry();
  }

  async #recoverFile({ path, isImage }: FromPage["missed"]): Promise<void> {
    const { boot, resources } = this.#parts;
    const address = URL.parse(path, location.href);
    if (!address?.href.startsWith(location.origin + boot.artifact_base)) return;
    if (this.#missed.has(path) || this.#missed.size >= maxMissed) return;
    this.#missed.add(path);

    let wasUnreachable = false;
    const answer = await this.#awaitAnswer(address.pathname, 0, () => {
      wasUnreachable = true;
      this.#trouble.value = "unreachable";
    });
    if (!answer) return;
    // A file also fails if it arrives damaged, or imports one that is missing. Loading it again mends neither.
    const hasArrived = resources.files.value.has(decodePath(path.slice(boot.artifact_base.length)));
    const isPagesFault = isImage ? hasArrived : resources.hasFailures.value;
    const mayBeMended = answer === "served" && !isPagesFault && !this.#missedBefore.has(path);
    if (wasUnreachable || mayBeMended) this.#needsFiles.value = true;
  }

  /** Asks about an address until the server answers. It resolves to nothing if another frame has been opened. */
  async #awaitAnswer(
    address: string,
    firstDelay: number,
    onUnreachable: () => void,
  ): Promise<Availability | undefined> {
    const opening = this.#opening;
    for (let delay = firstDelay; ; delay = longer(delay)) {
      await new Promise((resolve) => setTimeout(resolve, delay));
      if (opening !== this.#opening) return undefined;
      const answer = await this.#parts.api.probe(address);
      if (opening !== this.#opening) return undefined;
      if (answer !== "unreachable") return answer;
      onUnreachable();
    }
  }
}

function longer(delay: number): number {
  return Math.min(Math.max(delay * 2, shortestDelay), longestDelay);
}
