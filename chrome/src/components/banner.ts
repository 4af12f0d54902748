import type { App } from "../app.ts";
import type { Api } from "../services/api.ts";
import { viewRevision } from "../services/changes.ts";
import type { State } from "../store/state.ts";
import { button, fill, h } from "./dom.ts";
import { icon } from "./icons.ts";

interface Notice {
  kind: "offline" | "frame" | "ended" | "viewing" | "reattaching" | "outdated";
  title: string;
  detail: string;
}

const icons = {
  offline: "warning",
  frame: "warning",
  outdated: "reload",
  ended: "done",
  viewing: "changes",
  reattaching: "annotate",
} as const;

function noticeOf(state: State): Notice | undefined {
  const { connection, durable, endedBy, failures, silent, unreadable, shown, guest } = state;
  const kept = durable
    ? "What you write is kept in this browser and sent when it is back."
    : "This browser cannot store what you write, so keep this tab open until it is back.";
  if (connection === "refused") {
    const detail = guest
      ? "It has expired or was withdrawn. What you wrote is kept, should you be invited again."
      : "Ask your agent to open the file again.";
    return { kind: "offline", title: "This link no longer works.", detail };
  }
  if (state.viewing)
    return { kind: "viewing", title: `${state.viewing.label}.`, detail: "This earlier version is read-only." };
  if (state.reattaching)
    return { kind: "reattaching", title: "Point at the note's new target.", detail: "Click it, or select its words." };
  if (endedBy) {
    const title =
      endedBy === "user"
        ? `${guest ? "The owner" : "You"} ${state.verdict ? "approved" : "ended"} this review.`
        : "The agent ended this review.";
    return { kind: "ended", title, detail: `It is read-only until ${guest ? "the" : "your"} agent opens it again.` };
  }
  if (connection === "stopped") {
    return {
      kind: "offline",
      title: "Lavish was stopped.",
      detail: guest ? kept : `It starts again when your agent opens or polls this file. ${kept}`,
    };
  }
  if (state.hindrance)
    return { kind: "offline", title: "Lavish cannot go on for now.", detail: `The cause: ${state.hindrance}. ${kept}` };
  if (connection === "lost") {
    const cause = state.synced ? "" : "If a proxy is in between, it must pass WebSockets. ";
    return { kind: "offline", title: "Connection to Lavish lost.", detail: `Reconnecting. ${cause}${kept}` };
  }
  if (state.outdated) {
    const [title, before] =
      state.outdated === "upgrade"
        ? ["Lavish was updated.", "version"]
        : ["Lavish was restarted with a local build.", "build"];
    return { kind: "outdated", title, detail: `This page is running the previous ${before}.` };
  }
  if (failures.length === 0) return undefined;
  const whole = silent !== undefined || unreadable.includes(shown?.page ?? "");
  const stale = shown ? "This is the last version that could be loaded." : "This page cannot take notes.";
  const more = failures.length > 2 ? `, and ${failures.length - 2} more` : "";
  return {
    kind: "frame",
    title: !whole
      ? "Part of this page did not load."
      : shown && silent && silent !== shown.page
        ? "That page did not open."
        : stale,
    detail: `${failures.slice(0, 2).join("; ")}${more}. Your agent is told when it polls.`,
  };
}

export async function checkAndReload(api: Api, detail: HTMLElement): Promise<void> {
  try {
    await api.get("link");
    location.reload();
  } catch (error) {
    const silent = error instanceof DOMException && error.name === "TimeoutError";
    detail.textContent = silent
      ? "The check got no answer."
      : "Lavish is still not running for this link, so this page stays as it is.";
  }
}

/** The strip above the page that says when something is not as usual. */
export function banner({ store, api, artifact }: App): HTMLElement {
  const element = h("div", { role: "status" });

  store.watch(
    (state) => [noticeOf(state)?.title, noticeOf(state)?.detail],
    (state) => {
      const notice = noticeOf(state);
      if (!notice) return fill(element);
      const detail = h("span", {}, notice.detail);
      const strip = h(
        "div",
        { class: `banner ${notice.kind}` },
        icon(icons[notice.kind]),
        h("p", {}, h("strong", {}, notice.title), " ", detail),
        (notice.kind === "offline" || notice.kind === "outdated") &&
          button("button", () => void checkAndReload(api, detail), "Check and reload"),
        notice.kind === "frame" && button("button", () => void artifact.open(), "Reload"),
        notice.kind === "viewing" && button("button", () => viewRevision(store, artifact, undefined), "Back to latest"),
        notice.kind === "reattaching" && button("button", () => store.update({ reattaching: undefined }), "Cancel"),
        icons[notice.kind] === "warning" && button("button quiet", () => fill(element), "Dismiss"),
        notice.kind === "outdated" && button("button quiet", () => store.update({ outdated: undefined }), "Dismiss"),
      );
      fill(element, strip);
    },
  );
  return element;
}
