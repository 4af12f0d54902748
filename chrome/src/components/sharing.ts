// Exporting the page, and publishing it.
import {
  copyText,
  type ExportReport,
  type ExportRequest,
  type ShareRequest,
  type Site,
} from "../../../sdk/src/protocol/index.ts";
import type { App } from "../app.ts";
import { Refusal } from "../services/api.ts";
import { inBytes } from "../store/attachments.ts";
import { openDialog, showDialog } from "./dialogs.ts";
import { asSentence, button, type Child, h, setText } from "./dom.ts";

/** Longer than the server waits for the host. */
const publishPatience = 90_000;

function omissionsOf({ unresolved_local_assets: missing = [], notices = [] }: ExportReport): Child {
  const rows = [...missing, ...notices].map(({ ref, line, reason }) =>
    h("li", {}, h("strong", {}, ref), ` (line ${line}): ${reason}`),
  );
  return (
    rows.length > 0 &&
    h(
      "div",
      { class: "omissions", tabindex: "0" },
      h("h3", {}, "Left out or changed"),
      h("ul", {}, ...rows.slice(0, 200)),
    )
  );
}

export function copyField(label: string, value: string | undefined): Child {
  const copy = button(
    "button",
    () =>
      copyText(value ?? "").then(
        () => setText(copy, "Copied"),
        () => field.select(),
      ),
    "Copy",
  );
  const field = h("input", { type: "text", readonly: true, value });
  copy.setAttribute("aria-label", `Copy ${label.toLowerCase()}`);
  return value && h("div", { class: "secret" }, h("label", {}, label, field), copy);
}

function reportOn({ api, artifact }: App): Promise<ExportReport> {
  return api.post("export-report", { page: artifact.page } satisfies ExportRequest);
}

export function showFailure(title: string, error: unknown): void {
  showDialog(title, h("p", {}, error instanceof Refusal ? asSentence(error.message) : "Lavish could not be reached."), [
    ["", "Close"],
  ]);
}

export async function exportPage(app: App, withNotes: boolean): Promise<void> {
  const { page } = app.artifact;
  const name = `${page
    .split("/")
    .at(-1)
    ?.replace(/\.[^.]*$/, "")}.export.html`;
  try {
    const response = await app.api.download(
      `export?${new URLSearchParams({ page, ...(withNotes && { notes: "1" }) })}`,
    );
    // Not as HTML: opened instead of saved, it would run in this page's origin.
    const href = URL.createObjectURL(new Blob([await response.blob()], { type: "application/octet-stream" }));
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    const isWhole = ["Warning", "Notice"].every(
      (kind) => response.headers.get(`X-Lavish-Export-${kind}-Count`) === "0",
    );
    if (isWhole) app.store.update({ toast: { text: `Exported ${name}` } });
    else
      showDialog(
        `Exported ${name}`,
        omissionsOf(await reportOn(app)) || h("p", {}, "An image of a note was left out."),
        [["", "Close"]],
      );
  } catch (error) {
    showFailure("The page was not exported", error);
  }
}

/** The last try of this tab that failed. Its page may exist, which must still be known when the dialog is opened again. */
const failed = { access: "public", said: "" };

/** Nothing leaves this machine until Publish is pressed. */
export async function showPublishing(app: App): Promise<void> {
  const { page } = app.artifact;
  const report = await reportOn(app).catch((error) => showFailure("The page cannot be published", error));
  if (!report) return;
  const [dialog, show] = openDialog();
  const choice = (value: string, title: string, detail: string) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name: "access", value, checked: value === failed.access }),
      h("span", {}, h("strong", {}, title), detail),
    );
  const password = h("input", {
    type: "text",
    "aria-label": "Password",
    autocomplete: "off",
    spellcheck: "false",
    hidden: failed.access !== "own",
  });
  const problem = h("p", { class: "problem", role: "alert" }, failed.said);
  const access = () => dialog.querySelector<HTMLInputElement>(":checked")?.value;
  const choices = h(
    "div",
    {
      class: "access",
      role: "radiogroup",
      "aria-label": "Who can read it",
      onchange: () => (password.hidden = access() !== "own"),
    },
    choice("public", "Public", "Anyone with the link can read it."),
    choice("generated", "Private", "Readers need a password, which Lavish makes up."),
    choice("own", "Private, with my own password", ""),
    password,
  );
  const cancel = button("button quiet", () => dialog.close(), "Cancel");
  const confirm = button("button primary", () => void publish(), "Publish");

  async function publish(): Promise<void> {
    if (access() === "own" && password.value.trim() === "") return setText(problem, "Type a password first.");
    const request: ShareRequest = {
      page,
      generate_password: access() === "generated",
      password: access() === "own" ? password.value : "",
    };
    // The key comes once, so the dialog must still be there for it.
    dialog.setAttribute("closedby", "none");
    [cancel.disabled, confirm.disabled, confirm.textContent, problem.textContent] = [true, true, "Publishing…", ""];
    try {
      const site = await app.api.post<Site>("share", request, { patience: publishPatience });
      failed.said = "";
      if (!dialog.isConnected) document.body.append(dialog);
      show(
        access() === "public" ? "Published, for anyone with the link" : "Published, behind a password",
        siteDetails(site),
        button("button primary", () => dialog.close(), "Done"),
      );
    } catch (error) {
      const said =
        error instanceof Refusal
          ? [error.message, ...error.help]
          : ["Lavish did not answer, so the page may exist. Publishing again could make a second copy"];
      Object.assign(failed, { access: access(), said: `${said.join(". ")}.` });
      setText(problem, failed.said);
      [cancel.disabled, confirm.disabled, confirm.textContent] = [false, false, "Publish again"];
      dialog.removeAttribute("closedby");
    }
  }

  const sent = h(
    "p",
    {},
    `This sends ${page} and its files (${inBytes(report.bytes)}) to `,
    h("strong", {}, report.host),
    ", a third party that is not part of Lavish. It can be replaced there later, but not deleted. Your notes are not sent.",
  );
  show("Publish link", h("div", { class: "sharing" }, sent, choices, omissionsOf(report), problem), cancel, confirm);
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
      "Lavish does not keep these, and shows them only now. Only the site id and the update key can replace or unpublish the page.",
    ),
  );
}
