// Keeps a page's links and history inside the review, and reports requests that leave the served folder.
import { addressOf, isThisPage, linkIn } from "../../core/dom/links.ts";
import { type FromPage, isApple, type Sender } from "../../protocol/index.ts";

/** The address of the served folder: the origin, "artifact" and the token. */
const folder = `${location.href.split("/").slice(0, 5).join("/")}/`;
const pagePath = /(\/|\.html?|\.md|\.markdown|\/[^./]+)$/i;

export interface LinksNeeds {
  /** Whether Lavish itself loads this path into the page, so that it is no stray request. */
  isOwnPath(path: string): boolean;
}

export function startLinks(send: Sender<FromPage>, needs: LinksNeeds): void {
  reportStrayRequests(send, needs);
  reportMissedFiles(send);
  routeLinks(send);
  routeHistory(send);
}

/** Keeps links to the review's pages inside the review, and sends all others to a new tab. */
function routeLinks(send: Sender<FromPage>): void {
  function route(event: MouseEvent): void {
    const link = linkIn(event.composedPath());
    const address = link && addressOf(link);
    if (!link || !address?.protocol.startsWith("http") || link.hasAttribute("download") || event.button > 1) return;
    const target = link.getAttribute("target") ?? "";
    if (target && [...document.getElementsByName(target)].some((each) => each instanceof HTMLIFrameElement)) return;
    const newTab = event.button === 1 || (isApple ? event.metaKey : event.ctrlKey) || target === "_blank";

    if (!address.href.startsWith(folder) || !pagePath.test(address.pathname)) {
      const strays = address.origin === new URL(folder).origin && !address.href.startsWith(folder);
      // The target is set for the length of the click, so that the page can still cancel it.
      link.setAttribute("target", "_blank");
      setTimeout(() => {
        if (target) link.setAttribute("target", target);
        else link.removeAttribute("target");
        // A page that handles the click itself has asked for nothing.
        if (strays && !event.defaultPrevented) send("strayed", address.pathname);
      });
      return;
    }
    // A listener that is added during the event runs after all of the page's own.
    const follow = (last: Event) => {
      if (last !== event || event.defaultPrevented) return;
      const scrolls = isThisPage(address) && !newTab;
      if (scrolls && !target && link.baseURI === location.href) return;
      event.preventDefault();
      if (scrolls) location.assign(address);
      else send("navigate", { address: address.href, newTab });
    };
    addEventListener(event.type, follow, { once: true });
  }
  addEventListener("click", route, true);
  addEventListener("auxclick", route, true);
}

/** Pages are entries in the review page's history, which a sandboxed frame may not move through by itself. */
function routeHistory(send: Sender<FromPage>): void {
  const go = history.go.bind(history);
  const traverse = (by = 0) => {
    go(by);
    if (by !== 0 && !location.hash) send("traverse", by);
  };
  Object.assign(history, { go: traverse, back: () => traverse(-1), forward: () => traverse(1) });
}

/** Reports requests that left the served folder. They lose the token, so the server cannot tell whose they are. */
function reportStrayRequests(send: Sender<FromPage>, needs: LinksNeeds): void {
  const { origin } = new URL(folder);
  function check(requested: string): void {
    const address = URL.parse(requested, document.baseURI);
    if (!requested || address?.origin !== origin || needs.isOwnPath(address.pathname)) return;
    if (!address.href.startsWith(folder)) send("strayed", address.pathname);
  }
  new PerformanceObserver((entries) => {
    for (const entry of entries.getEntries()) check(entry.name);
  }).observe({ type: "resource" });
  addEventListener(
    "error",
    ({ target }) => target instanceof Element && check(target.getAttribute("src") ?? target.getAttribute("href") ?? ""),
    true,
  );
}

/** Reports files of the folder that did not load. The server never hears of a request that was lost on the way. */
function reportMissedFiles(send: Sender<FromPage>): void {
  function check({ target }: Event): void {
    const address = fileOf(target);
    if (!address.startsWith(folder)) return;
    send("missed", { path: new URL(address).pathname, isImage: target instanceof HTMLImageElement });
  }
  addEventListener("error", check, true);
}

function fileOf(target: EventTarget | null): string {
  if (target instanceof HTMLImageElement) return target.currentSrc;
  if (target instanceof HTMLScriptElement) return target.src;
  return target instanceof HTMLLinkElement && target.relList.contains("stylesheet") ? target.href : "";
}
