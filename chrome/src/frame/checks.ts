// The parts that a check of a message is made of. Each returns a clean copy, or throws.

export type Check<Value> = (value: unknown) => Value;

export function reject(): never {
  throw new TypeError("the artifact sent a malformed message");
}

export const nothing: Check<null> = () => null;
export const flag: Check<boolean> = (value) => (typeof value === "boolean" ? value : reject());
export const number: Check<number> = (value) =>
  typeof value === "number" && Number.isFinite(value) ? value : reject();
export const count: Check<number> = (value) =>
  Number.isSafeInteger(value) && Number(value) >= 0 ? Number(value) : reject();

export const text =
  (limit: number): Check<string> =>
  (value) =>
    typeof value === "string" ? value.slice(0, limit).toWellFormed() : reject();

/**
 * Takes every member of a union as a key. The union comes from where the check is used and never from these keys, so a
 * new member that is not listed fails to compile, where it would otherwise be dropped at run time.
 */
export const oneOf =
  <Value extends string>(members: NoInfer<Record<Value, true>>): Check<Value> =>
  (value) =>
    typeof value === "string" && Object.hasOwn(members, value) ? (value as Value) : reject();

export const orNull =
  <Value>(check: Check<Value>): Check<Value | null> =>
  (value) =>
    value === null ? null : check(value);

export const optional =
  <Value>(check: Check<Value>): Check<Value | undefined> =>
  (value) =>
    value === undefined ? undefined : check(value);

export const list =
  <Value>(check: Check<Value>, limit: number): Check<Value[]> =>
  (value) =>
    Array.isArray(value) ? Array.from(value.slice(0, limit), check) : reject();

export const object =
  <Value>(checks: { [Key in keyof Required<Value>]: Check<Value[Key]> }): Check<Value> =>
  (value) => {
    if (typeof value !== "object" || value === null) reject();
    const fields = Object.entries<Check<unknown>>(checks).map(([key, check]) => [key, check(Reflect.get(value, key))]);
    return Object.fromEntries(fields) as Value;
  };
