import { describe, expect, test } from "vitest";
import { advance, isLoading, nothingLoaded } from "../../src/frame/loading.ts";

const page = "plan.html";
const opened = (id, path = page) => ({ type: "opened", id, page: path });
const connected = (id, revision) => ({ type: "connected", id, load: { page, revision } });
const ready = (id, title = `Frame ${id}`) => ({ type: "ready", id, about: { title } });
const patched = (id, revision) => ({ type: "patched", id, revision, about: { title: "Patched" }, scripted: true });
const used = (id) => ({ type: "used", id });
const restored = (id) => ({ type: "restored", id });
const failed = (id) => ({ type: "failed", id });

const after = (state, ...events) => events.reduce(advance, state);
const settled = after(nothingLoaded, opened(1), connected(1, 1), ready(1));

describe("the first frame", () => {
  const connecting = after(nothingLoaded, opened(1), connected(1, 1));

  test("is loading until it is ready, and is then the screen", () => {
    expect([nothingLoaded, connecting, settled].map(isLoading)).toEqual([false, true, false]);
    expect(connecting.screen).toBeUndefined();
    expect(settled.screen).toMatchObject({ number: 1, load: { page, revision: 1 }, about: { title: "Frame 1" } });
  });

  test("is the screen as soon as it is pointed at", () => {
    expect(after(connecting, used(1))).toMatchObject({ phase: "first", screen: { load: { revision: 1 } } });
  });

  test("names its page if no SDK answers, until the next try", () => {
    const silent = after(nothingLoaded, opened(1), failed(1));
    expect(silent).toMatchObject({ phase: "settled", silentPage: page });
    expect(after(silent, opened(2)).silentPage).toBeUndefined();
  });

  test("is no longer silent once it answers after all", () => {
    expect(after(settled, failed(1), connected(1, 1), ready(1)).silentPage).toBeUndefined();
  });

  test("can become ready while a later one loads", () => {
    const state = after(connecting, opened(2), ready(1));
    expect(state).toMatchObject({ phase: "replacing", behind: { id: 2 }, screen: { load: { revision: 1 } } });
  });
});

describe("a later frame", () => {
  const behind = after(settled, opened(2), connected(2, 2), ready(2));

  test("leaves the screen alone until its view is restored", () => {
    expect(isLoading(behind)).toBe(true);
    expect(after(behind, used(2), patched(2, 3)).screen).toBe(settled.screen);
    expect(after(behind, restored(2))).toMatchObject({
      phase: "settled",
      front: { id: 2 },
      behind: undefined,
      screen: { number: 2, load: { revision: 2 }, about: { title: "Frame 2" } },
    });
  });

  test("that fails is dropped, and the screen stays", () => {
    const state = after(settled, opened(2, "gone.html"), failed(2));
    expect(state).toMatchObject({ phase: "settled", front: { id: 1 }, behind: undefined, silentPage: "gone.html" });
    expect(state.screen).toBe(settled.screen);
  });

  test("goes on loading when the one in front fails, and then clears that failure", () => {
    const state = after(behind, failed(1));
    expect(state).toMatchObject({ phase: "replacing", silentPage: page });
    expect(after(state, restored(2)).silentPage).toBeUndefined();
  });

  test.each([connected(2, 9), used(2), ready(2), restored(2), patched(2, 9), failed(2)])(
    "that was overtaken or replaced cannot say $type",
    (event) => {
      const overtaken = after(behind, opened(3));
      expect(advance(overtaken, event)).toBe(overtaken);
      const replaced = after(behind, restored(2), opened(3), connected(3, 3), ready(3), restored(3));
      expect(advance(replaced, event)).toBe(replaced);
    },
  );
});

describe("the frame on screen", () => {
  test("is the same screen however often it is used", () => {
    expect(after(settled, used(1), restored(1))).toBe(settled);
  });

  test("stays the same document when it is patched", () => {
    const state = after(settled, patched(1, 2));
    expect(state.screen).toEqual({
      number: 1,
      load: { page, revision: 2 },
      about: { title: "Patched" },
      isPatchedOverScripts: true,
    });
    expect(after(state, used(1))).toBe(state);
  });

  test("keeps its title when a script takes it elsewhere, until the new document is ready", () => {
    const state = after(settled, patched(1, 2), connected(1, 5), used(1));
    expect(state.screen).toMatchObject({ number: 2, about: { title: "Patched" }, isPatchedOverScripts: false });
    expect(after(state, ready(1, "Elsewhere")).screen).toMatchObject({ number: 2, about: { title: "Elsewhere" } });
  });
});
