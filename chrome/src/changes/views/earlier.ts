import type { App } from "../../app.ts";
import { button, h } from "../../core/dom.ts";
import { roundName } from "../entries.ts";

/** Says which version is on screen. It lies over the page, since a banner would move one version against the other. */
export function earlierLabel({ boot, artifact, comparison, earlier }: App): HTMLElement {
  function back(): void {
    void earlier.showCurrent().then(() => artifact.focus());
  }

  return h("div", { class: "earlier-label", role: "status" }, () => {
    if (!earlier.isShown.value) return undefined;
    const list = comparison.list.peek();
    const round = list?.rounds.find(({ number }) => number === list.round);
    const lead = round?.number ? "as sent in" : "when";
    const when = round && h("span", {}, ` · ${lead} ${roundName(round, Boolean(boot.guest))}`);
    return h("div", {}, h("p", {}, h("strong", {}, "Earlier version"), when), button("link", back, "Back to current"));
  });
}
