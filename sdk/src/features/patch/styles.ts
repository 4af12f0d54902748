import { allElements } from "../../core/dom/tree.ts";

/** Fetches the page's local stylesheets again, all of them, since any may import the one that changed. */
export async function reloadStylesheets(): Promise<void> {
  const isLocal = (element: Element) =>
    element instanceof HTMLLinkElement
      ? element.relList.contains("stylesheet") &&
        !element.disabled &&
        element.href.startsWith(`${new URL(location.href).origin}/`)
      : element instanceof HTMLStyleElement && element.textContent?.includes("@import");
  await Promise.all([...allElements(document)].filter(isLocal).map(reload));
}

/**
 * Putting a sheet's element back into the page fetches it again, but leaves the page unstyled
 * meanwhile. A copy stands in for that moment, and the element stays the one that scripts know.
 */
async function reload(element: Element): Promise<void> {
  const standIn = element.cloneNode(true) as Element;
  await loaded(standIn, () => element.after(standIn));
  await loaded(element, () => element.isConnected && standIn.before(element));
  standIn.remove();
}

function loaded(element: Element, insert: () => void): Promise<unknown> {
  return new Promise((resolve) => {
    for (const type of ["load", "error"]) element.addEventListener(type, resolve, { once: true });
    setTimeout(resolve, 5000);
    insert();
  });
}
