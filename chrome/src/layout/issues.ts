import type { Needs } from "../app.ts";
import { stable } from "../core/derive.ts";
import { newName } from "../core/names.ts";
import { computed } from "../core/signals.ts";
import { type Anchor, type Issue, MaxFindings, type Rule, TagLayout, type Viewport } from "../protocol.ts";

type Parts = Needs<"review" | "outbox" | "notes">;

export const ruleTitles: Record<Rule, string> = {
  "page-horizontal-overflow": "The page scrolls sideways",
  "clipped-text": "Text is cut off",
  "clipped-control": "A control is cut off",
  "viewport-unreachable-control": "A control is out of reach",
  "viewport-unreachable-content": "Text is out of reach",
  "overlapping-text": "Text is covered",
  "clipped-svg-label": "A label does not fit",
  "overlapping-svg-labels": "Labels collide",
  "unreadable-text": "Text cannot be read",
};

export const screenNames: Record<Viewport, string> = { mobile: "Phone", compact: "Tablet", desktop: "Desktop" };

/** The layout issues, and what the person can do with them. */
export class Issues {
  readonly #parts: Parts;
  /** The server's issues, with this tab's pending writes laid over them. */
  readonly all = stable((): Issue[] => {
    const { review, outbox, notes } = this.#parts;
    if (review.issues.value.length === 0) return [];
    const queued = new Set(notes.unsent.value.flatMap((note) => note.input?.issues ?? []));
    const dismissed = new Set(outbox.pending.value.map(({ write }) => write.dismiss?.issue_id));
    return review.issues.value.map((issue) => {
      if (!isUnresolved(issue)) return issue;
      if (dismissed.has(issue.id)) return { ...issue, status: "dismissed" };
      return queued.has(issue.id) ? { ...issue, status: "queued" } : issue;
    });
  });
  readonly unresolved = computed(() => this.all.value.filter(isUnresolved));
  /** Those for which a fix can be asked. */
  readonly fixable = computed(() =>
    this.#parts.notes.isClosed.value ? [] : this.unresolved.value.filter((issue) => !isRequested(issue)),
  );
  /** Whether the agent has been sent a request for fixes that no save has answered yet. */
  readonly awaitsFixes = computed(() =>
    this.#parts.review.issues.value.some((each) => isRequested(each) && !each.note),
  );

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  dismiss({ id }: Issue): void {
    this.#parts.outbox.add({ dismiss: { issue_id: id } });
  }

  /** Queues as many notes as it takes to ask for these fixes. */
  queueFixes(issues: Issue[]): void {
    for (let start = 0; start < issues.length; start += MaxFindings) {
      const batch = issues.slice(start, start + MaxFindings);
      const text = `Layout ${batch.length === 1 ? "issue" : "issues"}: ${batch.length} selected`;
      const fields = batch.map(({ rule, target, viewport }) => ({
        label: ruleTitles[rule],
        value: `${target.label} (${screenNames[viewport].toLowerCase()})`,
      }));
      const input = { tag: TagLayout, text, fields, issues: batch.map(({ id }) => id) };
      this.#parts.notes.put(newName(), { state: "queued", input });
    }
  }
}

export function isUnresolved({ status }: Issue): boolean {
  return status !== "resolved" && status !== "dismissed" && status !== "obsolete";
}

export function anchorOf({ target, page, seen }: Issue): Anchor {
  return { ...target, page, revision: seen.revision };
}

function isRequested({ status, before }: Issue): boolean {
  return status === "queued" || (status === "unverified" && before === "queued");
}
