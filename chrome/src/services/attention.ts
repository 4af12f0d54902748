// How a person who is in another tab learns that the agent has spoken.
import type { Reply } from "../../../sdk/src/protocol/index.ts";
import type { AppStore, State } from "../store/state.ts";
import { taskWords, troubleOf } from "../store/tasks.ts";
import { questionCount } from "../store/threads.ts";
import { recall, remember } from "./remembered.ts";

/** Browsers keep notifications from pages on plain HTTP. */
export const canNotify = isSecureContext && "Notification" in window;

export function notifies(): boolean {
  return canNotify && Notification.permission === "granted" && recall("localStorage", "notify") === true;
}

/** Switches desktop notifications, and says how that went. */
export async function toggleNotifications(): Promise<string> {
  const wanted = !notifies();
  remember("localStorage", "notify", wanted);
  if (!wanted) return "Notifications are off";
  if ((await Notification.requestPermission()) === "granted") return "Notifications are on";
  return "The browser blocks notifications from this address. Allow them in its site settings.";
}

const nameOf = (state: State) => state.title || state.shown?.page || state.entryPage;

/** Shows the page's title on the tab, and marks the title and the icon while something waits to be read. */
export function labelTab(store: AppStore): void {
  const link = document.querySelector<HTMLLinkElement>("link[rel=icon]");
  const plain = link?.href ?? "";
  const dotted = plain.replace(
    "%3C/svg%3E",
    "%3Ccircle cx='18' cy='6' r='5.5' fill='%23f59e0b' stroke='%23fff'/%3E%3C/svg%3E",
  );
  store.watch(
    (state) => [nameOf(state), questionCount(state), state.unread],
    (state) => {
      const count = questionCount(state);
      const news = count > 0 ? `(${count}) ${count === 1 ? "Question" : "Questions"}` : state.unread;
      document.title = [news, nameOf(state), "Lavish"].filter(Boolean).join(" · ");
      if (link) link.href = news ? dotted : plain;
    },
  );
}

function textOf({ html }: Reply): string {
  return new DOMParser().parseFromString(html, "text/html").body.textContent.trim().slice(0, 200);
}

export function followReplies(store: AppStore, key: string): void {
  const isAway = () => document.hidden || !document.hasFocus();
  let known: { order: number; trouble: number | undefined } | undefined;
  let shown: Notification | undefined;

  function tell(news: string, body: string): void {
    store.update({ unread: news });
    if (!notifies()) return;
    try {
      shown = new Notification(`${news} · ${nameOf(store.state)}`, { body, tag: key });
      shown.onclick = () => focus();
    } catch {
      // Android has them only for service workers.
    }
  }
  store.watch(
    (state) => [state.synced, state.replies, troubleOf(state)?.id],
    (state) => {
      if (!state.synced) return;
      const [before, trouble] = [known, troubleOf(state)];
      known = { order: state.replies.at(-1)?.order ?? 0, trouble: trouble?.id };
      if (!before || !isAway()) return;
      const fresh = state.replies.filter(({ order }) => order > before.order);
      const question = fresh.find(({ options, outcome }) => options || outcome === "question");
      const reply = question ?? fresh.at(-1);
      if (trouble && trouble.id !== before.trouble) tell(taskWords(trouble), trouble.reason ?? "");
      else if (reply) tell(question ? "Agent asks" : "Agent replied", textOf(reply));
    },
  );

  function read(): void {
    if (document.hidden) return;
    shown?.close();
    store.update({ unread: undefined });
  }
  document.addEventListener("visibilitychange", read);
  addEventListener("focus", read);
  // Focus that comes back into the artifact's frame tells this document nothing.
  let looking: ReturnType<typeof setInterval> | undefined;
  store.watch(
    (state) => [state.unread],
    ({ unread }) => {
      clearInterval(looking);
      if (unread) looking = setInterval(() => isAway() || read(), 500);
    },
  );
}
