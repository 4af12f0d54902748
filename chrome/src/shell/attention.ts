// How a person who is in another tab learns that the agent has spoken.
import type { Needs } from "../app.ts";
import { computed, effect, type ReadonlySignal, signal, untracked } from "../core/signals.ts";
import type { Reply } from "../protocol.ts";
import { taskWords } from "../tasks/task.ts";
import { notify } from "./notifications.ts";

type Parts = Needs<"boot" | "review" | "artifact" | "threads" | "tasks">;

const dot = "%3Ccircle cx='18' cy='6' r='5.5' fill='%23f59e0b' stroke='%23fff'/%3E";

/** Shows the page's title on the tab, and marks the title and the icon while something waits to be read. */
export function labelTab(parts: Parts): void {
  const { review, artifact, threads } = parts;
  const name = computed(() => artifact.about.value?.title || artifact.shown.value?.page || review.entryPage.value);
  const unread = followUnread(parts, name);
  const news = computed(() => {
    const count = threads.questionCount.value;
    return count > 0 ? `(${count}) ${count === 1 ? "Question" : "Questions"}` : unread.value;
  });
  const icon = document.querySelector<HTMLLinkElement>("link[rel=icon]");
  const plain = icon?.href ?? "";
  effect(() => {
    document.title = [news.value, name.value, "Lavish"].filter(Boolean).join(" · ");
    if (icon) icon.href = news.value ? plain.replace("%3C/svg%3E", `${dot}$&`) : plain;
  });
}

/** Returns what the agent has done while the person was away. */
function followUnread(parts: Parts, name: ReadonlySignal<string>): ReadonlySignal<string | undefined> {
  const { boot, review, tasks } = parts;
  const unread = signal<string>();
  let known: { lastOrder: number; troubleId: number | undefined } | undefined;
  let notification: Notification | undefined;

  function tell(news: string, body: string): void {
    unread.value = news;
    notification = notify(`${news} · ${name.value}`, body, boot.key) ?? notification;
  }

  function tellOfReplies(fresh: Reply[]): void {
    const question = fresh.find(({ options, outcome }) => options || outcome === "question");
    const reply = question ?? fresh.at(-1);
    if (reply) tell(question ? "Agent asks" : "Agent replied", textOf(reply));
  }

  effect(() => {
    if (!review.isSynced.value) return;
    const replies = review.replies.value;
    const trouble = tasks.trouble.value;
    const before = known;
    known = { lastOrder: replies.at(-1)?.order ?? 0, troubleId: trouble?.id };
    if (!before || !isAway()) return;
    untracked(() => {
      if (trouble && trouble.id !== before.troubleId) tell(taskWords[trouble.state], trouble.reason ?? "");
      else tellOfReplies(replies.filter(({ order }) => order > before.lastOrder));
    });
  });

  function markRead(): void {
    if (document.hidden) return;
    notification?.close();
    unread.value = undefined;
  }
  document.addEventListener("visibilitychange", markRead);
  addEventListener("focus", markRead);
  // Focus that comes back into the artifact's frame tells this document nothing.
  effect(() => {
    if (!unread.value) return;
    const timer = setInterval(() => isAway() || markRead(), 500);
    return () => clearInterval(timer);
  });
  return unread;
}

function isAway(): boolean {
  return document.hidden || !document.hasFocus();
}

function textOf({ html }: Reply): string {
  return new DOMParser().parseFromString(html, "text/html").body.textContent.trim().slice(0, 200);
}
