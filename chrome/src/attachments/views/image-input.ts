import type { App } from "../../app.ts";
import { h } from "../../core/dom.ts";
import { action } from "../../core/signals.ts";
import type { Editor } from "../../notes/editor.ts";
import { iconButton } from "../../ui/icons.ts";

const imageTypes = ["image/png", "image/jpeg", "image/webp"];
const maxAtOnce = 40;

export interface ImageInput {
  /** While this is hidden or disabled, no image is taken in any way. */
  picker: HTMLButtonElement;
  /** Takes what is pasted or dropped anywhere in an element. */
  listen(area: HTMLElement): void;
}

/** Takes images by paste, drop or picker, for the note that `editor` gives, or with none for the message. */
export function imageInput({ notices, uploads, writing }: App, editor: () => Editor | undefined): ImageInput {
  const chooser = h("input", { type: "file", accept: imageTypes.join(), multiple: true, hidden: true });
  const picker = iconButton("image", "Attach image", () => chooser.click());

  /** Whether a key is repeating, which pastes again with each repeat. */
  let isKeyHeld = false;

  const take = action((files: File[]): void => {
    if (picker.disabled || picker.hidden) return;
    if (files.length > maxAtOnce) {
      notices.say(`Nothing was attached: that is more than ${maxAtOnce} files.`);
      return;
    }
    const attachments = files.map((file) => uploads.add(file));
    writing.attach(editor(), attachments);
  });

  function paste(event: ClipboardEvent): void {
    const files = [...(event.clipboardData?.files ?? [])];
    if (files.length === 0 || picker.hidden) return;
    if (onlyNames(event.clipboardData?.getData("text/plain") ?? "", files)) event.preventDefault();
    if (!isKeyHeld) take(files);
  }

  function drag(area: HTMLElement, event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    area.classList.toggle("dropping", event.type === "dragover");
    if (event.type !== "drop") return;
    take([...event.dataTransfer.files]);
    returnToWords(area);
  }

  chooser.addEventListener("change", () => {
    take([...(chooser.files ?? [])]);
    chooser.value = "";
  });
  return {
    picker,
    listen(area) {
      area.append(chooser);
      for (const type of ["change", "cancel"]) chooser.addEventListener(type, () => returnToWords(area));
      area.addEventListener("paste", paste);
      area.addEventListener("keydown", ({ repeat }) => (isKeyHeld = repeat), true);
      for (const type of ["keyup", "focusout"]) area.addEventListener(type, () => (isKeyHeld = false), true);
      for (const type of ["dragover", "dragleave", "drop"] as const) {
        area.addEventListener(type, (event) => drag(area, event));
      }
    },
  };
}

/** Were the focus left on the picker, typing would be lost and Enter would open it again. */
function returnToWords(area: HTMLElement): void {
  area.querySelector("textarea")?.focus({ preventScroll: true });
}

/**
 * Says where an image belongs when one is dropped elsewhere, which would otherwise open it. One that is dropped on the
 * page is not attached, since the page's script could fake that and add a file to the person's note.
 */
export function catchStrayDrops({ artifact, notes, notices }: App): void {
  function explain(): void {
    const why = notes.isClosed.value ? "This review has ended." : "Drop an image on a note or on the message box.";
    notices.say(`Nothing was attached. ${why}`);
  }

  artifact.on("strayDrop", explain);
  for (const type of ["dragover", "drop"] as const) {
    addEventListener(type, (event) => {
      if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop") explain();
    });
  }
}

/** A file manager puts a copied file's name or path on the clipboard beside it. */
function onlyNames(text: string, files: File[]): boolean {
  const names = files.flatMap(({ name }) => [name, encodeURIComponent(name)]);
  const isName = (line: string) => names.includes(line.trim().split(/[\\/]/).at(-1) ?? "") && !/^https?:/.test(line);
  return text.split("\n").every((line) => line.trim() === "" || isName(line));
}
