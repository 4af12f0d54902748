import type { Needs } from "../app.ts";
import { recall, remember } from "../core/remembered.ts";
import { computed } from "../core/signals.ts";

type Parts = Needs<"boot" | "review" | "artifact" | "notes" | "writing">;

/** Opens the card again that was open when the review page was reloaded. */
export function resumeCard({ boot, review, artifact, notes, writing }: Parts): void {
  const key = `card:${boot.key}`;
  let hasResumed = false;
  const canResume = computed(() => review.isSynced.value && artifact.shown.value !== undefined);
  canResume.subscribe((can) => {
    if (!can || hasResumed) return;
    hasResumed = true;
    const promptId = recall("sessionStorage", key);
    const note = typeof promptId === "string" ? notes.get(promptId) : undefined;
    if (note?.state === "draft" && !writing.card.value) writing.open(note, { reveal: false });
    remember("sessionStorage", key, writing.card.value?.promptId);
  });
  writing.card.subscribe((card) => hasResumed && remember("sessionStorage", key, card?.promptId));
}
