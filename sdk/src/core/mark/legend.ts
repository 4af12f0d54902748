import type { DeclaredRevision } from "../../protocol/index.ts";
import { clip } from "../dom/text.ts";
import { sourceOf } from "../locate/positions.ts";

const limits = { bytes: 64 * 1024, entries: 6, marks: 200 };

/** The rounds of changes that the page declares. A registry that is malformed is ignored. */
export function readLegend(): DeclaredRevision[] {
  const registry = document.querySelector("script[data-lavish-revisions]")?.textContent ?? "";
  if (!registry || registry.length > limits.bytes) return [];
  const marked = [...document.querySelectorAll("[data-lavish-revision]")].slice(0, limits.marks);
  const legend = new Map<string, DeclaredRevision>();
  for (const entry of parseList(registry)) {
    const field = (name: string, limit: number) => {
      const value: unknown = Reflect.get(Object(entry), name);
      return typeof value === "string" ? clip(value.trim(), limit) : "";
    };
    const id = field("id", 61);
    if (!/^\S{1,60}$/.test(id) || legend.has(id) || legend.size === limits.entries) continue;
    const elements = marked
      .filter((each) => each.getAttribute("data-lavish-revision") === id)
      .map((each) => sourceOf(each).number);
    legend.set(id, {
      label: field("label", 80) || id,
      timestamp: field("timestamp", 40),
      summary: field("summary", 400),
      elements,
    });
  }
  return [...legend.values()];
}

function parseList(text: string): unknown[] {
  try {
    const parsed: unknown = JSON.parse(text);
    return Array.isArray(parsed) ? parsed : [];
  } catch {
    return [];
  }
}
