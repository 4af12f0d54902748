import type { Needs } from "../app.ts";
import { batch, computed, type ReadonlySignal, signal } from "../core/signals.ts";
import type { Anchor, Load, Placement } from "../protocol.ts";

type Parts = Needs<"api" | "connection" | "artifact" | "outlines">;

/** Anchors by the ids of their marks. */
export type Anchors = ReadonlyMap<string, Anchor>;

/** The part of a placement that the person is told of: whether the target is there, and how its words changed. */
export type TargetState = Pick<Placement, "status" | "words">;

/** Where the targets of notes stand in the revision shown. */
export class Placements {
  readonly #parts: Parts;
  readonly #byMark = signal<ReadonlyMap<string, Placement>>(new Map());
  readonly byMark: ReadonlySignal<ReadonlyMap<string, Placement>> = this.#byMark;
  readonly #placedIn = signal<Load>();
  /** How many requests are under way for anchors of other revisions, which only the server can place. */
  readonly #awaited = signal(0);
  /** Whether every anchor has been looked for in the revision shown. */
  readonly isComplete = computed(
    () => this.#placedIn.value === this.#parts.artifact.shown.value && this.#awaited.value === 0,
  );
  /** The fingerprint of the anchor that each mark was last asked for with. */
  #asked = new Map<string, string>();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Keeps these anchors placed from now on. */
  follow(anchors: ReadonlySignal<Anchors>): void {
    const { connection, artifact } = this.#parts;
    const wanted = computed(() => ({ shown: artifact.shown.value, anchors: anchors.value }));
    wanted.subscribe((now) => this.#placeNew(now));
    connection.state.subscribe((state) => {
      // A server that has just started may know less of a target than the last, and the pins must show what it tells
      // the agent. At any other change, only what got no answer is asked for again.
      if (state === "open") this.#asked = new Map();
      this.#placeNew(wanted.value);
    });
  }

  /** What to tell the person of a note's target, by the server's word and the page's. */
  of(promptId: string, anchor: Anchor | undefined): TargetState | undefined {
    const placement = this.#byMark.value.get(promptId);
    if (!placement) return undefined;
    if (anchor && namesNothing(anchor) && !isFound(placement)) return undefined;
    const isGone = anchor && this.isGoneFromScript(promptId, anchor);
    return { status: isGone ? "gone" : placement.status, words: placement.words };
  }

  /**
   * Whether a target that a script made has gone, which only the SDK can see. Within one revision it does not count,
   * since the script may only have put the element away for now, as a tab does.
   */
  isGoneFromScript(promptId: string, anchor: Anchor): boolean {
    const { artifact, outlines } = this.#parts;
    if (!anchor.generated || !outlines.unfound.value.includes(promptId)) return false;
    const shown = artifact.shown.value;
    return anchor.page === shown?.page && anchor.revision !== shown.revision;
  }

  #placeNew({ shown, anchors }: { shown: Load | undefined; anchors: Anchors }): void {
    if (!shown) return;
    if (shown !== this.#placedIn.value) {
      this.#placedIn.value = shown;
      this.#byMark.value = new Map();
      this.#asked = new Map();
    }
    const isNew = ([id, anchor]: [string, Anchor]) => this.#asked.get(id) !== fingerprintOf(anchor);
    const fresh = [...anchors].filter(([, anchor]) => anchor.page === shown.page).filter(isNew);
    if (fresh.length === 0) return;
    const placements = new Map(this.#byMark.value);
    for (const [id, anchor] of fresh) {
      this.#asked.set(id, fingerprintOf(anchor));
      if (isAsPicked(anchor, shown)) placements.set(id, placementAsPicked(anchor));
    }
    this.#byMark.value = placements;
    void this.#ask(shown, fresh);
  }

  async #ask(shown: Load, asked: [string, Anchor][]): Promise<void> {
    asked.sort(([, a], [, b]) => a.revision - b.revision);
    const anchors = asked.map(([, anchor]) => anchor);
    const isAwaited = anchors.some(({ revision }) => revision !== shown.revision);
    if (isAwaited) this.#awaited.value++;
    const request = { revision: shown.revision, anchors };
    const result = await this.#parts.api.post("placements", request).catch(() => undefined);
    batch(() => {
      if (isAwaited) this.#awaited.value--;
      if (shown === this.#placedIn.value) this.#accept(shown, asked, result?.placements ?? []);
    });
  }

  #accept(shown: Load, asked: [string, Anchor][], answers: Placement[]): void {
    const placements = new Map(this.#byMark.value);
    for (const [i, [id, anchor]] of asked.entries()) {
      if (this.#asked.get(id) !== fingerprintOf(anchor)) continue;
      const placement = answers[i];
      if (!placement) this.#asked.delete(id);
      else if (isFound(placement) || !isAsPicked(anchor, shown)) placements.set(id, placement);
    }
    this.#byMark.value = placements;
  }
}

export function isFound(placement: TargetState | undefined): boolean {
  return placement !== undefined && placement.status !== "gone" && placement.status !== "ambiguous";
}

/** A note that was posted or imported may name nothing that could be looked for. */
function namesNothing({ element, quote, generated }: Anchor): boolean {
  return !element && !quote && !generated;
}

function fingerprintOf({ revision, element, offset, selector }: Anchor): string {
  return [revision, element, offset ?? 0, selector].join();
}

/** A note that a script posted has no label, and only the server can find its target. */
function isAsPicked(anchor: Anchor, shown: Load): boolean {
  return anchor.revision === shown.revision && anchor.label !== "";
}

function placementAsPicked({ element, offset = 0, length = 0 }: Anchor): Placement {
  return { status: "exact", element, offset, length, line: 0, end_line: 0 };
}
