import type { PhoneLink } from "../../../sdk/src/protocol/index.ts";
import type { App } from "../app.ts";
import { showDialog } from "./dialogs.ts";
import { h } from "./dom.ts";
import { copyField, showFailure } from "./sharing.ts";

function codeOf(rows: string[]): HTMLElement {
  const size = String(rows.length);
  const canvas = h("canvas", {
    class: "qr",
    width: size,
    height: size,
    role: "img",
    "aria-label": "QR code of the link",
  });
  const pen = canvas.getContext("2d");
  for (const [y, row] of rows.entries()) {
    for (const [x, square] of [...row].entries()) if (square === "1") pen?.fillRect(x, y, 1, 1);
  }
  return canvas;
}

export async function showPhoneLink({ api, boot }: App): Promise<void> {
  try {
    const { url, code, warning } = await api.post<PhoneLink>("phone-link", {});
    const how = boot.guest
      ? "This link works on this machine only."
      : "Lavish can be reached from this machine only. Start Tailscale here and on your phone, and open this again.";
    const body = url
      ? [
          code && codeOf(code),
          h(
            "p",
            {},
            "Scan it with the camera. Both screens stay live, with one queue. Whoever has this link acts as you.",
          ),
          copyField("Link", url),
        ]
      : [h("p", {}, warning ? `${warning}.` : how)];
    showDialog("Open on phone", h("div", { class: "sharing" }, ...body), [["", "Close"]]);
  } catch (error) {
    showFailure("There is no link for a phone", error);
  }
}
