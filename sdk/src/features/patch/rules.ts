// Which changes can be applied to the live page, and which need it loaded again.
import type { Source } from "./source.ts";

/** Attributes that scripts run, or are likely to have read once as the page loaded. */
const forScripts = /^(on|data-|x-|v-|hx-|ng-|[@:])/;
const dataBlock = /json|text\/(plain|template|markdown)/i;

/** What takes effect only while a page is parsed, or parses differently where scripts run. */
const parsedOnce = "base, meta[http-equiv], meta[name=referrer], noscript, template[shadowrootmode], frameset";

export function hasScripts({ elements }: Source): boolean {
  const runs = ({ name, value }: Attr) => name.startsWith("on") || (name === "href" && /^\s*javascript:/i.test(value));
  return elements.some((element) =>
    element.localName === "script"
      ? !dataBlock.test(element.getAttribute("type") ?? "")
      : element.hasAttributes() && [...element.attributes].some(runs),
  );
}

export function needsReload(before: Source, after: Source, scripted: boolean): boolean {
  const fixed = scripted ? `${parsedOnce}, script, template` : parsedOnce;
  const outline = ({ document }: Source) =>
    JSON.stringify([document.compatMode, [...document.querySelectorAll(fixed)].map((element) => element.outerHTML)]);
  const asksForIt = after.document.querySelector("meta[name=lavish-live-reload i][content*=full i]") !== null;
  return asksForIt || outline(before) !== outline(after);
}

export function isForScripts(attribute: string): boolean {
  return forScripts.test(attribute);
}
