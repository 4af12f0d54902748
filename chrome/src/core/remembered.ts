// Conveniences that a browser may refuse to store. No note goes here.

type Area = "localStorage" | "sessionStorage";

export function recall(area: Area, key: string): unknown {
  try {
    return JSON.parse(window[area].getItem(`lavish:${key}`) ?? "null");
  } catch {
    return null;
  }
}

export function remember(area: Area, key: string, value: unknown): void {
  try {
    window[area].setItem(`lavish:${key}`, JSON.stringify(value ?? null));
  } catch {
    // The page works without it.
  }
}
