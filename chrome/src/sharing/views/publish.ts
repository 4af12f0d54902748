import type { App } from "../../app.ts";
import { bind, button, h } from "../../core/dom.ts";
import { type Signal, signal } from "../../core/signals.ts";
import { formatBytes } from "../../core/text.ts";
import type { ExportReport, Site } from "../../protocol.ts";
import { copyField } from "../../ui/copy-field.ts";
import { newDialog, showFailure } from "../../ui/dialog.ts";
import { problemLine } from "../../ui/problem.ts";
import type { Access } from "../sharing.ts";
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
    hidden: () => access.value !== "own",
  });
  const dialog = newDialog();
  const close = () => dialog.element.close();
  // The key comes once, so the dialog must still be there for it.
  bind(dialog.element, { closedby: () => disabled() && "none" });

  async function publish(): Promise<void> {
    const chosen = access.value;
    if (chosen === "own" && password.value.trim() === "") {
      problem.value = "Type a password first.";
      return;
    }
    stage.value = "publishing";
    problem.value = undefined;
    const site = await sharing.publish(page, chosen, password.value);
    if (!site) {
      stage.value = "failed";
      problem.value = sharing.lastFailure.value?.message;
      return;
    }
    const title = chosen === "public" ? "Published, for anyone with the link" : "Published, behind a password";
    dialog.show(title, siteDetails(site), button("button primary", close, "Done"));
  }

  const body = h(
    "div",
    { class: "sharing" },
    whatIsSent(page, report),
    accessChoices(access, password),
    omissionList(report),
    problemLine(() => problem.value),
  );
  dialog.show(
    "Publish link",
    body,
    button({ class: "button quiet", disabled }, close, "Cancel"),
    button({ class: "button primary", disabled }, publish, () => confirmLabels[stage.value]),
  );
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

function accessChoices(access: Signal<Access>, password: HTMLElement): HTMLElement {
  function choice(value: Access, title: string, detail?: string): HTMLElement {
    const onchange = () => (access.value = value);
    const radio = h("input", { type: "radio", name: "access", value, checked: value === access.value, onchange });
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

function siteDetails({ url, password, site_id, update_key }: Site): HTMLElement {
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
      "Lavish does not keep these, and shows them only now. ",
      "Only the site id and the update key can replace or unpublish the page.",
    ),
  );
}
