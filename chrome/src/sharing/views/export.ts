import type { App } from "../../app.ts";
import { type Child, h } from "../../core/dom.ts";
import type { ExportReport } from "../../protocol.ts";
import { showDialog, showFailure } from "../../ui/dialog.ts";

const maxOmissionsShown = 200;
/** How long the browser is given to start saving the file. */
const downloadLifetime = 60_000;

/** Saves the page on screen as one file, and says what was left out of it. */
export async function exportPage({ notices, artifact, sharing }: App, withNotes: boolean): Promise<void> {
  const page = artifact.page.value;
  const fileName = page.slice(page.lastIndexOf("/") + 1);
  const name = `${fileName.replace(/\.[^.]*$/, "")}.export.html`;
  try {
    const { blob, isWhole } = await sharing.export(page, withNotes);
    save(blob, name);
    if (isWhole) {
      notices.say(`Exported ${name}`);
      return;
    }
    const report = await sharing.report(page);
    showDialog(`Exported ${name}`, omissionList(report) ?? h("p", {}, "An image of a note was left out."));
  } catch (error) {
    showFailure("The page was not exported", error);
  }
}

export function omissionList({ unresolved_local_assets: missing = [], notices = [] }: ExportReport): Child {
  const omissions = [...missing, ...notices].slice(0, maxOmissionsShown);
  if (omissions.length === 0) return undefined;
  const rows = omissions.map(({ ref, line, reason }) =>
    h("li", {}, h("strong", {}, ref), ` (line ${line}): ${reason}`),
  );
  return h("div", { class: "omissions", tabindex: "0" }, h("h3", {}, "Left out or changed"), h("ul", {}, ...rows));
}

function save(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), downloadLifetime);
}
