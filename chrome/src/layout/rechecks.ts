import type { Needs } from "../app.ts";
import { isEqual, stable } from "../core/derive.ts";
import { signal } from "../core/signals.ts";
import type { Audit, Snapshot } from "../protocol.ts";
import { burstDelay, type Subject } from "./audit.ts";
import { PageCopy } from "./copy.ts";
import { isSameWidth, uncheckedWidths } from "./widths.ts";

type Parts = Needs<"api" | "artifact" | "issues" | "audit">;

/** How often a copy is asked before its new width must have reached it. */
const maxAttempts = 3;

/**
 * After a save, checks the page at the other widths where its issues were seen, since only a check there can resolve
 * them. That is done in a copy behind the page, so the person's own view does not move.
 */
export class Rechecks {
  readonly element = document.createElement("div");
  readonly #parts: Parts;
  /** A browser lays out nothing in a hidden tab. */
  readonly #isVisible = signal(!document.hidden);
  /** What the page on screen was last checked as. */
  readonly #subject = stable(() => (this.#isVisible.value ? this.#parts.audit.checked.value : undefined));
  #copy: PageCopy | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.element.className = "frames rechecks";
    document.addEventListener("visibilitychange", () => (this.#isVisible.value = !document.hidden));
    this.#subject.subscribe((subject) => {
      this.#copy?.remove();
      // The check then starts outside the subscription, which must not come to depend on what it reads.
      if (subject) queueMicrotask(() => void this.#recheck(subject));
    });
  }

  async #recheck(subject: Subject): Promise<void> {
    const { api, issues } = this.#parts;
    const due = issues.unresolved.value.filter(({ page }) => page === subject.page);
    // An issue of a page that once failed to load is in doubt even in the edition where it was seen.
    const unchecked = due.flatMap((issue) =>
      issue.status === "unverified" ? issue.widths.map(({ width }) => width) : uncheckedWidths(issue, subject.edition),
    );
    const widths = [...new Set(unchecked)].filter((width) => !isSameWidth(width, subject.width));
    if (widths.length === 0 || subject !== this.#subject.value) return;

    const copy = new PageCopy(api);
    this.#copy = copy;
    try {
      await this.#load(copy, subject);
      const isScriptToBlame = due.some(({ target }) => target.generated);
      const isFaithful = !isScriptToBlame || (await this.#hasWhatScriptsDrew(copy));
      for (const width of widths) {
        const audit = await auditAt(copy, width);
        const complete = audit.complete && isFaithful;
        api.tell("layout", { ...audit, complete, page: subject.page, edition: subject.edition });
      }
    } catch {
      // The issues stay as they are, and their rows say which widths are unchecked.
    } finally {
      copy.remove();
    }
  }

  /** Loads the copy at the width on screen, as the person's own page would be before they chose another. */
  async #load(copy: PageCopy, { page, edition }: Subject): Promise<void> {
    const { artifact } = this.#parts;
    const load = await copy.open(this.element, artifact.addressOf(page, artifact.view.suffix), artifact.frameName);
    if (load?.page !== page || load.revision !== edition.revision) throw new Error("the page was saved again");
    await copy.restore(await artifact.bookmarkedView());
  }

  /** What a script drew when the person clicked is not in a new load, and is no more fixed for being absent there. */
  async #hasWhatScriptsDrew(copy: PageCopy): Promise<boolean> {
    // A check is what waits for the page to come to rest.
    await copy.audit();
    const [shown, copied] = await Promise.all([this.#parts.artifact.snapshot(), copy.snapshot()]);
    return isEqual(shapeOf(shown), shapeOf(copied));
  }
}

async function auditAt(copy: PageCopy, width: number): Promise<Audit> {
  copy.resize(width);
  for (let attempt = 1; ; attempt++) {
    // The page's scripts get as long to answer a resize as they do on screen.
    await new Promise((later) => setTimeout(later, burstDelay));
    const audit = await copy.audit();
    if (isSameWidth(audit.width, width)) return audit;
    if (attempt === maxAttempts) throw new Error("the copy did not take the width");
  }
}

/** Words are left out, since a clock or a counter differs between any two loads. */
function shapeOf({ rows, omitted }: Snapshot): unknown {
  return [omitted, rows.map(({ tag, depth }) => [tag, depth])];
}
