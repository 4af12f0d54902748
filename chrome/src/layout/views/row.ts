import type { App } from "../../app.ts";
import { button, h } from "../../core/dom.ts";
import { formatTime } from "../../core/text.ts";
import { markId } from "../../marks/ids.ts";
import type { Issue, IssueStatus, Load } from "../../protocol.ts";
import { narrowScreen } from "../../shell/panel.ts";
import { isUnresolved, ruleTitles } from "../issues.ts";
import { isSameWidth, seenWidths, uncheckedWidths, widthsInWords } from "../widths.ts";

/** All that an issue's row shows. */
export interface IssueEntry {
  issue: Issue;
  remark: string;
  canDismiss: boolean;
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

export function issueEntry({ artifact, notes }: App, issue: Issue): IssueEntry {
  return {
    issue,
    remark: remarkOn(issue, artifact.shown.value),
    canDismiss: isUnresolved(issue) && !notes.isClosed.value,
  };
}

export function issueRow(app: App, entry: IssueEntry, checkboxFor: (issue: Issue) => HTMLElement): HTMLElement {
  const { issue, remark, canDismiss } = entry;
  const { rule, status, target, line, page, detail, seen_at } = issue;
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
      h("span", { class: "kind" }, `Error · ${widthsInWords(seenWidths(issue))} · seen ${formatTime(seen_at)}`),
      h(
        "span",
        { class: "issue-links" },
        isUnresolved(issue) && button("link", () => reveal(app, issue), "Reveal"),
        canDismiss && button("link", () => app.issues.dismiss(issue), "Dismiss"),
      ),
    ),
  );
}

function remarkOn(issue: Issue, shown: Load | undefined): string {
  const { status, page, attempts } = issue;
  if (status === "obsolete") return "Not fixed: this width is no longer checked.";
  if (status === "unverified") {
    return "The last check did not finish, or this was hidden or not drawn then, so it may still be there.";
  }
  const unchecked = shown?.page === page ? uncheckedWidths(issue, { revision: shown.revision, files_at: 0 }) : [];
  if (isUnresolved(issue) && unchecked.length > 0) {
    return `Not checked at ${widthsInWords(unchecked)} since the last save.`;
  }
  if (status === "recurring") return `A fix was asked for ${attempts === 1 ? "once" : `${attempts} times`}.`;
  return "";
}

function reveal({ viewport, spotlight }: App, issue: Issue): void {
  spotlight.reveal({ id: markId("issue", issue.id), page: issue.page });
  const showsHere = seenWidths(issue).some((width) => isSameWidth(width, viewport.width.value));
  if (!showsHere && !narrowScreen.matches) viewport.narrowTo(issue.width);
}
