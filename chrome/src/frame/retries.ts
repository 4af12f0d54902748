import type { Availability, ProbeMethod } from "../api/api.ts";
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
/** A file that the server does serve is given up on after this many loads, since the browser may be blocking it. */
const triesForFile = 3;
const shortestDelay = 250;
const longestDelay = 4000;
/** One new load fetches every file again, so there is no need to ask about each. */
const maxMissed = 20;

/** Tells trouble on the way from a fault in the page, and loads the page again for as long as the trouble lasts. */
export class Retries {
  readonly #trouble = signal<Trouble>();
  readonly trouble: ReadonlySignal<Trouble | undefined> = this.#trouble;
  readonly #absentFiles = signal<readonly string[]>([]);
  /** The files that the page has to do without, and whose cause the server will not give. */
  readonly absentFiles: ReadonlySignal<readonly string[]> = this.#absentFiles;

  readonly #parts: Parts;
  /** Counts the frames that have been opened. Whatever waits on behalf of one gives up at the next. */
  #opening = 0;
  #isRetrying = false;
  #silences = 0;
  /** How long the page's next try waits. */
  #delay = 0;
  /** The files that the newest frame did not get, and those of the one before it, each with its misses in a row. */
  #missed = new Map<string, number>();
  #missedBefore = new Map<string, number>();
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
    this.#missed = new Map();
    this.#absentFiles.value = [];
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
    const answer = await this.#awaitAnswer(this.#parts.artifact.addressOf(page, ""), "HEAD", this.#delay, () => {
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
    const misses = (this.#missedBefore.get(path) ?? 0) + 1;
    this.#missed.set(path, misses);
    const name = decodePath(path.slice(boot.artifact_base.length));

    let wasUnreachable = false;
    const onUnreachable = () => {
      wasUnreachable = true;
      this.#trouble.value = "unreachable";
    };
    let answer = await this.#awaitAnswer(address.pathname, "HEAD", 0, onUnreachable);
    // A file also fails if it arrives damaged, or imports one that is missing. Loading it again mends neither.
    // By the last try, an image may have been served to the download below, and never to the frame.
    const hasArrived = resources.files.value.has(name) && misses < triesForFile;
    const isPagesFault = isImage ? hasArrived : resources.hasFailures.value;
    // A connection can pass a short answer and still lose the file.
    if (answer === "served" && !isPagesFault && misses > 1) {
      answer = await this.#awaitAnswer(address.pathname, "GET", 0, onUnreachable);
    }
    if (!answer) return;

    const isUnexplained = answer === "served" && !isPagesFault;
    if (wasUnreachable || (isUnexplained && misses < triesForFile)) this.#needsFiles.value = true;
    else if (isUnexplained || boot.guest) this.#absentFiles.value = [...this.#absentFiles.value, name];
  }

  /** Asks about an address until the server answers. It resolves to nothing if another frame has been opened. */
  async #awaitAnswer(
    address: string,
    method: ProbeMethod,
    firstDelay: number,
    onUnreachable: () => void,
  ): Promise<Availability | undefined> {
    const opening = this.#opening;
    for (let delay = firstDelay; ; delay = longer(delay)) {
      await new Promise((resolve) => setTimeout(resolve, delay));
      if (opening !== this.#opening) return undefined;
      const answer = await this.#parts.api.probe(address, method);
      if (opening !== this.#opening) return undefined;
      if (answer !== "unreachable") return answer;
      onUnreachable();
    }
  }
}

function longer(delay: number): number {
  return Math.min(Math.max(delay * 2, shortestDelay), longestDelay);
}
