import type { App } from "../../app.ts";
import { type Child, h } from "../../core/dom.ts";
import type { PhoneLink } from "../../protocol.ts";
import { copyField } from "../../ui/copy-field.ts";
import { showDialog, showFailure } from "../../ui/dialog.ts";

export async function showPhoneLink({ boot, sharing }: App): Promise<void> {
  const link = await sharing.phoneLink().catch((error) => showFailure("There is no link for a phone", error));
  if (!link) return;
  const body = link.url ? invitation(link) : [h("p", {}, whyNoLink(link, Boolean(boot.guest)))];
  showDialog("Open on phone", h("div", { class: "sharing" }, ...body));
}

function invitation({ url, code }: PhoneLink): Child[] {
  const how = "Scan it with the camera. Both screens stay live, with one queue. Whoever has this link acts as you.";
  return [code && qrCode(code), h("p", {}, how), copyField("Link", url)];
}

function whyNoLink({ warning }: PhoneLink, isGuest: boolean): string {
  if (warning) return `${warning}.`;
  if (isGuest) return "This link works on this machine only.";
  return "Lavish can be reached from this machine only. Start Tailscale here and on your phone, and open this again.";
}

/** Each row is a string with a 1 for each dark square. */
function qrCode(rows: string[]): HTMLElement {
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
    for (const [x, square] of [...row].entries()) {
      if (square === "1") pen?.fillRect(x, y, 1, 1);
    }
  }
  return canvas;
}
