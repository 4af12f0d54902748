import type { App } from "../../app.ts";

export interface Banner {
  kind: "offline" | "frame" | "ended" | "reattaching" | "outdated";
  title: string;
  detail: string;
}

const maxCausesShown = 2;

/** The most pressing thing that the banner has to say, if anything. */
export function bannerOf(app: App): Banner | undefined {
  return deadLink(app) ?? detour(app) ?? ended(app) ?? offline(app) ?? outdated(app) ?? failedLoad(app);
}

function deadLink({ boot, connection }: App): Banner | undefined {
  if (connection.state.value !== "refused") return undefined;
  const detail = boot.guest
    ? "It has expired or was withdrawn. What you wrote is kept, should you be invited again."
    : "Ask your agent to open the file again.";
  return { kind: "offline", title: "This link no longer works.", detail };
}

/** Something that the person has begun, and can come back from. */
function detour({ writing }: App): Banner | undefined {
  if (!writing.reattaching.value) return undefined;
  return { kind: "reattaching", title: "Point at the note's new target.", detail: "Click it, or select its words." };
}

function ended({ boot, review }: App): Banner | undefined {
  const endedBy = review.endedBy.value;
  if (!endedBy) return undefined;
  const owner = boot.guest ? "The owner" : "You";
  const who = endedBy === "user" ? `${owner} ${review.verdict.value ? "approved" : "ended"}` : "The agent ended";
  const detail = `It is read-only until ${boot.guest ? "the" : "your"} agent opens it again.`;
  return { kind: "ended", title: `${who} this review.`, detail };
}

function offline({ boot, database, connection, review }: App): Banner | undefined {
  const kept = database.isDurable.value
    ? "What you write is kept in this browser and sent when it is back."
    : "This browser cannot store what you write, so keep this tab open until it is back.";
  if (connection.state.value === "stopped") {
    const detail = boot.guest ? kept : `It starts again when your agent opens or polls this file. ${kept}`;
    return { kind: "offline", title: "Lavish was stopped.", detail };
  }
  const blocker = connection.blocker.value;
  if (blocker)
    return { kind: "offline", title: "Lavish cannot go on for now.", detail: `The cause: ${blocker}. ${kept}` };
  if (connection.state.value !== "lost") return undefined;
  const hint = review.isSynced.value ? "" : "If a proxy is in between, it must pass WebSockets. ";
  return { kind: "offline", title: "Connection to Lavish lost.", detail: `Reconnecting. ${hint}${kept}` };
}

function outdated({ releases }: App): Banner | undefined {
  switch (releases.outdated.value) {
    case "upgrade":
      return { kind: "outdated", title: "Lavish was updated.", detail: "This page is running the previous version." };
    case "local-build": {
      const title = "Lavish was restarted with a local build.";
      return { kind: "outdated", title, detail: "This page is running the previous build." };
    }
    case undefined:
      return undefined;
  }
}

function failedLoad(app: App): Banner | undefined {
  const causes = app.failures.causes.value;
  if (causes.length === 0) return undefined;
  const listed = causes.slice(0, maxCausesShown).join("; ");
  const more = causes.length > maxCausesShown ? `, and ${causes.length - maxCausesShown} more` : "";
  return { kind: "frame", title: whatFailed(app), detail: `${listed}${more}. Your agent is told when it polls.` };
}

function whatFailed({ review, artifact }: App): string {
  const shownPage = artifact.shown.value?.page;
  const silentPage = artifact.silentPage.value;
  const isWholePage = silentPage !== undefined || review.unreadable.value.includes(shownPage ?? "");
  if (!isWholePage) return "Part of this page did not load.";
  if (shownPage === undefined) return "This page cannot take notes.";
  if (silentPage && silentPage !== shownPage) return "That page did not open.";
  return "This is the last version that could be loaded.";
}
