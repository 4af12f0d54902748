import { beforeEach, describe, expect, test, vi } from "vitest";
import { Emitter } from "../../src/core/events.ts";
import { signal } from "../../src/core/signals.ts";
import { Retries } from "../../src/frame/retries.ts";
import { freshBrowser } from "../support.js";

beforeEach(() => {
  freshBrowser();
  vi.stubGlobal("location", new URL("http://127.0.0.1/session/key"));
});

const passTime = () => vi.advanceTimersByTimeAsync(30_000);

/** A frame whose next loads fail in the ways listed, on a server that gives every probe the `answer`. */
function openFrame(...failures) {
  const missed = new Emitter();
  const frame = { answer: "served", loads: 0, giveUp: vi.fn(), files: new Map(), missing: [] };
  const artifact = {
    openings: new Emitter(),
    arrivals: new Emitter(),
    stumbles: new Emitter(),
    isLoading: signal(false),
    on: (_, listener) => missed.listen(listener),
    addressOf: (page) => page,
    reload() {
      frame.loads++;
      artifact.openings.emit({});
      const why = failures.shift();
      if (why) return artifact.stumbles.emit({ page: "plan.html", why, retry: artifact.reload, giveUp: frame.giveUp });
      artifact.arrivals.emit({ isNewDocument: true });
      for (const file of frame.missing) missed.emit(file);
    },
  };
  const { trouble, absentFiles } = new Retries({
    boot: {
      artifact_base: "/artifact/token/",
      get guest() {
        return frame.guest;
      },
    },
    api: { probe: async (_, method) => (method === "GET" && frame.wholeAnswer) || frame.answer },
    artifact,
    resources: { files: signal(frame.files), hasFailures: signal(false) },
  });
  return Object.assign(frame, { trouble, absentFiles, load: artifact.reload });
}

describe("a page", () => {
  test.each([
    { failures: ["silent", "silent"], answer: "served", loads: 3, isGivenUp: false },
    { failures: ["unreachable"], answer: "served", loads: 2, isGivenUp: false },
    { failures: ["silent", "silent", "silent"], answer: "served", loads: 3, isGivenUp: true },
    { failures: ["silent"], answer: "refused", loads: 1, isGivenUp: true },
  ])("that fails with $failures and is $answer takes $loads loads", async ({ failures, answer, loads, isGivenUp }) => {
    const frame = Object.assign(openFrame(...failures), { answer });
    frame.load();
    await passTime();
    expect([frame.loads, frame.giveUp.mock.calls.length > 0]).toEqual([loads, isGivenUp]);
    expect(frame.trouble.value).toBeUndefined();
  });

  test("that cannot be reached is the network's trouble until it is back", async () => {
    const frame = Object.assign(openFrame("silent"), { answer: "unreachable" });
    frame.load();
    await passTime();
    expect([frame.loads, frame.trouble.value]).toEqual([1, "unreachable"]);
    frame.answer = "served";
    await passTime();
    expect([frame.loads, frame.trouble.value]).toEqual([2, undefined]);
  });

  test("whose hello keeps getting lost is never called silent", async () => {
    const frame = openFrame(...Array(100).fill("unreachable"));
    frame.load();
    await passTime();
    expect(frame.trouble.value).toBe("unreachable");
    expect(frame.loads).toBeLessThan(15);
  });

  test("that was taken to another address is left to the person", async () => {
    const frame = openFrame("left");
    frame.load();
    await passTime();
    expect([frame.loads, frame.trouble.value]).toEqual([1, "left"]);
  });
});

test.each([
  { name: "app.js", answer: "served", loads: 3, named: ["app.js"] },
  { name: "app.js", answer: "refused", loads: 1, named: [] },
  { name: "app.js", answer: "refused", guest: "Design", loads: 1, named: ["app.js"] },
  { name: "lost%20one.png", answer: "served", loads: 3, named: ["lost one.png"] },
  { name: "damaged.png", answer: "served", loads: 1, named: [] },
  { name: "../../api/key/link", answer: "served", loads: 1, named: [] },
])("$name, which is $answer but fails each time, takes $loads loads", async ({ name, loads, named, ...given }) => {
  const missing = [{ path: `/artifact/token/${name}`, isImage: name.endsWith(".png") }];
  const frame = Object.assign(openFrame(), given, { missing });
  frame.files.set("damaged.png", {});
  frame.load();
  await passTime();
  expect([frame.loads, frame.trouble.value, frame.absentFiles.value]).toEqual([loads, undefined, named]);

  frame.missing = [];
  frame.load();
  expect(frame.absentFiles.value).toEqual([]);
});

test.each(["site.css", "logo.png"])("%s is waited for while only its download keeps failing", async (name) => {
  const missing = [{ path: `/artifact/token/${name}`, isImage: name.endsWith(".png") }];
  const frame = Object.assign(openFrame(), { wholeAnswer: "unreachable", missing });
  frame.load();
  await passTime();
  expect([frame.loads, frame.trouble.value]).toEqual([2, "unreachable"]);
  Object.assign(frame, { wholeAnswer: "served", missing: [] });
  await passTime();
  expect([frame.loads, frame.trouble.value]).toEqual([3, undefined]);
});
