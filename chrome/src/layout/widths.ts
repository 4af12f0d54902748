// The widths at which a layout issue was seen.
import { type Edition, type Issue, WidthTolerance } from "../protocol.ts";

export function isSameWidth(a: number, b: number): boolean {
  return Math.abs(a - b) <= WidthTolerance;
}

/** The widths whose last check found the issue, narrowest first. If it is gone from all, it is all of them. */
export function seenWidths({ widths }: Issue): number[] {
  const broken = widths.filter(({ gone }) => !gone);
  return (broken.length > 0 ? broken : widths).map(({ width }) => width);
}

/** The widths at which no check has looked for the issue in this edition. */
export function uncheckedWidths({ widths }: Issue, edition: Edition): number[] {
  return widths.filter(({ checked }) => isAfter(edition, checked)).map(({ width }) => width);
}

export function widthsInWords(widths: number[]): string {
  return `${widths.join(", ")} px`;
}

function isAfter(a: Edition, b: Edition): boolean {
  return a.revision === b.revision ? a.files_at > b.files_at : a.revision > b.revision;
}
