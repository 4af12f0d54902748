// What window.lavish.queuePrompt makes of its arguments.

import { isControl } from "../../core/dom/controls.ts";
import { markedKey, questionAround, titleOf } from "../../core/dom/questions.ts";
import { isSecret } from "../../core/dom/secrets.ts";
import { matching, selectorOf } from "../../core/dom/selector.ts";
import { describeElement } from "../../core/pick/describe.ts";
import { quoteOf } from "../../core/pick/quote.ts";
import type { Answer } from "../../protocol/index.ts";
import { buttonBeingPressed, fieldBeingChanged } from "./gesture.ts";
import { uidOf } from "./outline.ts";
import { nameOfQuestion, stampsOf } from "./questions.ts";

/** Pages are not type-checked, so any option may be anything. */
export type PromptOptions = Partial<
  Record<"element" | "uid" | "selector" | "tag" | "text" | "target" | "data" | "queueKey" | "attachments", unknown>
>;

/** An answer, with the question or the lone field that it was read from. */
export type ScopedAnswer = Answer & { scope: Element | undefined };

export function promptAnswer(prompt: unknown, options: PromptOptions): ScopedAnswer {
  // A handler that passes on all of its form's data passes on the passwords too.
  const secrets = [...document.querySelectorAll("input")]
    .filter((input) => isSecret(input) && input.value)
    .map(({ value }) => value);
  const hidden = (text: string) =>
    secrets.filter(({ length }) => length > 3).reduce((rest, secret) => rest.replaceAll(secret, "[password]"), text);
  const given = (value: unknown) => (value === undefined || value === null ? undefined : hidden(String(value)));
  // Data that JSON cannot hold throws here, in the page's own call.
  const asJSON = (value: unknown) =>
    JSON.stringify(value ?? undefined, (_, each: unknown) =>
      typeof each !== "string" ? each : secrets.includes(each) ? undefined : hidden(each),
    );
  const origin = originOf(options);
  const onPage = !origin.matches("html, body") && origin.isConnected;
  const key = Object.hasOwn(options, "queueKey") ? (given(options.queueKey) ?? "") : keyOf(origin);
  const question =
    questionAround(origin) ?? (key ? matching(`[data-lavish-question="${CSS.escape(key)}"]`)[0] : undefined);
  const attachments: unknown[] = Array.isArray(options.attachments) ? options.attachments : [];
  return {
    scope: question ?? (isControl(origin) ? origin : undefined),
    prompt: given(prompt) ?? "",
    target: question
      ? { ...describeElement(question), label: titleOf(question) }
      : onPage
        ? describeElement(origin)
        : null,
    input: {
      tag: given(options.tag) ?? origin.localName,
      text: given(options.text) ?? (onPage ? quoteOf(origin) : ""),
      selector: given(options.selector) ?? selectorOf(origin),
      uid: given(options.uid) ?? String(uidOf(origin)),
      own_uid: given(options.uid) !== undefined,
      target: asJSON(options.target),
      data: asJSON(options.data),
      key,
      remark: question && question !== origin && options.text === undefined ? `in ${titleOf(question)}` : "",
      covers: question ? stampsOf(question, buttonBeingPressed()) : [],
    },
    files: attachments.filter((each) => each instanceof File).map((file) => ({ field: "attachments", file })),
    untouched: [],
    images: attachments
      .filter((each) => each instanceof Object && !(each instanceof File))
      .map((each) => ({
        id: given(Reflect.get(Object(each), "id")) ?? "",
        name: given(Reflect.get(Object(each), "name")) ?? "",
      })),
  };
}

function originOf({ element, selector }: PromptOptions): Element {
  if (element instanceof Element) return element;
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  const selected = typeof selector === "string" ? matching(selector) : [];
  // A text field tells of its change when the focus has left it, and a button that Send presses does not take it.
  const isFocusElsewhere = !focused || focused === document.body || window.event?.isTrusted === false;
  const used = fieldBeingChanged() ?? (isFocusElsewhere ? buttonBeingPressed() : null) ?? focused;
  // A script in the head runs before there is a body.
  return (selected.length === 1 ? selected[0] : used) ?? document.body ?? document.documentElement;
}

function keyOf(origin: Element): string {
  const marked = markedKey(origin);
  if (marked !== undefined || !isControl(origin)) return marked ?? "";
  const name = origin.type === "radio" ? origin.name : origin.name || origin.id;
  const scope = origin.closest("form, fieldset") ?? origin.parentElement;
  if (!name || !scope) return "";
  const within = scope instanceof HTMLFormElement ? nameOfQuestion(scope) : selectorOf(scope);
  return JSON.stringify([within, name, ...(origin.type === "checkbox" ? [origin.value] : [])]);
}
