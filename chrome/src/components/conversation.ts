import type { App } from "../app.ts";
import { composerDraft, notesOf, unsentOf } from "../store/notes.ts";
import { isClosed, type State } from "../store/state.ts";
import { editorBubble, replyBubble, sentBubble, unsentBubble } from "./bubbles.ts";
import { arrange, h } from "./dom.ts";
import { icon } from "./icons.ts";
import { whyUnseen } from "./receipts.ts";

/** A bubble is built again only when one of its inputs is another one. */
interface Entry {
  key: string;
  inputs: unknown[];
  build(): HTMLElement;
}

export function conversation(app: App): HTMLElement {
  const said = h("div", { class: "entries", role: "log", "aria-label": "Sent notes and replies" });
  const unsent = h("div", { class: "entries", role: "group", "aria-label": "Unsent notes" });
  const empty = emptyState();
  const scroller = h(
    "div",
    { class: "conversation", role: "group", "aria-label": "Messages", tabindex: "0" },
    empty,
    said,
    unsent,
  );
  let built = new Map<string, { inputs: unknown[]; element: HTMLElement }>();
  let atEnd = true;
  let unsentCount = 0;

  function draw(parent: HTMLElement, entries: Entry[], next: typeof built): void {
    const elements = entries.map(({ key, inputs, build }) => {
      const old = built.get(key);
      const element = old?.inputs.every((input, i) => input === inputs[i]) ? old.element : build();
      next.set(key, { inputs, element });
      return element;
    });
    arrange(parent, elements);
  }

  app.store.watch(
    (state) => [
      notesOf(state),
      state.replies,
      state.placements,
      state.editor,
      state.card,
      state.revealed,
      state.synced,
      isClosed(state),
      whyUnseen(state),
    ],
    (state) => {
      const hadFocus = scroller.contains(document.activeElement);
      const next: typeof built = new Map();
      draw(said, saidEntries(app, state), next);
      draw(unsent, unsentEntries(app, state), next);
      built = next;
      empty.hidden = !state.synced || next.size > 0 || isClosed(state);
      if (hadFocus && document.activeElement === document.body) scroller.focus({ preventScroll: true });
      if (unsent.childElementCount > unsentCount) atEnd = true;
      unsentCount = unsent.childElementCount;
    },
  );

  // Follow the conversation as it grows, unless the person has scrolled up to read.
  let lastTop = 0;
  scroller.addEventListener("scroll", () => {
    const near = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40;
    if (near || scroller.scrollTop < lastTop) atEnd = near;
    lastTop = scroller.scrollTop;
  });
  const resizes = new ResizeObserver(() => {
    if (atEnd && !app.store.state.editor) scroller.scrollTop = scroller.scrollHeight;
  });
  for (const part of [scroller, said, unsent]) resizes.observe(part);
  return scroller;
}

function saidEntries(app: App, state: State): Entry[] {
  const notes = [...notesOf(state).values()];
  const repeated = new Set(notes.map((note) => note.reply_to));
  const why = whyUnseen(state);
  const sent = notes
    .filter((note) => note.state === "sent")
    .map((note) => {
      const canRepeat = Boolean(note.seen_at) && !note.done_at && !repeated.has(note.id) && !isClosed(state);
      // Only the note that the person asked to see says that its target has left.
      const placement = state.revealed?.promptId === note.prompt_id ? state.placements.get(note.prompt_id) : undefined;
      return {
        order: note.order,
        key: `sent ${note.prompt_id}`,
        inputs: [note, canRepeat, !note.seen_at && why, placement?.status],
        build: () => sentBubble(app, note, { canRepeat, why, placement }),
      };
    });
  const replies = state.replies.map((reply) => ({
    order: reply.order,
    key: `reply ${reply.order}`,
    inputs: [],
    build: () => replyBubble(reply),
  }));
  return [...sent, ...replies].sort((a, b) => a.order - b.order);
}

function unsentEntries(app: App, state: State): Entry[] {
  const closed = isClosed(state);
  const inComposer = closed ? undefined : composerDraft(state);
  const inCard = closed ? undefined : state.card?.promptId;
  return unsentOf(state)
    .filter((note) => note.state !== "draft" || (note !== inComposer && note.prompt_id !== inCard))
    .map((note) => {
      const { editor } = state;
      const placement = state.placements.get(note.prompt_id);
      if (!closed && editor?.promptId === note.prompt_id) {
        return { key: `edit ${note.prompt_id}`, inputs: [editor], build: () => editorBubble(app, note, editor) };
      }
      const offline = state.connection !== "open";
      return {
        key: `unsent ${note.prompt_id}`,
        inputs: [note.prompt, note.state, note.sending, note.sending && offline, placement?.status, closed],
        build: () => unsentBubble(app, note, { placement, closed, offline }),
      };
    });
}

function emptyState(): HTMLElement {
  return h(
    "div",
    { class: "empty", hidden: true },
    h("span", { class: "empty-icon" }, icon("annotate")),
    h("h3", {}, "Point at anything"),
    h("p", {}, "Click a heading, a cell or a shape, or select some words. Your notes gather here until you send them."),
  );
}
