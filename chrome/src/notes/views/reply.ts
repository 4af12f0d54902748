import { h } from "../../core/dom.ts";
import { formatTime } from "../../core/text.ts";
import type { Reply } from "../../protocol.ts";
import { icon } from "../../ui/icons.ts";

export function replyBubble(reply: Reply): HTMLElement {
  return h("article", { class: "reply" }, byline("Agent", reply), markdown(reply));
}

export function byline(name: string, { at }: Reply): HTMLElement {
  const avatar = h("span", { class: "avatar" }, icon("agent"));
  return h("div", { class: "byline" }, avatar, h("strong", {}, name), formatTime(at));
}

export function markdown(reply: Reply): HTMLElement {
  const body = h("div", { class: "markdown", dir: "auto" });
  // The server renders the Markdown subset and escapes everything else.
  body.innerHTML = reply.html;
  return body;
}
