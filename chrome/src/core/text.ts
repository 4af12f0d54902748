export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Makes a sentence of one of the server's messages. A first word that is a path or a name keeps its case. */
export function asSentence(message: string): string {
  return message.replace(/^[a-z](?=[a-z]*( |$))/, (first) => first.toUpperCase()).replace(/[^.!?]$/, "$&.");
}

export function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}

export function formatBytes(size: number): string {
  const rounded = (value: number) => Number(value.toFixed(1));
  if (size >= 2 ** 20) return `${rounded(size / 2 ** 20)} MiB`;
  if (size >= 1024) return `${rounded(size / 1024)} KiB`;
  return `${size} bytes`;
}

// These are made when first needed, because making one takes longer than the rest of the page's start.
let clock: Intl.DateTimeFormat | undefined;
let calendar: Intl.DateTimeFormat | undefined;

/** The time of day, with the date unless it is today. */
export function formatTime(at: number): string {
  if (new Date(at).toDateString() === new Date().toDateString()) {
    clock ??= new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
    return clock.format(at);
  }
  calendar ??= new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  return calendar.format(at);
}

/** Decodes a path from an address. One that is not validly encoded stays as it is. */
export function decodePath(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
