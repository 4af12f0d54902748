import { plural } from "../../core/text.ts";
import type { Changes } from "../../protocol.ts";

export function summaryOf(changes: Changes | undefined): string {
  if (!changes) return "The changes are not known yet.";
  const { base, total, blocks, rewritten } = changes;
  if (base === 0) return "That version is no longer kept.";
  if (rewritten) return "The page was rewritten, too much to compare in detail. Not every change is listed.";
  const others = otherChanges(changes);
  if (total === 0) return others ? `Only ${others} changed.` : "Nothing has changed.";
  const differing = `${plural(total, "block")} ${total === 1 ? "differs" : "differ"}`;
  const sentence = others ? `${differing}, and so do ${others}.` : `${differing}.`;
  return total > blocks.length ? `${sentence} The first ${blocks.length} are listed.` : sentence;
}

/** What differs besides the blocks. */
export function otherChanges({ styles, scripts, markup }: Changes): string {
  return [styles && "styles", scripts && "scripts", markup && "tags or attributes"].filter(Boolean).join(" and ");
}
