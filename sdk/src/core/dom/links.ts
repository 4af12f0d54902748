export function linkIn(path: EventTarget[]): Element | undefined {
  return path.find((node): node is Element => node instanceof Element && node.matches("a[href], area[href]"));
}

/** A bare fragment means this page, even where a <base> would send it elsewhere. */
export function addressOf(link: Element): URL | null {
  const written = link.getAttribute("href") ?? "";
  return URL.parse(written, written.startsWith("#") ? location.href : link.baseURI);
}

export function isThisPage(address: URL): boolean {
  return address.href.includes("#") && address.href.split("#")[0] === location.href.split("#")[0];
}

/** Whether a link leads to a place that exists on this page. */
export function scrollsWithinPage(link: Element): boolean {
  const address = addressOf(link);
  const fragment = address && isThisPage(address) && address.hash.slice(1);
  if (!fragment) return false;
  const names = [fragment, new URLSearchParams(`name=${fragment}`).get("name") ?? fragment];
  return (
    fragment === "top" || names.some((name) => document.getElementById(name) ?? document.getElementsByName(name)[0])
  );
}
