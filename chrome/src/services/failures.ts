import type { FailureReport, FailureResult } from "../../../sdk/src/protocol/index.ts";
import type { AppStore, State } from "../store/state.ts";
import type { Api } from "./api.ts";
import type { Artifact } from "./artifact.ts";

// An agent writes a page and its files one after another, and some editors delete a file to
// save it. Neither is a failure unless it lasts.
const filePatience = 400;
const pagePatience = 3000;

/** Tells the server what did not load, which wakes the agent, and keeps the causes for the reviewer. */
export function reportFailures(store: AppStore, api: Api, artifact: Artifact): void {
  let timer: ReturnType<typeof setTimeout> | undefined;

  function reportOf({ files, strays, silent, unreadable }: State): FailureReport {
    const failed = [...files.values()].filter((file) => file.failed).map((file) => file.name);
    const names = new Set([
      ...unreadable.filter((page) => page === artifact.page),
      ...failed,
      ...strays.map(decodePath),
    ]);
    return { page: silent ?? artifact.page, silent: silent !== undefined, names: [...names] };
  }

  async function send(report: FailureReport): Promise<void> {
    const result = await api.post<FailureResult>("failures", report).catch(() => undefined);
    if (JSON.stringify(reportOf(store.state)) !== JSON.stringify(report)) return;
    const unexplained = report.silent
      ? ["Lavish could not be reached while the page was loading"]
      : store.state.failures;
    store.update({ failures: result?.causes ?? unexplained });
  }

  store.watch(
    (state) => [JSON.stringify(reportOf(state)), state.shown, state.loading, state.connection === "open"],
    (state) => {
      clearTimeout(timer);
      const report = reportOf(state);
      if (report.silent) void send(report);
      else if (report.names.length > 0) {
        timer = setTimeout(() => void send(report), report.names.includes(report.page) ? pagePatience : filePatience);
      } else if (!state.loading && state.failures.length > 0) store.update({ failures: [] });
    },
  );
}

export function decodePath(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
