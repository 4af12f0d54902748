// How a person who is in another tab learns that the review waits for them.
import type { Needs } from "../app.ts";
import { computed, effect, type ReadonlySignal, signal, untracked } from "../core/signals.ts";
import type { Reply } from "../protocol.ts";
import { taskWords } from "../tasks/task.ts";
import { notify } from "./notifications.ts";
import { titleNews } from "./turn.ts";

type Parts = Needs<"boot" | "connection" | "review" | "artifact" | "tasks">;

const dot = "%3Ccircle cx='18' cy='6' r='5.5' fill='%23f59e0b' stroke='%23fff'/%3E";

/** Shows the page's title on the tab, and marks the title and the icon while something waits for the person. */
export function labelTab(parts: Parts): void {
  const { connection, review, artifact } = parts;
  const name = computed(() => artifact.about.value?.title || artifact.shown.value?.page || review.entryPage.value);
  const news = computed(() => (connection.state.value === "refused" ? undefined : titleNews(review.status.value)));
  const icon = document.querySelector<HTMLLinkElement>("link[rel=icon]");
  const plain = icon?.href ?? "";
  effect(() => {
    document.title = [news.value, name.value, "Lavish"].filter(Boolean).join(" · ");
    if (icon) icon.href = news.value ? plain.replace("%3C/svg%3E", `${dot}$&`) : plain;
  });
  notifyWhileAway(parts, name);
}

/** Shows a desktop notification of what the agent does while the person is away, until they are back. */
function notifyWhileAway({ boot, review, tasks }: Parts, name: ReadonlySignal<string>): void {
  const notification = signal<Notification>();
  let known: { lastOrder: number; troubleId: number | undefined } | undefined;

  function tell(news: string, body: string): void {
    notification.value = notify(`${news} · ${name.value}`, body, boot.key) ?? notification.value;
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

  function closeIfBack(): void {
    if (isAway()) return;
    notification.value?.close();
    notification.value = undefined;
  }
  // Focus that comes back into the artifact's frame tells this document nothing, so there is no event to wait for.
  effect(() => {
    if (!notification.value) return;
    const timer = setInterval(closeIfBack, 500);
    return () => clearInterval(timer);
  });
}

function isAway(): boolean {
  return document.hidden || !document.hasFocus();
}

function textOf({ html }: Reply): string {
  return new DOMParser().parseFromString(html, "text/html").body.textContent.trim().slice(0, 200);
}
