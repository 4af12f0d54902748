import type { Needs } from "../app.ts";
import { Emitter, type Events } from "../core/events.ts";
import { newName } from "../core/names.ts";
import { computed, type ReadonlySignal, signal } from "../core/signals.ts";
import { isFound } from "../marks/placements.ts";
import type { Anchor, Attachment, FromPage, Target } from "../protocol.ts";
import { type Card, type Editor, editorOf, isStillOpen, withWords } from "./editor.ts";
import { hasKind, type Switch, toggled } from "./kinds.ts";
import { fieldsOf, isBlank, lengthProblem, opensInCard, type ShownNote } from "./note.ts";

type Parts = Needs<"outbox" | "notices" | "artifact" | "notes" | "spotlight" | "outlines" | "placements">;

/**
 * Starts the name of a draft that was made to save words, and so stays out of the message box. The server uses it too,
 * when two tabs change one note.
 */
export const keptPrefix = "kept-";

/** Which notes are open, and what a person can do with them. Every keystroke is written to the outbox at once. */
export class Writing {
  readonly #parts: Parts;
  readonly #card = signal<Card>();
  /** The note that is open over its target. */
  readonly card: ReadonlySignal<Card | undefined> = this.#card;
  readonly #editor = signal<Editor>();
  /** The note that is open in the conversation. */
  readonly editor: ReadonlySignal<Editor | undefined> = this.#editor;
  readonly #reattaching = signal<string>();
  /** The note that the next pick gives a new target. */
  readonly reattaching: ReadonlySignal<string | undefined> = this.#reattaching;
  readonly #picks = new Emitter();
  /** A pick has opened the card, or has hit the target of the card that was open. */
  readonly picks: Events = this.#picks;
  readonly #messageId = signal<string>();
  /** The draft in the message box: this tab's own, or else one that another tab or an earlier visit left. */
  readonly message = computed(() => {
    const drafts = this.#parts.notes.unsent.value.filter(isMessageDraft);
    const own = drafts.find((note) => note.prompt_id === this.#messageId.value);
    return own ?? drafts.find((note) => note.prompt_id !== this.#editor.value?.promptId && !isKeptCopy(note));
  });

  constructor(parts: Parts) {
    this.#parts = parts;
    const { artifact, notes } = parts;
    artifact.on("pick", (pick) => this.pick(pick));
    // A stray click closes an empty card, but leaves one with words in it alone.
    artifact.on("dismiss", () => {
      const card = this.#card.value;
      const note = notes.get(card?.promptId);
      if (!note) this.closeCard();
      else if (!card?.original && isBlank(note)) this.closeEditors();
    });
    artifact.on("described", ({ id, link, selected }) => {
      const card = this.#card.value;
      if (card?.promptId === id && card.selected === undefined) this.#card.value = { ...card, link, selected };
    });
    // A card belongs to the page that it was opened on.
    artifact.arrivals.listen(({ isNewPage }) => {
      if (isNewPage && this.#card.value?.anchor.page !== artifact.page.value) this.closeCard();
    });
    notes.all.subscribe(() => this.#closeOutdated());
  }

  /**
   * Opens the card on what was picked. A draft that was open stays in the conversation. A draft on the same target is
   * taken up again, while a queued note is finished, and is only offered.
   */
  pick({ target, outline, at, link, selected }: FromPage["pick"]): void {
    const { artifact, notes, outlines } = this.#parts;
    const shown = artifact.shown.value;
    if (!shown || notes.isClosed.value) return;
    const anchor = { ...target, ...shown };
    this.closeEditors();
    if (this.#reattach(anchor)) return;
    const onTarget = notes.unsent.value.filter((note) => isPlainNote(note) && this.#isAbout(note, target));
    const draft = onTarget.find((note) => note.state === "draft");
    const earlier = onTarget.findLast((note) => note.state === "queued")?.prompt_id;
    const promptId = draft?.prompt_id ?? newName();
    const grip = { x: at.x - outline.box.x, y: at.y - outline.box.y };
    outlines.assume(promptId, outline);
    this.#card.value = { promptId, anchor: draft?.anchor ?? anchor, old: draft?.old, grip, link, selected, earlier };
    this.#picks.emit();
  }

  /** Turns the card to the queued note that it offers. A note that was begun in it stays, as a draft. */
  openEarlier(card: Card): void {
    const note = this.#parts.notes.get(card.earlier);
    if (!note?.anchor || !isPlainNote(note)) return;
    this.closeEditors();
    this.#card.value = { ...card, ...editorOf(note), anchor: note.anchor, old: note.old, earlier: undefined };
  }

  /** Opens an unsent note again. */
  open(note: ShownNote, { reveal = true } = {}): void {
    const { notes, spotlight } = this.#parts;
    if (notes.isClosed.value || note.sending || note.applied) return;
    this.closeEditors();
    if (note.anchor && opensInCard(note)) {
      this.#card.value = { ...editorOf(note), anchor: note.anchor, old: note.old, grip: { x: 0, y: 0 } };
    } else {
      this.#editor.value = editorOf(note);
    }
    if (reveal) spotlight.revealNote(note);
  }

  /** Starts an answer in a note's thread, or goes back to the one that was started. */
  replyTo({ id, anchor }: ShownNote): void {
    const { notes } = this.#parts;
    const started = notes.unsent.value.find((note) => note.reply_to === id);
    if (started) {
      this.open(started, { reveal: false });
      return;
    }
    this.closeEditors();
    const promptId = newName();
    notes.put(promptId, { anchor, reply_to: id });
    this.#editor.value = { promptId };
  }

  /** Turns the card into one for retyping its target. A note that was begun in it stays, as a draft. */
  suggest(card: Card): void {
    const { outlines } = this.#parts;
    const promptId = newName();
    const outline = outlines.byMark.value.get(card.promptId);
    this.closeEditors();
    if (outline) outlines.assume(promptId, outline);
    this.#card.value = { ...card, promptId, original: undefined, old: card.selected };
  }

  /** Stores the text of an open note as it is typed. */
  type(editor: Editor, prompt: string): void {
    const { notes } = this.#parts;
    const { promptId, original, anchor, old } = editor;
    const note = notes.get(promptId);
    const isEmpty = prompt === (old ?? "") && !holdsMoreThanWords(note);
    const isDraftInCard = anchor && !original;
    if (isEmpty && isDraftInCard) notes.remove(promptId);
    else
      notes.put(promptId, {
        ...withWords(editor, note?.input, prompt),
        ...(anchor && { anchor }),
        ...(old && { old }),
      });
  }

  typeMessage(prompt: string): void {
    const { notes } = this.#parts;
    const promptId = this.#claimMessage();
    if (prompt === "" && !holdsMoreThanWords(notes.get(promptId))) notes.remove(promptId);
    else notes.put(promptId, { prompt });
  }

  /** Changes the kind of an open note, or with no editor of the message. */
  toggleKind(editor: Editor | undefined, which: Switch): void {
    const { notes } = this.#parts;
    const promptId = editor?.promptId ?? this.#claimMessage();
    const note = notes.get(promptId);
    const kind = toggled(note ?? {}, which);
    const isLeftEmpty = note?.state === "draft" && !note.reply_to && !hasKind(kind) && isBlank({ ...note, ...kind });
    if (isLeftEmpty) notes.remove(promptId);
    else notes.put(promptId, { ...kind, ...(editor?.anchor && { anchor: editor.anchor }) });
  }

  /** Adds files to an open note, or with no editor to the message. */
  attach(editor: Editor | undefined, added: Attachment[]): void {
    const { notes } = this.#parts;
    const promptId = editor?.promptId ?? this.#claimMessage();
    const attachments = [...(notes.get(promptId)?.attachments ?? []), ...added];
    notes.put(promptId, { attachments, ...(editor?.anchor && { anchor: editor.anchor }) });
  }

  /** Takes a file off a note, and offers to bring it back. */
  detach(promptId: string, upload: string): void {
    const { notes, notices } = this.#parts;
    const note = notes.get(promptId);
    if (!note) return;
    const attachments = note.attachments?.filter((each) => each.upload !== upload);
    notices.clearProblem();
    if (isBlank({ ...note, attachments }) && !this.isOpen(promptId)) {
      this.throwAway(promptId);
      return;
    }
    notes.put(promptId, { attachments });
    const removed = note.attachments?.find((each) => each.upload === upload);
    if (removed) notices.say(`${removed.name} removed`, () => this.#putBack(promptId, removed));
  }

  /** Queues an open note, or removes it if it has no words. Returns false if it has too many. */
  queue({ promptId }: Editor): boolean {
    const { notes } = this.#parts;
    const note = notes.get(promptId);
    if (lengthProblem(note)) return false;
    if (!note || isBlank(note)) notes.remove(promptId);
    else notes.put(promptId, { state: "queued" });
    this.#close();
    return true;
  }

  /** Queues a suggestion and asks for it to be written to the file. If that is refused, it stays queued. */
  apply(editor: Editor): void {
    const { outbox, notes, notices } = this.#parts;
    const isQueued = this.queue(editor) && notes.get(editor.promptId);
    if (isQueued) outbox.add({ apply: { prompt_id: editor.promptId } });
    notices.clearProblem();
  }

  undoApplied(promptId: string): void {
    this.#parts.outbox.add({ apply: { prompt_id: promptId, undo: true } });
  }

  /** Throws away what was changed since the note was opened. */
  discard(editor: Editor): void {
    const { notes } = this.#parts;
    const { promptId, original } = editor;
    if (original) {
      const { prompt, attachments, intent, blocking } = original;
      notes.put(promptId, { ...withWords(editor, notes.get(promptId)?.input, prompt), attachments, intent, blocking });
    } else {
      this.throwAway(promptId);
    }
    this.#close();
  }

  /** Removes a note at the person's wish, and offers to bring it back. */
  throwAway(promptId: string): void {
    const { notes, notices } = this.#parts;
    const note = notes.get(promptId);
    notes.remove(promptId);
    if (!note || isBlank(note)) return;
    const undo = () => notes.put(newName(), { ...fieldsOf(note), order: note.order });
    notices.say(note.state === "draft" ? "Draft discarded" : "Note removed", undo);
  }

  /** Closes the card and the editor, and keeps what is in them unless it is blank. */
  closeEditors(): void {
    const { notes } = this.#parts;
    for (const open of [this.#card.value, this.#editor.value]) {
      const note = notes.get(open?.promptId);
      if (note && isBlank(note)) notes.remove(note.prompt_id);
    }
    this.#close();
  }

  closeCard(): void {
    this.#card.value = undefined;
  }

  /** Has the next pick give this note a new target. Undefined cancels that. */
  reattachOnPick(promptId: string | undefined): void {
    this.#reattaching.value = promptId;
  }

  isOpen(promptId: string): boolean {
    return this.#card.value?.promptId === promptId || this.#editor.value?.promptId === promptId;
  }

  /** Whether a text box shows words that the person has typed in this tab. */
  hasOpenWords(): boolean {
    const open = [this.#card.value?.promptId, this.#editor.value?.promptId, this.#messageId.value];
    return open.some((promptId) => this.#parts.notes.get(promptId)?.prompt);
  }

  #close(): void {
    this.#card.value = undefined;
    this.#editor.value = undefined;
  }

  #putBack(promptId: string, attachment: Attachment): void {
    const { notes, notices } = this.#parts;
    const note = notes.get(promptId);
    if (!note || note.state === "sent" || note.sending) {
      notices.say(`${attachment.name} was not put back: its note has been sent or removed.`);
      return;
    }
    const others = note.attachments?.filter(({ upload }) => upload !== attachment.upload) ?? [];
    notes.put(promptId, { attachments: [...others, attachment] });
  }

  #closeOutdated(): void {
    const { notes } = this.#parts;
    const card = this.#card.value;
    if (card && !isStillOpen(card, notes.get(card.promptId))) this.closeCard();
    const editor = this.#editor.value;
    const edited = notes.get(editor?.promptId);
    if (editor && !(edited && isStillOpen(editor, edited))) this.#editor.value = undefined;
  }

  /** Gives the note that is waiting for one a new target. A sent note cannot change, so it is repeated there. */
  #reattach(anchor: Anchor): boolean {
    const { notes } = this.#parts;
    const note = notes.get(this.#reattaching.value);
    this.#reattaching.value = undefined;
    if (!note) return false;
    const { prompt_id, state, prompt, id, old, attachments, intent, blocking } = note;
    const repeated = { prompt, anchor, old, attachments, intent, blocking, reply_to: id };
    if (state === "sent") notes.put(newName(), { state: "queued", ...repeated });
    else notes.put(prompt_id, { anchor });
    return true;
  }

  /** Makes the draft in the message box this tab's own, and returns its prompt id. */
  #claimMessage(): string {
    const promptId = this.message.value?.prompt_id ?? newName();
    this.#messageId.value = promptId;
    this.#parts.notices.clearProblem();
    return promptId;
  }

  #isAbout({ prompt_id, anchor, old }: ShownNote, target: Target): boolean {
    const at = this.#parts.placements.byMark.value.get(prompt_id);
    if (!anchor || !at || !isFound(at)) return false;
    // A suggestion is about the words that it retypes, so picking the ones that replaced them starts afresh.
    if (old !== undefined && at.words) return false;
    if (anchor.tag !== target.tag || at.element !== target.element) return false;
    if (target.kind === "text") return at.offset === target.offset && anchor.length === target.length;
    return target.generated ? anchor.selector === target.selector && anchor.quote === target.quote : !anchor.generated;
  }
}

function holdsMoreThanWords(note: ShownNote | undefined): boolean {
  return hasKind(note) || Boolean(note?.attachments?.length);
}

function isMessageDraft({ state, anchor, reply_to }: ShownNote): boolean {
  return state === "draft" && !anchor && !reply_to;
}

function isKeptCopy({ prompt_id }: ShownNote): boolean {
  return prompt_id.startsWith(keptPrefix);
}

/** Whether a note is the person's own words on a target, and can still be changed. */
function isPlainNote({ sending, applied, reply_to, input }: ShownNote): boolean {
  return !sending && !applied && !reply_to && !input;
}
