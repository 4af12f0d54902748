import type { App } from "../../app.ts";
import { stable } from "../../core/derive.ts";
import { button, h } from "../../core/dom.ts";
import { formatTime } from "../../core/text.ts";
import { markId } from "../../marks/ids.ts";
import type { DeclaredRevision } from "../../protocol.ts";
import { repeatable } from "../../ui/presses.ts";

/** Lists the revisions that the page itself declares. */
export function legend(app: App): HTMLElement {
  const revisions = stable(() => app.artifact.about.value?.legend ?? []);
  return h("div", { class: "legend" }, () => {
    const rows = revisions.value.map((revision, index) => declaredRow(app, revision, index));
    return rows.length > 0 && [h("h3", {}, "Revisions"), ...rows];
  });
}

function declaredRow({ artifact, spotlight }: App, revision: DeclaredRevision, index: number): HTMLElement {
  const { label, timestamp, summary, elements } = revision;
  let revealCount = 0;
  const revealNext = () => {
    const element = elements[revealCount++ % elements.length] ?? 0;
    spotlight.reveal({ id: markId("element", element), page: artifact.page.value });
  };
  const at = Date.parse(timestamp);
  const time = h("span", { class: "kind" }, Number.isNaN(at) ? timestamp : formatTime(at));
  return h(
    "div",
    { class: "declared" },
    h("span", { class: `swatch swatch-${index}` }),
    h("p", {}, h("strong", {}, label), " ", time, h("br"), summary),
    elements.length > 0 && button({ class: "link", ...repeatable }, revealNext, "Reveal"),
  );
}
