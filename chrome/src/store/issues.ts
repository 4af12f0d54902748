import type { Anchor, Issue, IssueStatus } from "../../../sdk/src/protocol/index.ts";
import { unsentOf } from "./notes.ts";
import type { State } from "./state.ts";

/** The layout issues, with this tab's pending writes laid over them. */
export function issuesOf(state: State): Issue[] {
  if (state.issues.length === 0) return [];
  const queued = new Set(unsentOf(state).flatMap((note) => note.input?.issues ?? []));
  const dismissed = new Set(state.pending.map(({ write }) => write.dismiss?.issue_id));
  return state.issues.map((issue) => {
    const status: IssueStatus = dismissed.has(issue.id) ? "dismissed" : queued.has(issue.id) ? "queued" : issue.status;
    return isUnresolved(issue) ? { ...issue, status } : issue;
  });
}

export function isUnresolved({ status }: Issue): boolean {
  return status !== "resolved" && status !== "dismissed" && status !== "obsolete";
}

export function isRequested({ status, before }: Issue): boolean {
  return status === "queued" || (status === "unverified" && before === "queued");
}

/** Whether the agent has been sent a request for fixes that no save has answered yet. */
export function awaitsFixes({ issues }: State): boolean {
  return issues.some((issue) => isRequested(issue) && !issue.note);
}

export const issueMark = (issue: Issue) => `issue:${issue.id}`;

export function anchorOf({ target, page, seen }: Issue): Anchor {
  return { ...target, page, revision: seen.revision };
}
