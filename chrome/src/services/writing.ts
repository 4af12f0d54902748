import {
  type Anchor,
  type FromPage,
  MaxNoteBytes,
  MaxNotesPerSend,
  type Put,
  type Target,
} from "../../../sdk/src/protocol/index.ts";
import { composerDraft, draftsLeftOut, notesOf, queueOf, type ShownNote, unsentOf } from "../store/notes.ts";
import { type AppStore, type Editor, isClosed } from "../store/state.ts";
import { byteLength, newName } from "./api.ts";
import { isFound } from "./marks.ts";
import type { Outbox } from "./outbox.ts";

/** Why a text cannot be sent, if it cannot. */
export function oversize(text: string): string | undefined {
  if (text.length * 3 <= MaxNoteBytes || byteLength(text) <= MaxNoteBytes) return undefined;
  return `This note is ${Math.ceil(byteLength(text) / 1024)} KB, over the limit of ${MaxNoteBytes / 1024} KB. Shorten or split it.`;
}

/** What a person can do with notes. Every keystroke is written to the outbox at once. */
export class Writing {
  readonly #store: AppStore;
  readonly #outbox: Outbox;

  constructor(store: AppStore, outbox: Outbox) {
    this.#store = store;
    this.#outbox = outbox;
    // A card belongs to the page that it was opened on.
    store.watch(
      (state) => [state.shown?.page],
      ({ card, shown }) => card && card.anchor.page !== shown?.page && store.update({ card: undefined }),
    );
    // Another tab may queue, send or remove the note that is open here.
    store.watch(
      (state) => [notesOf(state)],
      ({ card, editor }) => {
        if (card && !this.#isStillOpen(card)) store.update({ card: undefined });
        if (editor && (!this.#isStillOpen(editor) || !this.#note(editor.promptId))) store.update({ editor: undefined });
      },
    );
  }

  /** Removes a note at the person's wish, and offers to bring it back. */
  throwAway(promptId: string): void {
    const note = this.#note(promptId);
    this.remove(promptId);
    if (!note?.prompt.trim()) return;
    const { state, prompt, anchor, reply_to } = note;
    const undo = () => this.#put(newName(), { state, prompt, anchor, reply_to });
    this.#store.update({ toast: { text: state === "draft" ? "Draft discarded" : "Note removed", undo } });
  }

  /** Opens the card on what was picked. A draft that was open stays in the conversation. */
  pick({ target, outline, at, link, selected }: FromPage["pick"]): void {
    const { shown, outlines } = this.#store.state;
    if (!shown || isClosed(this.#store.state)) return;
    this.closeEditors();
    const existing = unsentOf(this.#store.state).find((note) => !note.sending && this.#isAbout(note, target));
    const editor = existing ? editorOf(existing) : { promptId: newName() };
    this.#store.update({
      card: {
        ...editor,
        anchor: existing?.anchor ?? { ...target, ...shown },
        grip: { x: at.x - outline.box.x, y: at.y - outline.box.y },
        link,
        selected,
      },
      outlines: new Map(outlines).set(editor.promptId, outline),
    });
  }

  /** Opens an unsent note again: a draft with a target in the card, anything else in place. */
  open(note: ShownNote, reveal = true): void {
    if (isClosed(this.#store.state) || note.sending) return;
    this.closeEditors();
    if (note.state === "draft" && note.anchor) {
      this.#store.update({ card: { ...editorOf(note), anchor: note.anchor, grip: { x: 0, y: 0 } } });
    } else {
      this.#store.update({ editor: editorOf(note) });
    }
    if (reveal) this.reveal(note);
  }

  reveal(note: ShownNote): void {
    if (note.anchor) this.#store.update({ revealed: { promptId: note.prompt_id, page: note.anchor.page } });
  }

  /** Stores the text of an open note as it is typed. */
  type(editor: Editor & { anchor?: Anchor }, prompt: string): void {
    const state = editor.original === undefined ? "draft" : "queued";
    if (prompt === "" && state === "draft" && editor.anchor) this.remove(editor.promptId);
    else this.#put(editor.promptId, { state, prompt, ...(editor.anchor && { anchor: editor.anchor }) });
  }

  typeMessage(prompt: string): void {
    const promptId = composerDraft(this.#store.state)?.prompt_id ?? newName();
    if (prompt === "") this.remove(promptId);
    else this.#put(promptId, { state: "draft", prompt });
    this.#store.update({ composerId: promptId, problem: undefined });
  }

  /** Queues an open note, or removes it if it has no words. Returns false if it has too many. */
  queue({ promptId }: Editor): boolean {
    const prompt = this.#note(promptId)?.prompt ?? "";
    if (oversize(prompt)) return false;
    if (prompt.trim() === "") this.remove(promptId);
    else this.#put(promptId, { state: "queued", prompt });
    this.#store.update({ card: undefined, editor: undefined });
    return true;
  }

  /** Throws away what was typed since the note was opened. */
  discard({ promptId, original }: Editor): void {
    if (original === undefined) this.throwAway(promptId);
    else this.#put(promptId, { state: "queued", prompt: original });
    this.#store.update({ card: undefined, editor: undefined });
  }

  /** Closes the card and the editor, and keeps what is in them. */
  closeEditors(): void {
    const { card, editor } = this.#store.state;
    for (const open of [card, editor]) {
      if (open && this.#note(open.promptId)?.prompt.trim() === "") this.remove(open.promptId);
    }
    this.#store.update({ card: undefined, editor: undefined });
  }

  remove(promptId: string): void {
    const note = this.#note(promptId);
    if (note) this.#outbox.add({ remove: { prompt_id: promptId, base: note.version } });
  }

  /** Sends the queue, with the composer's message last. Other drafts are not ready, and stay unless asked for. */
  send({ end = false, withMessage = true, withDrafts = false } = {}): void {
    if (isClosed(this.#store.state)) return;
    for (const draft of withDrafts ? draftsLeftOut(this.#store.state) : []) this.queue({ promptId: draft.prompt_id });
    const state = this.#store.state;
    const message = withMessage ? composerDraft(state) : undefined;
    const batch = [...queueOf(state), ...(message?.prompt.trim() ? [message] : [])];
    const problem =
      batch.length > MaxNotesPerSend
        ? `${batch.length} notes are over the limit of ${MaxNotesPerSend} in one send. Remove some first.`
        : batch.map((note) => oversize(note.prompt)).find(Boolean);
    this.#store.update({ problem });
    if (problem) return;
    if (!end && withMessage && draftsLeftOut(state).length > 0) {
      this.#store.update({ toast: { text: "A draft is not sent until you queue it." } });
    } else if (batch.length === 0 && !end) {
      this.#store.update({ toast: { text: "Nothing to send yet. Click the page, or write a message." } });
    }
    if (batch.length === 0 && !end) return;
    if (message && batch.includes(message)) this.#put(message.prompt_id, { state: "queued", prompt: message.prompt });
    this.#outbox.add({ send: { prompt_ids: batch.map((note) => note.prompt_id), end } });
  }

  sendAgain({ prompt, anchor, id }: ShownNote): void {
    const promptId = newName();
    this.#put(promptId, { state: "queued", prompt, anchor, reply_to: id });
    this.#outbox.add({ send: { prompt_ids: [promptId] } });
  }

  /** Ends the review and sends nothing. What is queued stays on the server. */
  end(): void {
    this.#outbox.add({ send: { prompt_ids: [], end: true } });
  }

  #note(promptId: string): ShownNote | undefined {
    return notesOf(this.#store.state).get(promptId);
  }

  #put(promptId: string, fields: Omit<Put, "prompt_id" | "base">): void {
    const { anchor, reply_to, version = 0 } = this.#note(promptId) ?? {};
    this.#outbox.add({ put: { prompt_id: promptId, base: version, anchor, reply_to, ...fields } });
  }

  #isStillOpen({ promptId, original }: Editor): boolean {
    const note = this.#note(promptId);
    return original === undefined ? !note || note.state === "draft" : note?.state === "queued" && !note.sending;
  }

  #isAbout({ prompt_id, anchor }: ShownNote, target: Target): boolean {
    const at = this.#store.state.placements.get(prompt_id);
    if (!anchor || !isFound(at) || anchor.tag !== target.tag || at?.element !== target.element) return false;
    if (target.kind === "text") return at.offset === target.offset && anchor.length === target.length;
    return target.generated ? anchor.selector === target.selector && anchor.quote === target.quote : !anchor.generated;
  }
}

function editorOf(note: ShownNote): Editor {
  return { promptId: note.prompt_id, original: note.state === "queued" ? note.prompt : undefined };
}
