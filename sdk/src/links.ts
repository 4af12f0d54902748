export function linkIn(path: EventTarget[]): Element | undefined {
  return path.find((node): node is Element => node instanceof Element && node.matches("a[href], area[href]"));
}

function addressOf(link: Element): URL | null {
  return URL.parse(link.getAttribute("href") ?? "", link.baseURI);
}

/** Whether a link leads to a place that exists on this page. */
export function scrollsWithinPage(link: Element): boolean {
  const fragment = /^#(.+)/.exec(link.getAttribute("href") ?? "")?.[1];
  if (!fragment) return false;
  const names = [fragment, new URLSearchParams(`name=${fragment}`).get("name") ?? fragment];
  return names.some((name) => document.getElementById(name) ?? document.getElementsByName(name)[0]);
}

/**
 * Sends links to other sites to a new tab, since the frame may only show the review's files.
 * The target is set for the length of the click, so that the page can still cancel it.
 */
export function openOutsideLinksInTabs(): void {
  const files = location.href.split("/").slice(0, 5).join("/");
  addEventListener(
    "click",
    (event) => {
      const link = linkIn(event.composedPath());
      const address = link && addressOf(link);
      if (!address?.protocol.startsWith("http") || address.href.startsWith(`${files}/`)) return;
      const before = link?.getAttribute("target");
      link?.setAttribute("target", "_blank");
      setTimeout(() => (before ? link?.setAttribute("target", before) : link?.removeAttribute("target")));
    },
    true,
  );
}
