import type { Target } from "../../protocol/index.ts";
import { rangeAt } from "../dom/text.ts";
import type { Picked } from "../mark/geometry.ts";
import { findGenerated } from "./generated.ts";
import { elementNumbered } from "./positions.ts";

/** Finds the element or the words that a target names, in the page as it is now. */
export function locate(target: Target): Picked | undefined {
  const source = elementNumbered(target.element);
  if (!source?.isConnected) return undefined;
  switch (target.kind) {
    case "text":
      return locateWords(target, source);
    case "element":
    case "cell":
    case "shape":
      return locateElement(target, source);
    default:
      // A new kind of anchor fails to compile here until it has a case. Stored data may still hold any string.
      target.kind satisfies never;
      return locateElement(target, source);
  }
}

function locateElement(target: Target, source: Element): Element | undefined {
  return target.generated ? findGenerated(target, source) : source;
}

/** Falls back on the whole element if the words at the target's offset are not those that it quotes. */
function locateWords(target: Target, source: Element): Picked {
  const range = rangeAt(source, target.offset ?? 0, target.length ?? 0);
  if (!range) return source;
  // A reworded selection comes with no quote, because the server has already placed it.
  if (!target.quote) return range;
  return openingOf(range.toString()) === openingOf(target.quote) ? range : source;
}

/** A quote may have been cut short, so only the first characters are compared. */
function openingOf(text: string): string {
  return text.replace(/\s|…$/g, "").slice(0, 40);
}
