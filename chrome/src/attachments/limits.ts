import { formatBytes } from "../core/text.ts";
import { type Attachment, type ImageLimits, MaxFormBytes } from "../protocol.ts";

/** Why a file is not worth uploading, if it is not. */
export function sizeProblem({ size, field }: Attachment, limits: ImageLimits): string | undefined {
  const limit = field ? MaxFormBytes : limits.bytes;
  return size > limit ? `too large: ${formatBytes(size)} is over the limit of ${formatBytes(limit)}` : undefined;
}

/** Why these images cannot all be on one note, if they cannot. */
export function imagesProblem(images: Attachment[], { per_note, bytes_per_note }: ImageLimits): string | undefined {
  if (images.length > per_note) return `a note takes at most ${per_note} images`;
  const bytes = images.reduce((sum, { size }) => sum + size, 0);
  return bytes > bytes_per_note ? `a note's images are limited to ${formatBytes(bytes_per_note)} together` : undefined;
}
