import type { App } from "../../app.ts";
import { button, type Child, h } from "../../core/dom.ts";
import { list } from "../../core/list.ts";
import { formatBytes } from "../../core/text.ts";
import type { ShownNote } from "../../notes/note.ts";
import type { Attachment } from "../../protocol.ts";
import { icon, iconButton } from "../../ui/icons.ts";

interface Caption {
  kind: "failed" | "stored" | "waiting" | "uploading";
  words: string;
}

interface Chip {
  promptId: string;
  attachment: Attachment;
  caption: Caption;
  picture: string | undefined;
  canRetry: boolean;
}

/** The files of an unsent note. */
export function chips(app: App, note: () => ShownNote | undefined, { editable = true } = {}): HTMLElement {
  const element = h("div", { class: "chips" });
  list(element, {
    items: () => chipsOf(app, note()),
    key: ({ attachment }) => attachment.upload,
    row: (chip) => chipRow(app, chip.value, editable),
  });
  return element;
}

/** The files of a sent note. */
export function sentFiles(app: App, { attachments = [] }: ShownNote): Child {
  return attachments.length > 0 && h("div", { class: "files" }, ...attachments.map((each) => sentFile(app, each)));
}

function chipsOf(app: App, note: ShownNote | undefined): Chip[] {
  if (!note?.attachments) return [];
  return note.attachments.map((attachment, _, all) => {
    const { id, width } = attachment;
    const upload = app.uploads.get(attachment.upload);
    return {
      promptId: note.prompt_id,
      attachment,
      caption: captionOf(app, attachment, all),
      picture: upload?.preview ?? (id && width ? app.uploads.addressOf(id) : undefined),
      canRetry: upload?.state === "failed",
    };
  });
}

function captionOf({ connection, uploads }: App, attachment: Attachment, all: Attachment[]): Caption {
  const problem = uploads.problemWith(attachment, all);
  if (problem) return { kind: "failed", words: problem.charAt(0).toUpperCase() + problem.slice(1) };
  const state = uploads.get(attachment.upload)?.state;
  if (attachment.id || state === "stored") return { kind: "stored", words: formatBytes(attachment.size) };
  if (connection.isRefused.value) return { kind: "waiting", words: "Not uploaded: this link no longer works" };
  if (!state) return { kind: "waiting", words: "Not uploaded yet" };
  if (state === "reading" || connection.isOpen.value) return { kind: "uploading", words: "Uploading…" };
  return { kind: "waiting", words: "Uploads when Lavish is back" };
}

function chipRow({ uploads, writing }: App, chip: Chip, editable: boolean): HTMLElement {
  const { promptId, attachment, caption, picture, canRetry } = chip;
  const { upload, name, field } = attachment;
  const image = picture && h("img", { src: picture, alt: "", onerror: ({ target }) => (target as Element).remove() });
  const remove = () => writing.detach(promptId, upload);
  return h(
    "div",
    { class: `chip ${caption.kind}`, role: "group", "aria-label": name },
    h("span", { class: "chip-picture" }, icon(field ? "file" : "image"), image),
    h(
      "span",
      { class: "chip-words" },
      h("span", { class: "chip-name" }, name),
      h("span", { role: caption.kind === "failed" ? "alert" : undefined }, caption.words),
    ),
    editable && canRetry && button("link", () => uploads.retry(upload), "Retry"),
    editable && iconButton("remove", `Remove ${name}`, remove),
  );
}

function sentFile({ connection, uploads }: App, { id = "", name, size, width }: Attachment): HTMLElement {
  const isImage = Boolean(width);
  if (!isImage) {
    return h("span", { class: "file" }, icon("file"), h("span", { class: "chip-name" }, name), formatBytes(size));
  }
  const showMissing = () => {
    const words = connection.isOpen.value ? "Image expired" : name;
    link.replaceWith(h("span", { class: "file" }, icon("image"), words));
  };
  const address = uploads.addressOf(id);
  const image = h("img", { src: address, alt: name, loading: "lazy", onerror: showMissing });
  const link = h("a", { href: address, target: "_blank", rel: "noopener", class: "thumbnail" }, image);
  return link;
}
