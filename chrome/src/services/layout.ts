import { CompactUpTo, type Edition, type LayoutReport, MobileUpTo } from "../../../sdk/src/protocol/index.ts";
import type { AppStore, State } from "../store/state.ts";
import type { Api } from "./api.ts";
import type { Artifact } from "./artifact.ts";

/** How long the page may be held back for its first check. */
const gateLength = 300;
/** Saves, and the steps of a resize, come in bursts. */
const calm = 200;

function editionOf({ shown, files }: State): Edition {
  // A stamp starts with the file's time in nanoseconds.
  const times = [...files.values()]
    .filter(({ name }) => /\.(css|[cm]?[jt]sx?)$/.test(name))
    .map(({ stamp }) => Number(stamp.split("-")[0]) / 1e6);
  return { revision: shown?.revision ?? 0, files_at: Math.round(Math.max(0, ...times)) };
}

/** Has the page checked whenever it or its class of width changes, and files what is found. */
export function followLayout(store: AppStore, api: Api, artifact: Artifact): void {
  const file = (report: LayoutReport) => void api.post("layout", report).catch(() => {});
  let asked: { call: number; page: string; edition: Edition } | undefined;
  let calls = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;

  new ResizeObserver(() => store.update({ frameWidth: artifact.element.clientWidth })).observe(artifact.element);
  if (store.state.guest) return;
  store.update({ gated: !new URLSearchParams(location.search).has("no-gate") });
  setTimeout(() => store.update({ gated: false }), gateLength);

  function checkSoon(state: State): void {
    const { shown, loading, viewing, endedBy, gated, connection } = state;
    clearTimeout(timer);
    asked = undefined;
    if (!shown || loading || viewing || endedBy || state.fullBoard || connection !== "open") return;
    timer = setTimeout(
      () => {
        asked = { call: ++calls, page: shown.page, edition: editionOf(state) };
        artifact.send("audit", calls);
      },
      gated ? 0 : calm,
    );
  }

  artifact.on("unfolded", () => checkSoon(store.state));
  artifact.on("audited", ({ call, ...audit }) => {
    store.update({ gated: false });
    if (asked?.call === call) file({ ...audit, page: asked.page, edition: asked.edition });
    asked = undefined;
  });
  store.watch(
    (state) => [
      state.shown,
      state.loading,
      state.fullBoard,
      editionOf(state).files_at,
      state.frameWidth > MobileUpTo,
      state.frameWidth > CompactUpTo,
      state.connection === "open" && !state.endedBy,
    ],
    checkSoon,
  );
  store.watch(
    (state) => [state.silent],
    (state) =>
      state.silent &&
      file({ page: state.silent, edition: editionOf(state), complete: false, width: 0, findings: [], folded: [] }),
  );
}
