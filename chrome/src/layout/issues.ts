import type { Needs } from "../app.ts";
import { stable } from "../core/derive.ts";
import { newName } from "../core/names.ts";
import { computed } from "../core/signals.ts";
import { type Anchor, type Input, type Issue, MaxFindings, type Rule, TagLayout } from "../protocol.ts";
import { seenWidths, widthsInWords } from "./widths.ts";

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

  /** Puts an issue aside, and takes it out of any queued note that asks for its fix. */
  dismiss({ id }: Issue): void {
    const { outbox, notes } = this.#parts;
    outbox.add({ dismiss: { issue_id: id } });
    for (const { prompt_id, prompt, input } of notes.queue.value) {
      if (!input?.issues?.includes(id)) continue;
      const others = this.unresolved.value.filter((issue) => issue.id !== id && input.issues?.includes(issue.id));
      if (others.length > 0) notes.put(prompt_id, { input: { ...input, ...requestFor(others) } });
      else if (prompt.trim()) notes.put(prompt_id, { state: "draft", input: undefined });
      else notes.remove(prompt_id);
    }
  }

  /** Queues as many notes as it takes to ask for these fixes. */
  queueFixes(issues: Issue[]): void {
    for (let start = 0; start < issues.length; start += MaxFindings) {
      const input = requestFor(issues.slice(start, start + MaxFindings));
      this.#parts.notes.put(newName(), { state: "queued", input });
    }
  }
}

function requestFor(issues: Issue[]): Input {
  const text = `Layout ${issues.length === 1 ? "issue" : "issues"}: ${issues.length} selected`;
  const fields = issues.map((issue) => ({
    label: ruleTitles[issue.rule],
    value: `${issue.target.label} (${widthsInWords(seenWidths(issue))})`,
  }));
  return { tag: TagLayout, text, fields, issues: issues.map(({ id }) => id) };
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
