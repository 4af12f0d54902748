import type { App } from "../../app.ts";
import { button, h } from "../../core/dom.ts";
import { formatTime } from "../../core/text.ts";
import { markId } from "../../marks/ids.ts";
import { CompactWidth, type Issue, type IssueStatus, type Load, MobileWidth } from "../../protocol.ts";
import { narrowScreen } from "../../shell/panel.ts";
import { isUnresolved, ruleTitles, screenNames } from "../issues.ts";

/** All that an issue's row shows. */
export interface IssueEntry {
  issue: Issue;
  remark: string;
  isFixable: boolean;
}

const statusNames: Record<IssueStatus, string> = {
  open: "Open",
  queued: "Queued for fix",
  recurring: "Still present",
  unverified: "Unverified",
  reopened: "Returned",
  resolved: "Resolved",
  dismissed: "Dismissed",
  obsolete: "Obsolete",
};

export function issueEntry({ artifact, issues }: App, issue: Issue): IssueEntry {
  return { issue, remark: remarkOn(issue, artifact.shown.value), isFixable: issues.fixable.value.includes(issue) };
}

export function issueRow(app: App, entry: IssueEntry, checkboxFor: (issue: Issue) => HTMLElement): HTMLElement {
  const { issue, remark, isFixable } = entry;
  const { rule, status, target, line, page, viewport, width, detail, seen_at } = issue;
  const title = h("strong", {}, ruleTitles[rule]);
  const where = [page !== app.review.entryPage.value && page, target.label, line > 0 && `line ${line}`];
  return h(
    "article",
    { class: `issue ${status}` },
    h(
      "div",
      { class: "issue-title" },
      isUnresolved(issue) ? h("label", {}, checkboxFor(issue), title) : h("span", {}, title),
      h("span", { class: "issue-status" }, statusNames[status]),
    ),
    h("span", { class: "anchor-label", title: target.selector }, where.filter(Boolean).join(" · ")),
    h("p", {}, `${detail}. ${remark}`),
    h(
      "div",
      { class: "status" },
      h("span", { class: "kind" }, `Error · ${screenNames[viewport]}, ${width} px · seen ${formatTime(seen_at)}`),
      h(
        "span",
        { class: "issue-links" },
        isUnresolved(issue) && button("link", () => reveal(app, issue), "Reveal"),
        isFixable && button("link", () => app.issues.dismiss(issue), "Dismiss"),
      ),
    ),
  );
}

function remarkOn(issue: Issue, shown: Load | undefined): string {
  const { status, page, seen, attempts } = issue;
  if (status === "obsolete") return "Not fixed: this width is no longer checked.";
  if (status === "unverified") {
    return "The last check did not finish, or this was hidden in a tab or a fold, so it may still be there.";
  }
  const isSavedSince = shown?.page === page && seen.revision < shown.revision;
  if (isUnresolved(issue) && isSavedSince) return "Not checked at this width since the last save.";
  if (status === "recurring") return `A fix was asked for ${attempts === 1 ? "once" : `${attempts} times`}.`;
  return "";
}

function reveal({ viewport, spotlight }: App, issue: Issue): void {
  spotlight.reveal({ id: markId("issue", issue.id), page: issue.page });
  if (!narrowScreen.matches) viewport.choose(widthToSee(issue));
}

/** An issue shows only at the width where it was found. Undefined stands for the full width. */
function widthToSee({ viewport, width }: Issue): number | undefined {
  if (viewport === "mobile") return MobileWidth;
  return viewport === "compact" && width === CompactWidth ? CompactWidth : undefined;
}
