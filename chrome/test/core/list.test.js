// @vitest-environment happy-dom
import { describe, expect, test } from "vitest";
import { button, h } from "../../src/core/dom.ts";
import { list } from "../../src/core/list.ts";
import { scope, signal } from "../../src/core/signals.ts";

const item = (id, text = id) => ({ id, text });
const textsOf = (parent) => [...parent.children].map((child) => child.textContent);

function mount(initial, row = (each) => h("button", {}, each.value.text)) {
  const items = signal(initial);
  const parent = h("div");
  const focusFallback = h("div", { tabindex: "0" }, parent);
  document.body.replaceChildren(focusFallback);
  const end = scope(() => list(parent, { items: () => items.value, key: ({ id }) => id, row, focusFallback }));
  return { items, parent, focusFallback, end };
}

describe("a list", () => {
  test("adds, removes and orders rows, and keeps the elements of equal items", () => {
    const { items, parent } = mount([item("a"), item("b"), item("c")]);
    const [a, , c] = parent.children;
    items.value = [item("c"), item("d"), item("a")];
    expect(textsOf(parent)).toEqual(["c", "d", "a"]);
    expect(parent.children[0]).toBe(c);
    expect(parent.children[2]).toBe(a);
  });

  test("makes a row again when what it read has changed", () => {
    const { items, parent } = mount([item("a"), item("b")]);
    const [a, b] = parent.children;
    items.value = [item("b", "new"), item("a")];
    expect(textsOf(parent)).toEqual(["new", "a"]);
    expect([a.isConnected, b.isConnected]).toEqual([true, false]);
  });

  test("keeps the element and the focus of a row that reads its item in effects", () => {
    const { items, parent } = mount([item("a")], (each) => h("button", {}, () => each.value.text));
    const [a] = parent.children;
    a.focus();
    items.value = [item("first"), item("a", "new")];
    expect(textsOf(parent)).toEqual(["first", "new"]);
    expect(document.activeElement).toBe(a);
  });

  test.each([
    ["goes", []],
    ["is made again", [item("a", "new")]],
  ])("hands the focus to its fallback when the focused row %s", (_, next) => {
    const { items, parent, focusFallback } = mount([item("a")]);
    parent.children[0].focus();
    items.value = next;
    expect(document.activeElement).toBe(focusFallback);
  });

  test("ends a row's effects with the row, and all of them with the list", () => {
    const suffix = signal("1");
    const { items, parent, end } = mount([item("a"), item("b")], (each) =>
      h("p", {}, () => each.value.text + suffix.value),
    );
    const [a, b] = parent.children;
    items.value = [item("b")];
    suffix.value = "2";
    end();
    suffix.value = "3";
    expect([a.textContent, b.textContent]).toEqual(["a1", "b2"]);
  });
});

describe("an element", () => {
  test("shows a string as text, never as markup", () => {
    const words = "<img src=x>";
    for (const made of [h("p", {}, words), h("p", {}, () => words)]) {
      expect([made.childElementCount, made.textContent]).toEqual([0, words]);
    }
  });

  test("keeps its attributes and content up to date", () => {
    const isOn = signal(false);
    const attributes = { disabled: () => isOn.value, "aria-pressed": () => String(isOn.value) };
    const made = button(
      attributes,
      () => (isOn.value = true),
      () => isOn.value && h("b", {}, "On"),
    );
    expect([made.disabled, made.getAttribute("aria-pressed"), made.innerHTML]).toEqual([false, "false", ""]);
    made.click();
    expect([made.disabled, made.getAttribute("aria-pressed"), made.innerHTML]).toEqual([true, "true", "<b>On</b>"]);
  });
});
