// What the agent said to a note, and whether the work bears that out.
import type { App } from "../../app.ts";
import { difference } from "../../changes/views/difference.ts";
import { button, type Child, h } from "../../core/dom.ts";
import { formatTime, plural } from "../../core/text.ts";
import type { Difference, Evidence, Intent, NoteStatus, Outcome, Reply } from "../../protocol.ts";
import { plainText } from "../search.ts";
import { keyOfReply } from "../sections.ts";
import { markdown } from "./reply.ts";

export interface Answer {
  kind: "answer";
  /** Absent if it is not known which reply closed the note. */
  reply: Reply | undefined;
  /** Only the answer that closed a note has these. */
  closed?: Closing;
}

interface Closing {
  noteId: number | undefined;
  status: NoteStatus;
  evidence: Evidence | undefined;
  intent: Intent | undefined;
  /** Whether the thread has gone on, so that what else changed then is of no more use. */
  isPast: boolean;
}

const verbs: Record<Outcome, string> = {
  done: "marked it done",
  answered: "answered",
  declined: "declined",
  question: "asks",
};

/** How much of a message about several notes each of them repeats. */
const excerptLength = 80;

export function answerBlock(app: App, { reply, closed }: Answer, isOpen: boolean): Child {
  const hasOwnWords = Boolean(reply?.note_id && reply.html);
  const proof = closed ? evidenceOf(app, closed, isOpen) : [];
  const needsSpeaker = isOpen || hasOwnWords || proof.length === 0;
  const isMessage = reply !== undefined && !reply.note_id;
  return h(
    "div",
    { class: "outcome", "data-status": closed?.status, "data-answers": closed?.noteId?.toString() },
    needsSpeaker && speaker("Agent", reply?.outcome ? verbs[reply.outcome] : "replied", reply?.at),
    reply && hasOwnWords && markdown(reply),
    ...proof,
    isMessage && messageLink(app, reply),
  );
}

export function speaker(name: string, verb: string, at: number | undefined): HTMLElement {
  const when = at ? ` · ${formatTime(at)}` : "";
  return h("p", { class: "speaker" }, h("strong", { dir: "auto" }, name), verb && ` ${verb}`, when);
}

function messageLink({ conversation }: App, message: Reply): HTMLElement {
  const text = plainText(message).replace(/\s+/g, " ");
  const excerpt = text.length > excerptLength ? `${text.slice(0, excerptLength).toWellFormed()}…` : text;
  const attributes = { class: "link closing", title: "Go to the agent's message" };
  return button(attributes, () => conversation.open(keyOfReply(message)), `In a message: ${excerpt}`);
}

function evidenceOf(app: App, closing: Closing, isOpen: boolean): Child[] {
  const { status, evidence, intent, isPast } = closing;
  const differences = evidence?.differences ?? [];
  if (status === "changed") return differences.map((each) => beforeAndAfter(each, isOpen || !each.words?.length));
  if (status !== "unchanged" && status !== "unchecked") return [];
  const doubt = h("p", { class: "doubt" }, doubtOf(closing));
  if (!evidence?.total || isPast || intent === "question") return [doubt];
  const [nearest] = differences;
  return [doubt, changesLink(app, evidence), isOpen && nearest && beforeAndAfter(nearest, false)];
}

function doubtOf({ status, evidence, intent }: Closing): string {
  if (intent === "question") return "Closed with no answer of its own.";
  if (evidence?.is_still_there) return "Marked done. Its target changed, but is still there.";
  if (evidence?.fate === "page_wide") return "Marked done, but its target changed only as the whole page did.";
  if (status === "unchecked") return "Marked done. Lavish could not check whether its target changed.";
  if (evidence?.nothing_changed) return "Marked done, but nothing changed at all.";
  return "Marked done, but its target did not change.";
}

function beforeAndAfter(change: Difference, isNamed: boolean): HTMLElement {
  const name = h("p", { class: "evidence-name" }, `${nameOf(change)}: ${change.kind}`);
  return h("div", { class: "difference" }, isNamed && name, ...difference(change));
}

function changesLink({ changes, panel }: App, { differences: [nearest] = [], total }: Evidence): HTMLElement {
  function show(): void {
    if (!changes.isOpen.value) changes.toggle();
    panel.uncoverPage();
    const entries = changes.entries.value;
    const entry = entries.find(({ change }) => change.file === nearest?.file && change.line === nearest.line);
    if (entry) changes.select(entry);
  }

  const more = total > 1 ? ` (+${total - 1})` : "";
  const words = nearest ? `What did change: ${nameOf(nearest)}${more}` : `See the ${plural(total, "change")}`;
  return button("link pointer", show, words);
}

function nameOf({ name, line }: Difference): string {
  return line > 0 ? `${name}, line ${line}` : name;
}
