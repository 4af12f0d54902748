import {
  type Anchor,
  type Attachment,
  type FromPage,
  type Issue,
  MobileUpTo,
  type Put,
  type Target,
} from "../../../sdk/src/protocol/index.ts";
import { composerDraft, isBlank, notesOf, oversize, type ShownNote, unsentOf } from "../store/notes.ts";
import { type AppStore, type Card, type Editor, isClosed } from "../store/state.ts";
import { isFound } from "../store/targets.ts";
import { newName } from "./api.ts";
import type { Outbox } from "./outbox.ts";

type Fields = Partial<Omit<Put, "prompt_id" | "base">>;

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

  /** Stores a note. The fields that are not given stay as they are. */
  put(promptId: string, fields: Fields): void {
    const {
      state = "draft",
      prompt = "",
      anchor,
      reply_to,
      old,
      input,
      attachments,
      version = 0,
    } = this.#note(promptId) ?? {};
    const { frameWidth, viewWidth } = this.#store.state;
    // The width is that at which the note was begun. An answer does not depend on it.
    const isNarrow = (viewWidth !== undefined || frameWidth <= MobileUpTo) && !fields.input;
    const width = this.#note(promptId) ? this.#note(promptId)?.width : isNarrow ? frameWidth : undefined;
    const kept = { state, prompt, anchor, reply_to, old, input, attachments, width };
    this.#outbox.add({ put: { prompt_id: promptId, base: version, ...kept, ...fields } });
  }

  /** Removes an answer that the page has replaced. What the person wrote into it stays, as a draft. */
  supersede({ prompt_id, prompt, input }: ShownNote): void {
    if (input?.edited && prompt.trim()) this.put(prompt_id, { state: "draft", input: undefined, attachments: [] });
    else this.remove(prompt_id);
  }

  /** Removes a note at the person's wish, and offers to bring it back. */
  throwAway(promptId: string): void {
    const note = this.#note(promptId);
    this.remove(promptId);
    if (!note || isBlank(note)) return;
    const { state, prompt, anchor, reply_to, old, input, attachments, width, order } = note;
    const undo = () => this.put(newName(), { state, prompt, anchor, reply_to, old, input, attachments, width, order });
    this.#store.update({ toast: { text: state === "draft" ? "Draft discarded" : "Note removed", undo } });
  }

  /** Opens the card on what was picked. A draft that was open stays in the conversation. */
  pick({ target, outline, at, link, selected }: FromPage["pick"]): void {
    const { shown, outlines } = this.#store.state;
    if (!shown || isClosed(this.#store.state) || this.#store.state.viewing) return;
    this.closeEditors();
    if (this.#reattach({ ...target, ...shown })) return;
    const existing = unsentOf(this.#store.state).find(
      (note) => !note.sending && !note.applied && !note.reply_to && !note.input && this.#isAbout(note, target),
    );
    const editor = existing ? editorOf(existing) : { promptId: newName() };
    this.#store.update({
      card: {
        ...editor,
        anchor: existing?.anchor ?? { ...target, ...shown },
        grip: { x: at.x - outline.box.x, y: at.y - outline.box.y },
        link,
        selected,
        old: existing?.old,
      },
      outlines: new Map(outlines).set(editor.promptId, outline),
    });
  }

  /** Opens an unsent note again: a draft with a target in the card, anything else in place. */
  open(note: ShownNote, reveal = true): void {
    if (isClosed(this.#store.state) || note.sending || note.applied) return;
    this.closeEditors();
    if (note.state === "draft" && note.anchor && !note.reply_to) {
      this.#store.update({ card: { ...editorOf(note), anchor: note.anchor, grip: { x: 0, y: 0 }, old: note.old } });
    } else {
      this.#store.update({ editor: editorOf(note) });
    }
    if (reveal) this.reveal(note);
  }

  reveal(note: ShownNote): void {
    if (note.anchor) this.#store.update({ revealed: { promptId: note.prompt_id, page: note.anchor.page } });
  }

  /** Stores the text of an open note as it is typed. */
  type(editor: Editor & Pick<Put, "anchor" | "old">, prompt: string): void {
    const { promptId, original, anchor, old } = editor;
    const state = original === undefined ? "draft" : "queued";
    const { input, attachments } = this.#note(promptId) ?? {};
    if (prompt === (old ?? "") && state === "draft" && anchor && !attachments?.length) this.remove(promptId);
    else
      this.put(promptId, {
        state,
        prompt,
        input: input && { ...input, edited: true },
        ...(anchor && { anchor }),
        ...(old && { old }),
      });
  }

  /** Adds files to an open note, or with no editor to the composer's message. */
  attach(editor: (Editor & Pick<Put, "anchor">) | undefined, added: Attachment[]): void {
    const promptId = editor?.promptId ?? this.#messageId();
    const attachments = [...(this.#note(promptId)?.attachments ?? []), ...added];
    this.put(promptId, { attachments, ...(editor?.anchor && { anchor: editor.anchor }) });
  }

  detach({ prompt_id }: ShownNote, upload: string): void {
    const note = this.#note(prompt_id);
    if (!note) return;
    const attachments = note.attachments?.filter((each) => each.upload !== upload);
    const isOpen = [this.#store.state.editor, this.#store.state.card].some((open) => open?.promptId === prompt_id);
    if (isBlank({ ...note, attachments }) && !isOpen) this.remove(prompt_id);
    else this.put(prompt_id, { attachments });
    this.#store.update({ problem: undefined });
  }

  /** Turns the card into one for retyping its target. A note that was begun in it stays, as a draft. */
  suggest(card: Card): void {
    const { outlines } = this.#store.state;
    const [promptId, outline] = [newName(), outlines.get(card.promptId)];
    this.closeEditors();
    this.#store.update({
      card: { ...card, promptId, original: undefined, old: card.selected },
      outlines: outline ? new Map(outlines).set(promptId, outline) : outlines,
    });
  }

  /** Queues a suggestion and asks for it to be written to the file. If that is refused, it stays queued. */
  apply(editor: Editor): void {
    if (this.queue(editor) && this.#note(editor.promptId)) this.#outbox.add({ apply: { prompt_id: editor.promptId } });
    this.#store.update({ problem: undefined });
  }

  dismiss({ id }: Issue): void {
    this.#outbox.add({ dismiss: { issue_id: id } });
  }

  undoApplied({ prompt_id }: ShownNote): void {
    this.#outbox.add({ apply: { prompt_id, undo: true } });
  }

  /** Starts an answer in a note's thread, or goes back to the one that was started. */
  replyTo({ id, anchor }: ShownNote): void {
    const started = unsentOf(this.#store.state).find((note) => note.reply_to === id);
    if (started) {
      this.open(started, false);
      return;
    }
    this.closeEditors();
    const promptId = newName();
    this.put(promptId, { state: "draft", prompt: "", anchor, reply_to: id });
    this.#store.update({ editor: { promptId } });
  }

  typeMessage(prompt: string): void {
    const promptId = this.#messageId();
    if (prompt === "" && !this.#note(promptId)?.attachments?.length) this.remove(promptId);
    else this.put(promptId, { prompt });
  }

  /** Queues an open note, or removes it if it has no words. Returns false if it has too many. */
  queue({ promptId }: Editor): boolean {
    const note = this.#note(promptId);
    if (oversize(note)) return false;
    if (!note || isBlank(note)) this.remove(promptId);
    else this.put(promptId, { state: "queued" });
    this.#store.update({ card: undefined, editor: undefined });
    return true;
  }

  /** Throws away what was typed since the note was opened. */
  discard({ promptId, original }: Editor): void {
    if (original === undefined) this.throwAway(promptId);
    else this.put(promptId, { state: "queued", prompt: original });
    this.#store.update({ card: undefined, editor: undefined });
  }

  /** Closes the card and the editor, and keeps what is in them. */
  closeEditors(): void {
    const { card, editor } = this.#store.state;
    for (const open of [card, editor]) {
      const note = open && this.#note(open.promptId);
      if (note && isBlank(note)) this.remove(note.prompt_id);
    }
    this.#store.update({ card: undefined, editor: undefined });
  }

  remove(promptId: string): void {
    const note = this.#note(promptId);
    if (note) this.#outbox.add({ remove: { prompt_id: promptId, base: note.version } });
  }

  /** Gives the note that is waiting for one a new target. A sent note cannot change, so it is repeated there. */
  #reattach(anchor: Anchor): boolean {
    const note = this.#note(this.#store.state.reattaching ?? "");
    this.#store.update({ reattaching: undefined });
    if (!note) return false;
    const { prompt_id, state, prompt, id, old, attachments } = note;
    if (state === "sent") this.put(newName(), { state: "queued", prompt, anchor, old, attachments, reply_to: id });
    else this.put(prompt_id, { anchor });
    return true;
  }

  #messageId(): string {
    const composerId = composerDraft(this.#store.state)?.prompt_id ?? newName();
    this.#store.update({ composerId, problem: undefined });
    return composerId;
  }

  #note(promptId: string): ShownNote | undefined {
    return notesOf(this.#store.state).get(promptId);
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
