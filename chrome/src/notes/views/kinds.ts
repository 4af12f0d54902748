import type { App } from "../../app.ts";
import { h } from "../../core/dom.ts";
import { action } from "../../core/signals.ts";
import { isApple } from "../../protocol.ts";
import { type IconName, icon } from "../../ui/icons.ts";
import type { Editor } from "../editor.ts";
import { intentLabels, isOn, kindModifier, type Switch, switches, switchFor } from "../kinds.ts";
import type { ShownNote } from "../note.ts";

interface Options {
  /** The open note. With none, the switches are the message's. */
  editor(): Editor | undefined;
  note(): ShownNote | undefined;
  offered(): Switch[];
}

export interface KindSwitches {
  element: HTMLElement;
  /** Takes their keys from anywhere in an element. */
  listen(area: HTMLElement): void;
}

const faces: Record<Switch, { mark: IconName; label: string; means: string }> = {
  question: { mark: "question", label: intentLabels.question, means: "Ask for an answer, and no change" },
  delete: { mark: "delete", label: intentLabels.delete, means: "Ask for this to be deleted" },
  praise: { mark: "praise", label: intentLabels.praise, means: "Say that this needs no work" },
  blocking: { mark: "blocking", label: "Blocking", means: "Say that this must be settled before you approve" },
};

/** The switches that make a note a question, a deletion or praise, or mark it as blocking. */
export function kindSwitches({ writing }: App, { editor, note, offered }: Options): KindSwitches {
  function switchButton(which: Switch, index: number): HTMLElement {
    const { mark, label, means } = faces[which];
    const attributes = {
      type: "button",
      class: `kind-switch for-${which}`,
      title: `${means} (${kindModifier}${isApple ? "" : "+"}${index + 1})`,
      "aria-keyshortcuts": `${isApple ? "Control" : "Alt"}+${index + 1}`,
      "aria-pressed": () => String(isOn(note() ?? {}, which)),
      hidden: () => !offered().includes(which),
      // The text box keeps the focus, and a phone its keyboard.
      onmousedown: (event: Event) => event.preventDefault(),
      onclick: () => writing.toggleKind(editor(), which),
    };
    return h("button", attributes, icon(mark), label);
  }

  function handleKey(event: KeyboardEvent): void {
    const which = switchFor(event);
    if (!which || !offered().includes(which)) return;
    event.preventDefault();
    if (!event.repeat) writing.toggleKind(editor(), which);
  }

  const attributes = { class: "kinds", role: "group", "aria-label": "Kind", hidden: () => offered().length === 0 };
  return {
    element: h("div", attributes, ...switches.map(switchButton)),
    listen: (area) => area.addEventListener("keydown", action(handleKey)),
  };
}

/** An answer to a form and a suggestion say by themselves what they want. Only a target can be deleted or praised. */
export function switchesFor({ anchor, old, input }: Pick<ShownNote, "anchor" | "old" | "input">): Switch[] {
  if (input || old !== undefined) return [];
  return anchor ? switches : ["question", "blocking"];
}
