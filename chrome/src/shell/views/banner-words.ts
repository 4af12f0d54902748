import type { App } from "../../app.ts";

export interface Banner {
  kind: "offline" | "frame" | "ended" | "undelivered" | "reopened" | "reattaching" | "outdated";
  title: string;
  detail: string;
}

const maxCausesShown = 2;

/** The most pressing thing that the banner has to say, if anything. */
export function bannerOf(app: App): Banner | undefined {
  const mostPressingFirst = [
    deadLink,
    detour,
    ended,
    offline,
    outdated,
    troubledLoad,
    failedLoad,
    partialLoad,
    reopened,
  ];
  return mostPressingFirst.map((banner) => banner(app)).find(Boolean);
}

function deadLink({ boot, database, connection }: App): Banner | undefined {
  if (!connection.isRefused.value) return undefined;
  const cause = boot.guest ? "It has expired or was withdrawn." : "Ask your agent to open the file again.";
  let kept = boot.guest ? " What you wrote is kept, should you be invited again." : "";
  if (!database.isDurable.value) kept = " This browser cannot store what you write, so copy it before you leave.";
  return { kind: "offline", title: "This link no longer works.", detail: cause + kept };
}

/** Something that the person has begun, and can come back from. */
function detour({ writing }: App): Banner | undefined {
  if (!writing.reattaching.value) return undefined;
  return { kind: "reattaching", title: "Point at the note's new target.", detail: "Click it, or select its words." };
}

function ended(app: App): Banner | undefined {
  const { boot, connection, review, notes } = app;
  if (!notes.isClosed.value) return undefined;
  const endedBy = review.endedBy.value;
  if (!endedBy) {
    const detail = "Lavish is out of reach, so no agent has been told.";
    return connection.isDown.value
      ? { kind: "ended", title: "This review ends once Lavish is back.", detail }
      : undefined;
  }
  const owner = boot.guest ? "The owner" : "You";
  const who = endedBy === "user" ? `${owner} ${review.verdict.value ? "approved" : "ended"}` : "The agent ended";
  const title = `${who} this review.`;
  if (connection.isDown.value) return { kind: "ended", title, detail: "It is read-only, and Lavish is out of reach." };
  const { reason, words } = review.status.value;
  if (reason === "undelivered") return { kind: "undelivered", title, detail: `${words}.` };
  return { kind: "ended", title, detail: afterTheEnd(app) };
}

function afterTheEnd({ boot, review }: App): string {
  if (boot.guest) return "It is read-only until it is opened again.";
  if (review.endedBy.value === "agent") return "It is read-only.";
  return `It is read-only. ${review.endIsKnown.value ? "The agent has been told." : "No agent has been told yet."}`;
}

function reopened({ finishing }: App): Banner | undefined {
  if (!finishing.hasLostAgent.value) return undefined;
  const detail = "The agent was told that it had ended, and will not come back unless you ask it to.";
  return { kind: "reopened", title: "You reopened this review.", detail };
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

function troubledLoad({ retries }: App): Banner | undefined {
  switch (retries.trouble.value) {
    case "unreachable":
      return { kind: "frame", title: "The page did not arrive whole.", detail: "The connection failed. Trying again." };
    case "left": {
      const detail = "It went to an address that cannot be reviewed. Reload to bring it back.";
      return { kind: "frame", title: "The page has left the review.", detail };
    }
    case undefined:
      return undefined;
  }
}

function failedLoad(app: App): Banner | undefined {
  const { causes, is_for_agent } = app.failures.found.value;
  if (causes.length === 0) return undefined;
  const told = is_for_agent ? " Your agent is told when it polls." : "";
  return { kind: "frame", title: whatFailed(app), detail: `${firstFew(causes, "; ")}.${told}` };
}

function partialLoad({ boot, retries }: App): Banner | undefined {
  const names = retries.absentFiles.value;
  if (names.length === 0) return undefined;
  const next = boot.guest ? "Nobody else is told unless you say so in a note." : "The agent is not told.";
  const detail = `This browser could not load ${firstFew(names, ", ")}. ${next}`;
  return { kind: "frame", title: "Part of this page did not load.", detail };
}

function firstFew(items: readonly string[], separator: string): string {
  const more = items.length > maxCausesShown ? `, and ${items.length - maxCausesShown} more` : "";
  return items.slice(0, maxCausesShown).join(separator) + more;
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
