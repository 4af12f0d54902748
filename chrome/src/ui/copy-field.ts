import { button, type Child, h, setText } from "../core/dom.ts";
import { copyText } from "../protocol.ts";

/** A value with a button that copies it. With no value, there is no field. */
export function copyField(label: string, value: string | undefined): Child {
  if (!value) return undefined;
  const field = h("input", { type: "text", readonly: true, value });
  const copy = () =>
    copyText(value).then(
      () => setText(copyButton, "Copied"),
      () => field.select(),
    );
  const copyButton = button({ class: "button", "aria-label": `Copy ${label.toLowerCase()}` }, copy, "Copy");
  return h("div", { class: "secret" }, h("label", {}, label, field), copyButton);
}
