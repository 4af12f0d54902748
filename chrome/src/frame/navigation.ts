import type { Needs } from "../app.ts";
import { recall, remember } from "../core/remembered.ts";
import { action, type ReadonlySignal, signal } from "../core/signals.ts";
import { decodePath } from "../core/text.ts";
import type { View } from "../protocol.ts";
import { freshView } from "./artifact.ts";
import { checked } from "./payloads.ts";

type Parts = Needs<"boot" | "review" | "artifact" | "spotlight">;

/** Where this tab stands among the pages that it has visited, counting from 0. */
interface Trail {
  at: number;
  last: number;
}

/**
 * Moves between the review's pages. Each is an entry in this tab's own history and address,
 * because a frame's entries would be lost whenever a save replaces the frame.
 */
export class Navigation {
  readonly #trail = signal<Trail>({ at: placeInTrail(), last: placeInTrail() });
  readonly trail: ReadonlySignal<Trail> = this.#trail;

  readonly #parts: Parts;
  /** How the person left each entry of the trail. */
  readonly #views = new Map<number, View>();
  /** Whether a link is being followed. Its page gets a new entry once it shows. */
  #isFollowing = false;

  constructor(parts: Parts) {
    this.#parts = parts;
    const { review, artifact, spotlight } = parts;
    artifact.on("navigate", ({ address, newTab }) => this.follow(address, newTab));
    artifact.on("traverse", (by) => {
      const { at, last } = this.#trail.value;
      if (at + by >= 0 && at + by <= last) history.go(by);
    });
    artifact.shown.subscribe((shown) => shown && this.#arrive(shown.page));
    spotlight.reveals.listen(({ page }) => page !== artifact.page.value && this.#go(page, ""));
    // Widening the served folder gives every page a new name.
    review.entryPage.subscribe((page) => review.isSynced.value && artifact.open(page, artifact.view));
    addEventListener(
      "popstate",
      action(() => this.#returnToEntry()),
    );
  }

  /** Opens the page that the address names, as it was left if this tab has been reloaded. */
  start(): void {
    const { boot, artifact } = this.#parts;
    const viewKey = () => `view:${boot.key}:${this.#addressedPage}`;
    const fromLink = { ...freshView, suffix: new URLSearchParams(location.search).get("at") ?? "" };
    artifact.open(this.#addressedPage, checked("view", recall("sessionStorage", viewKey())) ?? fromLink);
    addEventListener("pagehide", () => remember("sessionStorage", viewKey(), artifact.view));
  }

  /** Follows a link: inside the review if it leads to one of its pages, and in a new tab if it leads elsewhere. */
  follow(address: string, newTab = false): void {
    const base = location.origin + this.#parts.boot.artifact_base;
    const url = URL.parse(address);
    if (!url?.protocol.startsWith("http")) return;
    if (!url.href.startsWith(base)) {
      open(url, "_blank", "noopener,noreferrer");
      return;
    }
    const page = decodePath((url.origin + url.pathname).slice(base.length)) || "index.html";
    if (newTab) open(this.#addressOf(page, url.search + url.hash), "_blank", "noopener");
    else this.#go(page, url.search + url.hash);
  }

  goToEntryPage(): void {
    this.#go(this.#parts.review.entryPage.value, "");
  }

  get #addressedPage(): string {
    const page = new URLSearchParams(location.search).get("page");
    return page && !page.split("/").includes("..") ? page : this.#parts.review.entryPage.value;
  }

  #addressOf(page: string, suffix = ""): URL {
    const url = new URL(location.href);
    const isEntry = page === this.#parts.review.entryPage.value;
    for (const [name, value] of Object.entries({ page: isEntry ? "" : page, at: suffix })) {
      if (value) url.searchParams.set(name, value);
      else url.searchParams.delete(name);
    }
    return url;
  }

  #go(page: string, suffix: string): void {
    const { artifact } = this.#parts;
    this.#views.set(this.#trail.value.at, artifact.view);
    this.#isFollowing = true;
    artifact.open(page, { ...freshView, suffix });
  }

  #returnToEntry(): void {
    const { artifact } = this.#parts;
    const { at, last } = this.#trail.value;
    const to = placeInTrail();
    if (to === at) return;
    this.#views.set(at, artifact.view);
    this.#isFollowing = false;
    this.#trail.value = { at: to, last: Math.max(last, to) };
    artifact.open(this.#addressedPage, this.#views.get(to) ?? freshView);
  }

  #arrive(page: string): void {
    const isFollowing = this.#isFollowing;
    this.#isFollowing = false;
    if (page === this.#addressedPage) return;
    if (isFollowing) {
      const at = this.#trail.value.at + 1;
      history.pushState(at, "", this.#addressOf(page));
      this.#trail.value = { at, last: at };
    } else {
      history.replaceState(history.state, "", this.#addressOf(page));
    }
  }
}

function placeInTrail(): number {
  return Number(history.state) || 0;
}
