import { type Field, type Input, TagForm } from "./wire.gen.ts";

/** A name from code, as words: "retentionDays" and "retention_days" are both "Retention days". */
export function humanized(name: string): string {
  const words = name
    .replace(/([a-z])([A-Z])/g, (_, last: string, first: string) => `${last} ${first.toLowerCase()}`)
    .replace(/[-_[\]]+/g, " ")
    .trim();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

const maxFields = 40;

/** An answer as a person reads it. A script's data has no labels, so its names are made into words. */
export function fieldsIn(input: Input): Field[] {
  if (input.choices) return [];
  if (input.fields || input.tag === TagForm || !input.data) return input.fields ?? [];
  return flattened(JSON.parse(input.data), []).slice(0, maxFields);
}

function flattened(value: unknown, path: string[]): Field[] {
  const isPlain = (each: unknown) => typeof each !== "object" || each === null;
  const inWords = (each: unknown) => (typeof each === "boolean" ? (each ? "Yes" : "No") : String(each ?? ""));
  if (isPlain(value) || (Array.isArray(value) && value.every(isPlain))) {
    const words = [value].flat().map(inWords).join(", ");
    return words ? [{ label: humanized(path.join(" ")) || "Value", value: words }] : [];
  }
  return Object.entries(value as object)
    .slice(0, maxFields)
    .flatMap(([name, inner]) => flattened(inner, [...path, Array.isArray(value) ? String(Number(name) + 1) : name]));
}
