/** States that an element is in only now and then. A rule for one of them still belongs to the element. */
const states =
  "hover|active|focus-visible|focus-within|focus|visited|target|checked|indeterminate|disabled|enabled|open|" +
  "popover-open|placeholder-shown|user-invalid|user-valid|invalid|valid|before|after|first-line|first-letter";
const passing = `(?:::[\\w-]+(?:\\([^()]*\\))?|:(?:${states})(?![\\w-]))`;
/** Escapes and attribute values come first, so that a colon in one of them is passed over. */
const parts = new RegExp(`(\\\\.|\\[(?:"[^"]*"|'[^']*'|[^\\]"'])*\\])|(?::not\\(${passing}\\)|${passing})+`, "gi");

/** A selector for the elements that a rule can style, whatever their state, and without its pseudo-elements. */
export function withoutStates(selector: string): string {
  return selector.replace(parts, (_, kept: string | undefined, at: number) => {
    if (kept) return kept;
    const standsAlone = at === 0 || /[\s>+~,(]/.test(selector.charAt(at - 1));
    return standsAlone ? "*" : "";
  });
}
