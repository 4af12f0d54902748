// Page scripts share the SDK's window, so nothing from the frame is trusted to have its type.
// Each check returns a clean copy, or throws.
import type {
  DeclaredRevision,
  FromPage,
  Outline,
  Point,
  Rect,
  Target,
  View,
} from "../../../sdk/src/protocol/index.ts";

type Check<Value> = (value: unknown) => Value;

function reject(): never {
  throw new TypeError("the artifact sent a malformed message");
}

const nothing: Check<null> = () => null;
const flag: Check<boolean> = (value) => (typeof value === "boolean" ? value : reject());
const number: Check<number> = (value) => (typeof value === "number" && Number.isFinite(value) ? value : reject());
const count: Check<number> = (value) => (Number.isSafeInteger(value) && Number(value) >= 0 ? Number(value) : reject());

const text =
  (limit: number): Check<string> =>
  (value) =>
    typeof value === "string" ? value.slice(0, limit).toWellFormed() : reject();

const oneOf =
  <const Value>(...allowed: Value[]): Check<Value> =>
  (value) =>
    allowed.find((each) => each === value) ?? reject();

const orNull =
  <Value>(check: Check<Value>): Check<Value | null> =>
  (value) =>
    value === null ? null : check(value);

const optional =
  <Value>(check: Check<Value>): Check<Value | undefined> =>
  (value) =>
    value === undefined ? undefined : check(value);

const list =
  <Value>(check: Check<Value>, limit: number): Check<Value[]> =>
  (value) =>
    Array.isArray(value) ? Array.from(value.slice(0, limit), check) : reject();

const object =
  <Value>(checks: { [Key in keyof Required<Value>]: Check<Value[Key]> }): Check<Value> =>
  (value) => {
    if (typeof value !== "object" || value === null) reject();
    const fields = Object.entries<Check<unknown>>(checks).map(([key, check]) => [key, check(Reflect.get(value, key))]);
    return Object.fromEntries(fields) as Value;
  };

const short = text(1000);
const point = object<Point>({ x: number, y: number });
const rect = object<Rect>({ x: number, y: number, width: number, height: number });
const outline = object<Outline>({ box: rect, parts: list(rect, 300) });

const target = object<Target>({
  kind: oneOf("element", "text", "cell", "shape"),
  tag: short,
  element: count,
  generated: optional(flag),
  selector: short,
  label: short,
  quote: short,
  offset: optional(count),
  length: optional(count),
  prefix: optional(short),
  suffix: optional(short),
  row: optional(short),
  column: optional(short),
  rival: optional(count),
});

const view = object<View>({
  suffix: text(8000),
  scrolls: list(object({ selector: short, x: number, y: number }), 200),
  controls: list(object({ key: short, values: list(text(1_000_000), 200), focused: flag }), 1000),
});

const mode = oneOf("annotate", "explore");
const legend = list(
  object<DeclaredRevision>({ label: short, timestamp: short, summary: short, elements: list(count, 200) }),
  6,
);
// Not `text`, which would mend the lone surrogates that compressed values hold.
const stored: Check<string> = (value) => (typeof value === "string" ? value : reject());

const checks: { [Name in keyof FromPage]: Check<FromPage[Name]> } = {
  ready: object({ title: short, mode, legend }),
  patched: orNull(object({ title: short, mode, legend, scripted: flag })),
  restored: nothing,
  hover: orNull(object({ outline, name: short, spoken: short })),
  selection: orNull(outline),
  pick: object({ target, outline, at: point, link: text(8000), selected: text(1_000_000) }),
  dismiss: nothing,
  outlines: list(object({ id: short, outline: orNull(outline) }), 2000),
  view,
  toggleMode: nothing,
  stepPin: oneOf(1, -1),
  traverse: number,
  snapshot: text(1_000_000),
  navigate: object({ address: text(8000), newTab: flag }),
  strayed: short,
  stored: object({ area: oneOf("local", "session", "cookies"), key: orNull(stored), value: orNull(stored) }),
};

export function isMessageName(name: unknown): name is keyof FromPage {
  return typeof name === "string" && Object.hasOwn(checks, name);
}

/** The payload of a message, or undefined if it does not have that message's shape. */
export function checked<Name extends keyof FromPage>(name: Name, payload: unknown): FromPage[Name] | undefined {
  try {
    return checks[name](payload);
  } catch {
    return undefined;
  }
}

/** The pairs of strings in a list that was read back from the browser's storage. */
export function checkedItems(value: unknown): [string, string][] {
  const isPair = (item: unknown): item is [string, string] =>
    Array.isArray(item) && item.length === 2 && item.every((part) => typeof part === "string");
  return Array.isArray(value) ? value.filter(isPair) : [];
}
