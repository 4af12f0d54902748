import type { Boot, View } from "../../../sdk/src/protocol/index.ts";
import type { AppStore } from "../store/state.ts";
import { type Artifact, freshView } from "./artifact.ts";
import { decodePath } from "./failures.ts";
import { checked } from "./payloads.ts";
import { recall, remember } from "./remembered.ts";

/**
 * Moves between the review's pages. Each is an entry in this tab's own history and address,
 * because a frame's entries would be lost whenever a save replaces the frame.
 */
export class Navigation {
  readonly #store: AppStore;
  readonly #artifact: Artifact;
  readonly #base: string;
  readonly #views = new Map<number, View>();
  /** The page that a link is taking us to, which gets a new entry once it shows. */
  #heading: string | undefined;

  constructor(store: AppStore, artifact: Artifact, boot: Boot) {
    this.#store = store;
    this.#artifact = artifact;
    this.#base = location.origin + boot.artifact_base;
    store.update({ entryPage: boot.page, trail: { at: placeInTrail(), last: placeInTrail() } });

    const fromLink = { ...freshView, suffix: new URLSearchParams(location.search).get("at") ?? "" };
    const viewKey = () => `view:${boot.key}:${this.#addressed}`;
    void artifact.open(this.#addressed, checked("view", recall("sessionStorage", viewKey())) ?? fromLink);
    addEventListener("pagehide", () => remember("sessionStorage", viewKey(), artifact.view));

    artifact.on("navigate", ({ address, newTab }) => this.follow(address, newTab));
    artifact.on("traverse", (by) => {
      const { at, last } = store.state.trail;
      if (at + by >= 0 && at + by <= last) history.go(by);
    });
    addEventListener("popstate", () => {
      const { at, last } = store.state.trail;
      if (placeInTrail() === at) return;
      this.#views.set(at, artifact.view);
      this.#heading = undefined;
      store.update({ trail: { at: placeInTrail(), last: Math.max(last, placeInTrail()) } });
      void artifact.open(this.#addressed, this.#views.get(placeInTrail()) ?? freshView);
    });
    store.watch(
      (state) => [state.shown],
      ({ shown }) => shown && this.#arrived(shown.page),
    );
    // Widening the served folder gives every page a new name.
    store.watch(
      (state) => [state.entryPage],
      ({ entryPage, synced }) => synced && void artifact.open(entryPage, artifact.view),
    );
    store.watch(
      (state) => [state.revealed],
      ({ revealed }) => revealed && revealed.page !== artifact.page && this.#go(revealed.page, ""),
    );
  }

  /** Follows a link: inside the review if it leads to one of its pages, and in a new tab if it leads elsewhere. */
  follow(address: string, newTab = false): void {
    const url = URL.parse(address);
    if (!url?.protocol.startsWith("http")) return;
    if (!url.href.startsWith(this.#base)) {
      open(url, "_blank", "noopener,noreferrer");
      return;
    }
    const page = decodePath((url.origin + url.pathname).slice(this.#base.length)) || "index.html";
    if (newTab) open(this.#addressOf(page, url.search + url.hash), "_blank", "noopener");
    else this.#go(page, url.search + url.hash);
  }

  get #addressed(): string {
    const page = new URLSearchParams(location.search).get("page");
    return page && !page.split("/").includes("..") ? page : this.#store.state.entryPage;
  }

  #addressOf(page: string, suffix = ""): URL {
    const url = new URL(location.href);
    for (const [name, value] of Object.entries({
      page: page === this.#store.state.entryPage ? "" : page,
      at: suffix,
    })) {
      if (value) url.searchParams.set(name, value);
      else url.searchParams.delete(name);
    }
    return url;
  }

  #go(page: string, suffix: string): void {
    this.#views.set(this.#store.state.trail.at, this.#artifact.view);
    this.#heading = page;
    void this.#artifact.open(page, { ...freshView, suffix });
  }

  #arrived(page: string): void {
    if (this.#heading !== undefined && page !== this.#addressed) {
      const at = this.#store.state.trail.at + 1;
      history.pushState(at, "", this.#addressOf(page));
      this.#store.update({ trail: { at, last: at } });
    } else if (page !== this.#addressed) {
      history.replaceState(history.state, "", this.#addressOf(page));
    }
    this.#heading = undefined;
  }
}

function placeInTrail(): number {
  return Number(history.state) || 0;
}
