// The files that the person has chosen in the page's fields.
import type { View } from "../../protocol/index.ts";

export function isFileField(control: Element): control is HTMLInputElement {
  return control instanceof HTMLInputElement && control.type === "file";
}

export function filesIn(control: Element): File[] | undefined {
  return isFileField(control) ? [...(control.files ?? [])] : undefined;
}

/** Returns whether the field took them. */
export function setFiles(field: HTMLInputElement, files: File[]): boolean {
  if (files.length === 0 || (files.length > 1 && !field.multiple)) return false;
  const list = new DataTransfer();
  for (const file of files) list.items.add(file);
  field.files = list.files;
  return true;
}

/** The names of the files that were in a field before, and are in none now. */
export function lostFiles(before: View["controls"], now: View["controls"], consumed: WeakSet<File>): string[] {
  const held = new Set(now.flatMap(({ files = [] }) => files.map(identityOf)));
  const chosen = before.flatMap(({ files = [] }) => files);
  return chosen.filter((file) => !held.has(identityOf(file)) && !consumed.has(file)).map(({ name }) => name);
}

/** A browser may hand out another object for a file that was put into a field. */
function identityOf({ name, size }: File): string {
  return `${size} ${name}`;
}
