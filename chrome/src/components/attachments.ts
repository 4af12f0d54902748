import type { Attachment } from "../../../sdk/src/protocol/index.ts";
import type { App } from "../app.ts";
import { imageTypes, inBytes, problemWith } from "../store/attachments.ts";
import type { ShownNote } from "../store/notes.ts";
import type { Editor, State } from "../store/state.ts";
import { button, type Child, fill, h } from "./dom.ts";
import { icon, iconButton } from "./icons.ts";

const maxAtOnce = 40;

/** What chips are drawn from, so that they are drawn again only when it changes. */
export function chipInputs(state: State, { attachments = [] }: Partial<ShownNote> = {}): string {
  return JSON.stringify(
    attachments.map((each) => [each, state.uploads.get(each.upload)?.preview, captionOf(state, attachments, each)]),
  );
}

function captionOf(state: State, all: Attachment[], attachment: Attachment): [kind: string, words: string] {
  const problem = problemWith(state, all, attachment);
  const upload = state.uploads.get(attachment.upload);
  if (problem) return ["failed", problem.charAt(0).toUpperCase() + problem.slice(1)];
  if (attachment.id || upload?.state === "stored") return ["stored", inBytes(attachment.size)];
  if (!upload) return ["waiting", "Not uploaded yet"];
  return upload.state !== "reading" && state.connection !== "open"
    ? ["waiting", "Uploads when Lavish is back"]
    : ["uploading", "Uploading…"];
}

/** The files of an unsent note. */
export function chips({ store, api, writing, uploads }: App, note: ShownNote | undefined, editable = true): Child[] {
  const all = note?.attachments ?? [];
  return all.map((attachment) => {
    const { upload, name, id, width } = attachment;
    const [kind, caption] = captionOf(store.state, all, attachment);
    const local = store.state.uploads.get(upload);
    const source = local?.preview ?? (id && width ? api.imageAddress(id) : undefined);
    const picture = h("span", { class: "chip-picture" }, icon(attachment.field ? "file" : "image"));
    if (source)
      picture.append(h("img", { src: source, alt: "", onerror: ({ target }) => (target as Element).remove() }));
    return h(
      "div",
      { class: `chip ${kind}`, role: "group", "aria-label": name },
      picture,
      h(
        "span",
        { class: "chip-words" },
        h("span", { class: "chip-name" }, name),
        h("span", { role: kind === "failed" ? "alert" : undefined }, caption),
      ),
      editable && local?.state === "failed" && button("link", () => uploads.retry(upload), "Retry"),
      editable && note && iconButton("remove", `Remove ${name}`, () => writing.detach(note, upload)),
    );
  });
}

/** The files of a sent note. */
export function sentFiles({ api, store }: App, { attachments = [] }: ShownNote): Child {
  const shown = attachments.map(({ id = "", name, size, width }) => {
    if (!width)
      return h("span", { class: "file" }, icon("file"), h("span", { class: "chip-name" }, name), inBytes(size));
    const expired = () =>
      link.replaceWith(
        h("span", { class: "file" }, icon("image"), store.state.connection === "open" ? "Image expired" : name),
      );
    const image = h("img", { src: api.imageAddress(id), alt: name, loading: "lazy", onerror: expired });
    const link = h("a", { href: api.imageAddress(id), target: "_blank", rel: "noopener", class: "thumbnail" }, image);
    return link;
  });
  return shown.length > 0 && h("div", { class: "files" }, ...shown);
}

export interface ImageInput {
  list: HTMLElement;
  picker: HTMLButtonElement;
  /** Takes what is pasted or dropped anywhere in an element. */
  listen(area: HTMLElement): void;
  show(note: ShownNote | undefined): void;
}

/** Lets a text box take images by paste, drop or picker, for the note that is open in it, or else the composer's. */
export function imageInput(app: App, open: () => Editor | undefined): ImageInput {
  const list = h("div", { class: "chips" });
  const chooser = h("input", { type: "file", accept: imageTypes.join(), multiple: true, hidden: true });
  const picker = iconButton("image", "Attach image", () => chooser.click());
  function take([...files]: Iterable<File>): void {
    if (picker.disabled || picker.hidden) return;
    if (files.length > maxAtOnce)
      app.store.update({ toast: { text: `Nothing was attached: that is more than ${maxAtOnce} files.` } });
    else
      app.writing.attach(
        open(),
        files.map((file) => app.uploads.add(file)),
      );
  }
  chooser.addEventListener("change", () => {
    take(chooser.files ?? []);
    chooser.value = "";
  });
  let drawn = "";
  return {
    list,
    picker,
    listen(area) {
      area.append(chooser);
      area.addEventListener("paste", (event) => {
        const files = [...(event.clipboardData?.files ?? [])];
        if (files.length === 0 || picker.hidden) return;
        if (onlyNames(event.clipboardData?.getData("text/plain") ?? "", files)) event.preventDefault();
        take(files);
      });
      for (const type of ["dragover", "dragleave", "drop"] as const) {
        area.addEventListener(type, (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          event.preventDefault();
          area.classList.toggle("dropping", type === "dragover");
          if (type === "drop") take(event.dataTransfer.files);
        });
      }
    },
    show(note) {
      const inputs = note?.prompt_id + chipInputs(app.store.state, note);
      if (inputs !== drawn) fill(list, ...chips(app, note));
      drawn = inputs;
    },
  };
}

/** A file manager puts a copied file's name or path on the clipboard beside it. */
function onlyNames(text: string, files: File[]): boolean {
  const isName = (line: string) =>
    files.some(({ name }) => [name, encodeURIComponent(name)].includes(line.split(/[\\/]/).at(-1) ?? ""));
  return text.split("\n").every((line) => line.trim() === "" || (isName(line.trim()) && !/^https?:/.test(line)));
}
