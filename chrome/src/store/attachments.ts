import { type Attachment, MaxFormBytes } from "../../../sdk/src/protocol/index.ts";
import type { ShownNote } from "./notes.ts";
import type { State } from "./state.ts";

/** A file that this browser holds until the server has it. */
export interface Upload {
  state: "reading" | "waiting" | "uploading" | "stored" | "failed";
  error?: string;
  /** The address of a picture of it. */
  preview?: string;
}

export const imageTypes = ["image/png", "image/jpeg", "image/webp"];

export function inBytes(size: number): string {
  const [unit, name] = size >= 2 ** 20 ? [2 ** 20, "MiB"] : size >= 1024 ? [1024, "KiB"] : [1, "bytes"];
  return `${Number((size / unit).toFixed(1))} ${name}`;
}

/** Why a file is not worth uploading, if it is not. */
export function tooLarge({ imageLimits }: State, { size, field }: Attachment): string | undefined {
  const limit = field ? MaxFormBytes : imageLimits.bytes;
  return size > limit ? `too large: ${inBytes(size)} is over the limit of ${inBytes(limit)}` : undefined;
}

/** Why one of a note's files keeps it from being sent, if it does. */
export function problemWith(state: State, all: readonly Attachment[], attachment: Attachment): string | undefined {
  const upload = state.uploads.get(attachment.upload);
  const own = attachment.id ? undefined : (upload?.error ?? tooLarge(state, attachment));
  if (own || attachment.field) return own;
  const { per_note, bytes_per_note } = state.imageLimits;
  const images = all
    .slice(0, all.indexOf(attachment) + 1)
    .filter((each) => !each.field && (each.id || !state.uploads.get(each.upload)?.error));
  if (images.length > per_note) return `a note takes at most ${per_note} images`;
  const bytes = images.reduce((sum, each) => sum + each.size, 0);
  return bytes > bytes_per_note ? `a note's images are limited to ${inBytes(bytes_per_note)} together` : undefined;
}

export function attachmentProblem(state: State, { attachments = [] }: ShownNote): string | undefined {
  for (const attachment of attachments) {
    const problem = problemWith(state, attachments, attachment);
    if (problem) return `${attachment.name} cannot be sent: ${problem}. Remove it or try again; the rest is kept.`;
  }
  return undefined;
}

/** Whether a note's files are still on their way from this browser. */
export function isUploading({ uploads }: State, note: ShownNote | undefined): boolean {
  const underWay = ["reading", "waiting", "uploading"];
  return (note?.attachments ?? []).some(({ upload }) => underWay.includes(uploads.get(upload)?.state ?? ""));
}
