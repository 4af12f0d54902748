import type { App } from "../app.ts";
import { openQuestions } from "../store/answers.ts";
import { composerDraft, notesOf, type ShownNote, unsentOf } from "../store/notes.ts";
import { entriesAtATime, isClosed, type State } from "../store/state.ts";
import { placementOf } from "../store/targets.ts";
import { isActive } from "../store/tasks.ts";
import { isSettled, pinsOf, shownThreads, threadsOf } from "../store/threads.ts";
import { chipInputs } from "./attachments.ts";
import { asideBubble } from "./boards.ts";
import { editorBubble, replyBubble, unsentBubble } from "./bubbles.ts";
import { arrange, button, h, plural, setText } from "./dom.ts";
import { icon } from "./icons.ts";
import { questionBubble } from "./question.ts";
import { whyUnseen } from "./receipts.ts";
import { threadBubble } from "./thread.ts";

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
  const earlier = button("link fold", showEarlier, "Show earlier entries");
  const scroller = h(
    "div",
    { class: "conversation", role: "group", "aria-label": "Messages", tabindex: "0" },
    empty,
    doneFilter(app),
    earlier,
    said,
    unsent,
  );
  let built = new Map<string, { inputs: unknown[]; element: HTMLElement }>();
  let atEnd = true;
  let pressing = 0;

  /** Keeps what is being read where it is. */
  function showEarlier(): void {
    const fromEnd = scroller.scrollHeight - scroller.scrollTop;
    app.store.update({ entriesShown: app.store.state.entriesShown + entriesAtATime });
    queueMicrotask(() => (scroller.scrollTop = scroller.scrollHeight - fromEnd));
  }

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
      state.unfound,
      state.uploads,
      state.boardsAside,
      state.doneShown,
      state.entriesShown,
      state.synced,
      isClosed(state),
      whyUnseen(state),
      state.task?.state,
    ],
    (state) => {
      const hadFocus = scroller.contains(document.activeElement);
      const next: typeof built = new Map();
      const { entries, hasEarlier } = saidEntries(app, state);
      earlier.hidden = !hasEarlier;
      draw(said, entries, next);
      const aside = state.boardsAside.map((board) => ({
        key: `board ${board.id}`,
        inputs: [board.version],
        build: () => asideBubble(app, board),
      }));
      draw(unsent, [...aside, ...unsentEntries(app, state)], next);
      built = next;
      empty.hidden =
        !state.synced ||
        next.size + notesOf(state).size - Number(Boolean(state.card || composerDraft(state))) > 0 ||
        isClosed(state);
      if (hadFocus && document.activeElement === document.body) scroller.focus({ preventScroll: true });
      // A new note of the person's, or a new question for them, is shown wherever they had scrolled to.
      const count = unsent.childElementCount + state.replies.filter((reply) => reply.options).length;
      if (count > pressing) atEnd = true;
      pressing = count;
    },
  );

  app.store.watch(
    (state) => [state.selected],
    ({ selected }) => {
      for (const bubble of scroller.querySelectorAll<HTMLElement>("[data-note]")) {
        if (!bubble.classList.toggle("selected", bubble.dataset.note === selected?.promptId)) continue;
        atEnd = false;
        // The panel may be opening in this same update.
        requestAnimationFrame(() => bubble.scrollIntoView({ block: "nearest" }));
      }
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

/** The newest entries, and any earlier one that still waits for somebody. */
function saidEntries(app: App, state: State): { entries: Entry[]; hasEarlier: boolean } {
  const why = whyUnseen(state);
  const closed = isClosed(state);
  const [allThreads, allReplies] = [shownThreads(state), state.replies.filter((reply) => !reply.note_id)];
  const orders = [...allThreads.map(({ root }) => root.order), ...allReplies.map(({ order }) => order)];
  const from = orders.sort((a, b) => a - b).at(-state.entriesShown) ?? 0;
  const asking = new Set(openQuestions(state));
  const threads = allThreads
    .filter((thread) => thread.root.order >= from || !isSettled(thread))
    .map((thread) => {
      const { root, last, items, drafts } = thread;
      const placement = placementOf(state, last.prompt_id, last.anchor);
      const isHeld = isActive(state.task) && Boolean(state.task?.notes.includes(last.id ?? 0));
      const bubble: Entry = {
        key: `thread ${root.prompt_id}`,
        inputs: [
          items.length,
          ...items,
          drafts.length,
          closed,
          isHeld,
          !last.seen_at && why,
          JSON.stringify(placement?.words),
          placement?.status,
        ],
        build: () => threadBubble(app, thread, { why, placement, closed, isHeld }),
      };
      return { order: root.order, entries: [bubble, ...drafts.map((note) => unsentEntry(app, state, note))] };
    });
  const replies = allReplies
    .filter((reply) => reply.order >= from || asking.has(reply))
    .map((reply) => ({
      order: reply.order,
      entries: [
        {
          key: `reply ${reply.order}`,
          inputs: [],
          build: () => (reply.options ? questionBubble(app, reply) : replyBubble(reply)),
        },
      ],
    }));
  const shown = [...threads, ...replies].sort((a, b) => a.order - b.order);
  return { entries: shown.flatMap(({ entries }) => entries), hasEarlier: shown.length < orders.length };
}

function unsentEntries(app: App, state: State): Entry[] {
  const closed = isClosed(state);
  const inComposer = closed ? undefined : composerDraft(state);
  const inCard = closed ? undefined : state.card?.promptId;
  const inThreads = new Set(threadsOf(state).flatMap((thread) => thread.drafts));
  return unsentOf(state)
    .filter((note) => !note.input?.question || note.state === "draft" || note.sending || closed)
    .filter(
      (note) => !inThreads.has(note) && (note.state !== "draft" || (note !== inComposer && note.prompt_id !== inCard)),
    )
    .map((note) => unsentEntry(app, state, note));
}

function unsentEntry(app: App, state: State, note: ShownNote): Entry {
  const { editor } = state;
  const closed = isClosed(state);
  if (!closed && editor?.promptId === note.prompt_id) {
    return { key: `edit ${note.prompt_id}`, inputs: [editor], build: () => editorBubble(app, note, editor) };
  }
  const details = {
    number: pinsOf(state).find((pin) => pin.note === note)?.number,
    placement: placementOf(state, note.prompt_id, note.anchor),
    offline: Boolean(note.sending) && state.connection !== "open",
    closed,
  };
  const { version, order, ...drawn } = note;
  return {
    key: `unsent ${note.prompt_id}`,
    inputs: [JSON.stringify([drawn, details]), chipInputs(state, note)],
    build: () => unsentBubble(app, note, details),
  };
}

/** The switch that brings back, or folds away, the notes that are done with. */
function doneFilter({ store }: App): HTMLElement {
  const folded = (state: State) => threadsOf(state).length - shownThreads(state).length;
  const element = button("link fold", () => store.update({ doneShown: folded(store.state) > 0 ? "all" : "none" }));
  store.watch(
    (state) => [threadsOf(state), state.doneShown],
    (state) => {
      element.hidden = !threadsOf(state).some(isSettled);
      setText(element, folded(state) > 0 ? `Show ${plural(folded(state), "done note")}` : "Hide done notes");
    },
  );
  return element;
}

function emptyState(): HTMLElement {
  return h(
    "div",
    { class: "empty", hidden: true },
    h("span", { class: "empty-icon" }, icon("annotate")),
    h("h3", {}, "Point at anything"),
    h(
      "p",
      {},
      `${matchMedia("(pointer: coarse)").matches ? "Tap a heading, a cell or a shape, or hold to" : "Click a heading, a cell or a shape, or"} select some words. Your notes gather here until you send them.`,
    ),
  );
}
