import type { App } from "../../app.ts";
import { button, h } from "../../core/dom.ts";
import { effect, type Signal, scope, signal } from "../../core/signals.ts";
import { formatBytes } from "../../core/text.ts";
import type { ExportReport } from "../../protocol.ts";
import { copyField } from "../../ui/copy-field.ts";
import { type Dialog, newDialog, showFailure } from "../../ui/dialog.ts";
import { problemLine } from "../../ui/problem.ts";
import type { Access, Attempt, FailedPublish, Published, Publishing } from "../publishing.ts";
import { omissionList } from "./export.ts";

const overdue =
  "Lavish is out of reach, so the page may exist. Keep this tab open: it asks until Lavish says what came of it.";

/** Nothing leaves this machine until Publish is pressed. */
export async function showPublishing({ artifact, sharing, publishing }: App): Promise<void> {
  const page = artifact.page.value;
  const report = await sharing.report(page).catch((error) => showFailure("The page cannot be published", error));
  if (!report) return;

  const dialog = newDialog();
  const stopDrawing = scope(() => showChoices(dialog, publishing, page, report));
  if (!dialog.element.open) return stopDrawing();
  const stopWatching = publishing.watch((site) => site && showSite(dialog, publishing, site));
  dialog.element.addEventListener("close", stopDrawing);
  dialog.element.addEventListener("close", stopWatching);
}

function showChoices(dialog: Dialog, publishing: Publishing, page: string, report: ExportReport): void {
  const { stage, published, doubts, lastFailure } = publishing;
  const access = signal(publishing.lastAccess);
  const lacksPassword = signal(false);
  const disabled = () => stage.value !== "ready";
  const isHeld = () => stage.value === "publishing";
  const hasCopy = published.value.some((site) => site.page === page);
  const password = h("input", {
    type: "text",
    "aria-label": "Password",
    autocomplete: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    hidden: () => access.value !== "own",
    disabled,
  });

  async function publish(): Promise<void> {
    lacksPassword.value = access.value === "own" && password.value.trim() === "";
    if (!lacksPassword.value) await publishing.publish({ page, access: access.value }, password.value);
  }

  function problem(): string | undefined {
    if (stage.value === "overdue") return overdue;
    return lacksPassword.value ? "Type a password first." : lastFailure.value?.message;
  }

  function label(): string {
    if (stage.value !== "ready") return "Publishing…";
    if (hasCopy) return "Publish another copy";
    return lastFailure.value ? "Publish again" : "Publish";
  }

  // The newest failure is in the problem line, unless something else is.
  const earlierDoubts = () => doubts.value.filter((doubt) => doubt !== lastFailure.value || lacksPassword.value);
  const body = h(
    "div",
    { class: "sharing" },
    whatIsSent(page, report),
    ...published.value.map((site) => earlierSite(dialog, publishing, site, disabled)),
    hasCopy && h("p", {}, "This makes another copy. To replace one, give your agent its site id and update key."),
    h("div", { class: "sharing", hidden: () => earlierDoubts().length === 0 }, () => earlierDoubts().map(earlierDoubt)),
    accessChoices(access, password, disabled),
    omissionList(report),
    problemLine(problem),
  );
  const confirm = button({ class: "button primary", disabled }, publish, label);
  password.addEventListener("keydown", (event) => {
    // Some browsers flag the key that confirms an input method's candidate only by code 229.
    if (event.key === "Enter" && !event.isComposing && event.keyCode !== 229) confirm.click();
  });
  // What has been sent cannot be called back.
  const leaveLabel = () => (stage.value === "overdue" ? "Close" : "Cancel");
  const leave = button({ class: "button quiet", disabled: isHeld }, () => dialog.element.close(), leaveLabel);
  dialog.show("Publish link", body, leave, confirm);
  // The dialog must still be there for the key.
  effect(() => dialog.hold(isHeld()));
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
    // An arrow key also clicks a radio, with a count of 0, and must leave the focus in the group.
    radio.addEventListener("click", (event) => {
      if (value !== "own" || event.detail === 0) return;
      onchange();
      password.focus();
    });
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

function earlierSite(dialog: Dialog, publishing: Publishing, site: Published, disabled: () => boolean): HTMLElement {
  const show = button({ class: "link", disabled }, () => showSite(dialog, publishing, site), "Show its link and key");
  return h("p", {}, `${site.page} was already published ${audienceOf(site)}, at ${site.url}. `, show);
}

function earlierDoubt(doubt: FailedPublish): HTMLElement {
  return h("p", {}, `An earlier try to publish ${doubt.page} ${audienceOf(doubt)}: ${doubt.message}`);
}

function audienceOf({ access }: Attempt): string {
  return access === "public" ? "for anyone with the link" : "behind a password";
}

function showSite(dialog: Dialog, publishing: Publishing, site: Published): void {
  function putAway(): void {
    publishing.dismiss(site);
    dialog.element.close();
  }

  const done = button("button primary", putAway, "Done");
  dialog.hold(true);
  dialog.show(`Published, ${audienceOf(site)}`, siteDetails(site), done);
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
