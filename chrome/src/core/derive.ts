import { computed, type ReadonlySignal } from "./signals.ts";

/** One field of a signal's value. Its readers are not disturbed when another field changes. */
export function field<Whole, Key extends keyof Whole>(
  whole: ReadonlySignal<Whole>,
  key: Key,
): ReadonlySignal<Whole[Key]> {
  return computed(() => whole.value[key]);
}

/** A computed value for plain data. It keeps its last result for as long as new ones are equal to it. */
export function stable<Value>(compute: () => Value): ReadonlySignal<Value> {
  let last: { result: Value } | undefined;
  return computed(() => {
    const result = compute();
    if (!last || !isEqual(last.result, result)) last = { result };
    return last.result;
  });
}

/** Compares arrays and plain objects by content, and anything else by identity. A missing field equals undefined. */
export function isEqual(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, i) => isEqual(item, b[i]));
  }
  if (!isPlainObject(a) || !isPlainObject(b)) return false;
  return Object.keys({ ...a, ...b }).every((key) => isEqual(a[key], b[key]));
}

function isPlainObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}
