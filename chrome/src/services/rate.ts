/** Returns a function that says whether one more fits in the last minute, and counts it if so. */
export function perMinute(limit: number): () => boolean {
  let times: number[] = [];
  return () => {
    const now = performance.now();
    times = times.filter((time) => now - time < 60_000);
    return times.length < limit && times.push(now) > 0;
  };
}
