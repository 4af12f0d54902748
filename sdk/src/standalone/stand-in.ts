// window.lavish for an export. There is no agent to send to, so answers gather where they can be copied.
import { rememberPasswords } from "../core/dom/secrets.ts";
import { numberedOutline } from "../features/forms/outline.ts";
import { type PromptOptions, promptAnswer } from "../features/forms/prompt.ts";
import { captureSubmits, formAnswer } from "../features/forms/submit.ts";
import { type Answer, copyText, fieldsIn, queuedPromptOf } from "../protocol/index.ts";

const styles = `:host { all: initial; color-scheme: light dark }
section { position: fixed; bottom: 16px; left: 16px; z-index: 2147483647; display: grid; gap: 8px; box-sizing: border-box;
  width: min(340px, 100vw - 32px); padding: 12px; border-radius: 14px; background: light-dark(#fff, #25252d); color: light-dark(#1c1c24, #ececf2);
  box-shadow: 0 0 0 1px #8884, 0 14px 36px #0004; font: 13px / 1.45 system-ui, sans-serif }
p { margin: 0 }
textarea { height: 90px; padding: 8px; border: 1px solid #8886; border-radius: 9px; background: none; color: inherit; font: inherit; resize: vertical }
div { display: flex; justify-content: end; gap: 6px }
button { min-height: 32px; padding: 0 12px; border: 0; border-radius: 7px; background: none; color: inherit; font: 550 13px system-ui, sans-serif; cursor: pointer }
button:last-child { background: #5b4bdb; color: #fff }`;

function inWords({ prompt, input, files }: Answer): string {
  const fields = fieldsIn(input).map(({ label, value }) => `- ${label}: ${value}`);
  const chose = input.button && JSON.parse(input.data ?? "{}").trigger?.name && `- Chose: ${input.button}`;
  return [prompt || input.text, ...fields, chose, ...files.map(({ file }) => `- File: ${file.name}`)]
    .filter(Boolean)
    .join("\n");
}

/** Returns a function that shows the answers so far. */
function makeBox(): (text: string) => void {
  const make = <Tag extends keyof HTMLElementTagNameMap>(tag: Tag, ...children: (Node | string)[]) => {
    const element = document.createElement(tag);
    element.append(...children);
    return element;
  };
  const [host, text, hide, copy] = [make("div"), make("textarea"), make("button", "Hide"), make("button")];
  host.setAttribute("data-lavish-ui", "");
  Object.assign(text, { readOnly: true, ariaLabel: "Your answers" });
  hide.onclick = () => host.remove();
  copy.onclick = () => {
    text.select();
    copyText(text.value).then(
      () => (copy.textContent = "Copied"),
      () => (copy.textContent = "Selected: copy it by hand"),
    );
  };
  const root = host.attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  root.adoptedStyleSheets = [sheet];
  root.append(
    make(
      "section",
      make("p", "This is a saved copy, so nothing is sent. Copy your answers and pass them on."),
      text,
      make("div", hide, copy),
    ),
  );
  return (answers) => {
    [text.value, copy.textContent] = [answers, "Copy answers"];
    if (!host.isConnected) document.documentElement.append(host);
  };
}

function standIn(): void {
  const showBox = makeBox();
  let answers: Answer[] = [];
  const show = () => void (answers.length > 0 && showBox(answers.map(inWords).join("\n\n")));
  function queue(answer: Answer): void {
    answers = [...answers.filter(({ input }) => !input.key || input.key !== answer.input.key), answer];
    show();
  }
  rememberPasswords();
  captureSubmits({ taken: (form, submitter) => queue(formAnswer(form, submitter)), claimed() {} });
  const lavish = {
    queuePrompt: (prompt: unknown, options?: PromptOptions) => queue(promptAnswer(prompt, Object(options))),
    sendQueuedPrompts: show,
    endSession: show,
    getQueuedPrompts: () => answers.map(({ prompt, input }) => queuedPromptOf(prompt, input)),
    setStatus() {},
    snapshot: numberedOutline,
  };
  Object.assign(window, { lavish });
}

// An export can itself be put under review, and then the real window.lavish is there.
if (!("lavish" in window)) standIn();
