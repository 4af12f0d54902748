import { afterEach, describe, expect, test, vi } from "vitest";
import { field, isEqual, stable } from "../../src/core/derive.ts";
import { Emitter } from "../../src/core/events.ts";
import { action, batch, computed, effect, scope, signal, untracked } from "../../src/core/signals.ts";

/** Returns the list of what `read` gave at each run of an effect. */
function record(read) {
  const seen = [];
  effect(() => void seen.push(read()));
  return seen;
}

function catchReports() {
  const messages = [];
  vi.stubGlobal("reportError", (error) => messages.push(error.message));
  return messages;
}

afterEach(() => vi.unstubAllGlobals());

describe("an effect", () => {
  test("runs at once and after each change, until it is ended", () => {
    const count = signal(0);
    const seen = [];
    const stop = effect(() => void seen.push(count.value));
    count.value = 1;
    count.value = 1;
    stop();
    count.value = 2;
    expect(seen).toEqual([0, 1]);
  });

  test("depends only on what its last run read", () => {
    const [useFirst, first, second] = [signal(true), signal("a"), signal("x")];
    const seen = record(() => (useFirst.value ? first.value : second.value));
    second.value = "y";
    useFirst.value = false;
    first.value = "b";
    expect(seen).toEqual(["a", "y"]);
  });

  test("does not depend on what it peeks at, reads untracked or hands to an action", () => {
    const count = signal(0);
    const seen = record(() => count.peek() + untracked(() => count.value) + action(() => count.value)());
    count.value = 1;
    expect(seen).toEqual([0]);
  });

  test("cleans up before each run and at its end", () => {
    const count = signal(0);
    const cleaned = [];
    const stop = effect(() => {
      const { value } = count;
      return () => cleaned.push(value);
    });
    count.value = 1;
    stop();
    expect(cleaned).toEqual([0, 1]);
  });

  test("ends the effects that it made, before they see data that has gone", () => {
    const person = signal({ name: "Ada" });
    const seen = [];
    effect(() => {
      if (person.value) effect(() => void seen.push(person.value.name));
    });
    person.value = undefined;
    expect(seen).toEqual(["Ada"]);
  });

  test("that was made in a scope ends with the scope, and not with the effect around it", () => {
    const [outer, inner] = [signal(0), signal(0)];
    let seen;
    let end;
    effect(() => {
      if (outer.value === 0) end = scope(() => (seen = record(() => inner.value)));
    });
    outer.value = 1;
    inner.value = 1;
    end();
    inner.value = 2;
    expect(seen).toEqual([0, 1]);
  });

  test("that throws stops neither the writer nor other effects, and runs again later", () => {
    const reports = catchReports();
    const count = signal(0);
    const failing = record(() => {
      if (count.value === 1) throw new Error("broken");
      return count.value;
    });
    const sound = record(() => count.value);
    count.value = 1;
    count.value = 2;
    expect({ reports, failing, sound }).toEqual({ reports: ["broken"], failing: [0, 2], sound: [0, 1, 2] });
  });

  test("that never settles is reported", () => {
    const reports = catchReports();
    const count = signal(0);
    effect(() => void count.value++);
    expect(reports).toEqual(["effects keep triggering each other"]);
  });
});

describe("a computed value", () => {
  test("is worked out only when it is read and out of date", () => {
    const count = signal(1);
    const double = vi.fn(() => count.value * 2);
    const doubled = computed(double);
    count.value = 2;
    expect(double).not.toHaveBeenCalled();
    expect([doubled.value, doubled.value]).toEqual([4, 4]);
    expect(double).toHaveBeenCalledOnce();
  });

  test("never shows a mix of old and new values", () => {
    const count = signal(1);
    const [doubled, tripled] = [computed(() => count.value * 2), computed(() => count.value * 3)];
    const seen = record(() => `${doubled.value} ${tripled.value}`);
    count.value = 2;
    expect(seen).toEqual(["2 3", "4 6"]);
  });

  test("does not disturb its readers when its result is the same", () => {
    const whole = signal({ name: "a", tags: ["x"] });
    const name = field(whole, "name");
    const tags = stable(() => whole.value.tags);
    const seen = record(() => [name.value, ...tags.value].join());
    whole.value = { name: "a", tags: ["x"] };
    whole.value = { name: "a", tags: ["y"] };
    expect(seen).toEqual(["a,x", "a,y"]);
  });

  test("follows its sources again after a time with no reader", () => {
    const count = signal(1);
    const doubled = computed(() => count.value * 2);
    doubled.subscribe(() => {})();
    count.value = 2;
    const seen = record(() => doubled.value);
    count.value = 3;
    expect(seen).toEqual([4, 6]);
  });

  test("throws its function's error at each reader, and recovers", () => {
    const text = signal("{");
    const parsed = computed(() => JSON.parse(text.value));
    expect(() => parsed.value).toThrow(SyntaxError);
    text.value = "7";
    expect(parsed.value).toBe(7);
  });

  test("cannot depend on itself", () => {
    const loop = computed(() => loop.value);
    expect(() => loop.value).toThrow("depends on itself");
  });
});

describe("a batch", () => {
  test("runs each effect once, at its end, while reads inside it are up to date", () => {
    const [a, b] = [signal(1), signal(1)];
    const sum = computed(() => a.value + b.value);
    const seen = record(() => sum.value);
    const inside = batch(() => {
      a.value = 2;
      batch(() => (b.value = 3));
      return [sum.value, seen.length];
    });
    expect({ inside, seen }).toEqual({ inside: [5, 1], seen: [2, 5] });
  });

  test("that puts a value back runs nothing", () => {
    const count = signal(0);
    const seen = record(() => count.value);
    batch(() => {
      count.value = 1;
      count.value = 0;
    });
    expect(seen).toEqual([0]);
  });
});

test("an event reaches every listener each time, even past one that throws", () => {
  const reports = catchReports();
  const events = new Emitter();
  const heard = [];
  events.listen(() => {
    throw new Error("broken");
  });
  const stop = events.listen((payload) => heard.push(payload));
  events.emit("a");
  events.emit("a");
  stop();
  events.emit("b");
  expect({ heard, reports: reports.length }).toEqual({ heard: ["a", "a"], reports: 3 });
});

test.each([
  [{ a: [1, { b: 2 }] }, { a: [1, { b: 2 }] }, true],
  [{ a: undefined }, {}, true],
  [{}, { a: 1 }, false],
  [[1], [1, 2], false],
  [new Map(), new Map([[1, 2]]), false],
])("isEqual(%j, %j) is %s", (a, b, expected) => expect(isEqual(a, b)).toBe(expected));
