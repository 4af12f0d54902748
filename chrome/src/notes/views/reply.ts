import type { App } from "../../app.ts";
import { type Child, h } from "../../core/dom.ts";
import { formatTime } from "../../core/text.ts";
import type { Reply } from "../../protocol.ts";
import { icon } from "../../ui/icons.ts";

export function replyBubble({ settling }: App, reply: Reply): HTMLElement {
  const news = h("span", { class: "new" }, () => (reply.order > settling.readThrough.value ? "New" : ""));
  const attributes = { class: "reply", "data-reply": String(reply.order) };
  return h("article", attributes, byline("Agent", reply, news), markdown(reply));
}

export function byline(name: string, { at }: Reply, remark: Child): HTMLElement {
  const avatar = h("span", { class: "avatar" }, icon("agent"));
  return h("div", { class: "byline" }, avatar, h("strong", {}, name), formatTime(at), remark);
}

export function markdown(reply: Reply): HTMLElement {
  const body = h("div", { class: "markdown", dir: "auto" });
  // The server renders the Markdown subset and escapes everything else.
  body.innerHTML = reply.html;
  return body;
}
