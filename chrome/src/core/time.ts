export type Timer = ReturnType<typeof setTimeout>;

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Returns a function that says whether one more fits in the last minute, and counts it if so. */
export function perMinute(limit: number): () => boolean {
  let times: number[] = [];
  return () => {
    const now = performance.now();
    times = times.filter((time) => now - time < 60_000);
    if (times.length >= limit) return false;
    times.push(now);
    return true;
  };
}
