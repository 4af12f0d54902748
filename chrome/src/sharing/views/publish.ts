import type { App } from "../../app.ts";
import { button, h } from "../../core/dom.ts";
import { type Signal, signal } from "../../core/signals.ts";
import { formatBytes } from "../../core/text.ts";
import type { ExportReport } from "../../protocol.ts";
import { copyField } from "../../ui/copy-field.ts";
import { type Dialog, newDialog, showFailure } from "../../ui/dialog.ts";
import { problemLine } from "../../ui/problem.ts";
import type { Access, Published } from "../sharing.ts";
import { omissionList } from "./export.ts";

const confirmLabels = { ready: "Publish", publishing: "Publishing…", failed: "Publish again" };

/** Nothing leaves this machine until Publish is pressed. */
export async function showPublishing({ artifact, sharing }: App): Promise<void> {
  const page = artifact.page.value;
  const report = await sharing.report(page).catch((error) => showFailure("The page cannot be published", error));
  if (!report) return;

  const access = signal<Access>(sharing.lastFailure.value?.access ?? "public");
  const problem = signal(sharing.lastFailure.value?.message);
  const stage = signal<keyof typeof confirmLabels>("ready");
  const disabled = () => stage.value === "publishing";
  const password = h("input", {
    type: "text",
    "aria-label": "Password",
    autocomplete: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    hidden: () => access.value !== "own",
    disabled,
  });
  const dialog = newDialog();
  const close = () => dialog.element.close();

  async function publish(): Promise<void> {
    if (access.value === "own" && password.value.trim() === "") {
      problem.value = "Type a password first.";
      return;
    }
    stage.value = "publishing";
    problem.value = undefined;
    // The key comes once, so the dialog must still be there for it.
    dialog.hold(true);
    const site = await sharing.publish(page, access.value, password.value);
    if (site) return showSite(dialog, site);
    dialog.hold(false);
    stage.value = "failed";
    problem.value = sharing.lastFailure.value?.message;
  }

  const body = h(
    "div",
    { class: "sharing" },
    whatIsSent(page, report),
    ...sharing.published.value.map((site) => earlierSite(dialog, site, disabled)),
    accessChoices(access, password, disabled),
    omissionList(report),
    problemLine(() => problem.value),
  );
  const confirm = button({ class: "button primary", disabled }, publish, () => confirmLabels[stage.value]);
  password.addEventListener("keydown", (event) => {
    // Some browsers flag the key that confirms an input method's candidate only by code 229.
    if (event.key === "Enter" && !event.isComposing && event.keyCode !== 229) confirm.click();
  });
  dialog.show("Publish link", body, button({ class: "button quiet", disabled }, close, "Cancel"), confirm);
}

function whatIsSent(page: string, { bytes, host }: ExportReport): HTMLElement {
  return h(
    "p",
    {},
    `This sends ${page} and its files (${formatBytes(bytes)}) to `,
    h("strong", {}, host),
    ", a third party that is not part of Lavish. ",
    "It can be replaced there later, but not deleted. Your notes are not sent.",
  );
}

function accessChoices(access: Signal<Access>, password: HTMLElement, disabled: () => boolean): HTMLElement {
  function choice(value: Access, title: string, detail?: string): HTMLElement {
    const onchange = () => (access.value = value);
    const checked = value === access.value;
    const radio = h("input", { type: "radio", name: "access", value, checked, disabled, onchange });
    return h("label", {}, radio, h("span", {}, h("strong", {}, title), detail));
  }

  return h(
    "div",
    { class: "access", role: "radiogroup", "aria-label": "Who can read it" },
    choice("public", "Public", "Anyone with the link can read it."),
    choice("generated", "Private", "Readers need a password, which Lavish makes up."),
    choice("own", "Private, with my own password"),
    password,
  );
}

function earlierSite(dialog: Dialog, site: Published, disabled: () => boolean): HTMLElement {
  const show = button({ class: "link", disabled }, () => showSite(dialog, site), "Show its link and key");
  return h("p", {}, `${site.page} was already published, at ${site.url}. `, show);
}

function showSite(dialog: Dialog, site: Published): void {
  const title = site.password ? "Published, behind a password" : "Published, for anyone with the link";
  const done = button("button primary", () => dialog.element.close(), "Done");
  dialog.hold(true);
  dialog.show(title, siteDetails(site), done);
}

function siteDetails({ url, password, site_id, update_key }: Published): HTMLElement {
  return h(
    "div",
    { class: "sharing" },
    copyField("Link", url),
    copyField("Password", password),
    copyField("Site id", site_id),
    copyField("Update key", update_key),
    h(
      "p",
      {},
      "Lavish does not store these: they are gone once this tab is closed or reloaded. ",
      "Only the site id and the update key can replace or unpublish the page.",
    ),
  );
}
