// Decides when an answer or a message has been before the person's eyes.
import type { App } from "../../app.ts";
import { action, computed, effect } from "../../core/signals.ts";
import type { ShownNote } from "../note.ts";
import { isReply } from "../threads.ts";

const lookInterval = 250;
/** Something is read once it was on screen at this many looks in a row, about a second, and its end shows. */
const looksToRead = 5;

export function watchReading({ panel, threads, conversation, settling }: App, scroller: HTMLElement): void {
  const unread = computed(() => {
    const notes = threads.all.value.flatMap(({ items }) => items);
    return notes.filter((note): note is ShownNote => !isReply(note) && Boolean(note.unread));
  });
  const isWatching = computed(
    () => panel.isOpen.value && unread.value.length + conversation.newMessages.value.length > 0,
  );
  const seenMessages = new Set<number>();
  let looks = new Map<Element, number>();

  /** The numbers in one attribute of the elements that have been on screen for long enough, down to their end. */
  function readNow(name: "answers" | "reply"): number[] {
    const elements = [...looks].filter(([, count]) => count >= looksToRead).map(([element]) => element);
    const view = scroller.getBoundingClientRect();
    const finished = elements.filter((element) => showsEnd(element.getBoundingClientRect(), view));
    return finished.flatMap((element) => Number(element.getAttribute(`data-${name}`)) || []);
  }

  /** The server keeps one mark for all messages, so it may not pass one that has not been seen. */
  function messagesReadThrough(): number | undefined {
    const orders = conversation.newMessages.value.map(({ order }) => order);
    const firstUnseen = orders.findIndex((order) => !seenMessages.has(order));
    return firstUnseen < 0 ? orders.at(-1) : orders[firstUnseen - 1];
  }

  /** A note that a message closed has been read only once that message has, too. */
  function isAnswerRead({ closed_by = 0 }: ShownNote): boolean {
    const isMessage = settling.messageByOrder.value.has(closed_by);
    return !isMessage || seenMessages.has(closed_by) || closed_by <= settling.readThrough.value;
  }

  function look(): void {
    const candidates = document.hidden ? [] : [...scroller.querySelectorAll("[data-answers], [data-group=new] .reply")];
    const onScreen = candidates.filter((element) => isOnScreen(element, scroller));
    looks = new Map(onScreen.map((element) => [element, (looks.get(element) ?? 0) + 1]));
    for (const order of readNow("reply")) seenMessages.add(order);
    const ids = new Set(readNow("answers"));
    const answered = unread.value.filter((note) => ids.has(note.id ?? 0) && isAnswerRead(note));
    const through = messagesReadThrough();
    if (answered.length > 0 || through) settling.markRead(answered, through);
  }

  effect(() => {
    if (!isWatching.value) return;
    looks = new Map();
    const timer = setInterval(action(look), lookInterval);
    return () => clearInterval(timer);
  });
}

/** Whether nothing of a box is left below the view, apart from a few pixels of its padding. */
function showsEnd(box: DOMRect, view: DOMRect): boolean {
  return box.bottom - view.bottom <= 8;
}

/** Whether nearly all of an element shows, or enough to fill half of the list, with no dialog over it. */
function isOnScreen(element: Element, scroller: Element): boolean {
  const box = element.getBoundingClientRect();
  const view = scroller.getBoundingClientRect();
  const top = Math.max(box.top, view.top);
  const shown = Math.min(box.bottom, view.bottom) - top;
  if (shown <= 0 || shown < Math.min(box.height * 0.9, view.height / 2)) return false;
  return element.contains(document.elementFromPoint(box.left + box.width / 2, top + shown / 2));
}
