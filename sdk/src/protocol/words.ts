/** A name from code, as words: "retentionDays" and "retention_days" are both "Retention days". */
export function humanized(name: string): string {
  const words = name
    .replace(/([a-z])([A-Z])/g, (_, last: string, first: string) => `${last} ${first.toLowerCase()}`)
    .replace(/[-_[\]]+/g, " ")
    .trim();
  return words.charAt(0).toUpperCase() + words.slice(1);
}
