import { beforeEach, expect, test, vi } from "vitest";
import { Frame } from "../../src/frame/frame.ts";
import { freshBrowser } from "../support.js";

beforeEach(() => {
  freshBrowser();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  const createElement = () => Object.assign(new EventTarget(), { setAttribute() {}, contentWindow: {} });
  vi.stubGlobal("document", { createElement });
});

/** Plays what happens in a frame, where a number is a pause in milliseconds, and returns how it failed. */
async function failuresOf(steps, post = async () => ({ page: "plan.html", revision: 1 })) {
  const failures = [];
  const frame = new Frame({ post }, { connected() {}, message() {}, failed: (why) => failures.push(why) });
  frame.mount({ append() {} }, "plan.html", "");
  let port;
  const actions = {
    hello() {
      port = { close() {}, postMessage() {} };
      const message = { source: frame.element.contentWindow, data: { lavishNonce: "nonce" }, ports: [port] };
      dispatchEvent(Object.assign(new Event("message"), message));
    },
    ready: () => port.onmessage({ data: ["ready", {}] }),
    load: () => frame.element.dispatchEvent(new Event("load")),
  };
  for (const step of [...steps, 10_000]) {
    actions[step]?.();
    await vi.advanceTimersByTimeAsync(typeof step === "number" ? step : 0);
  }
  return failures;
}

test.each([
  ["loads", ["hello", "ready", "load"], []],
  ["goes on to a slow page of the review", ["hello", "ready", "load", "hello", 5000, "ready", "load"], []],
  ["has no SDK", ["load"], ["silent"]],
  ["leaves while it is parsed", ["hello", "load"], ["silent"]],
  ["leaves as soon as it has loaded", ["hello", "ready", "load", 100, "load"], ["silent"]],
  ["leaves later", ["hello", "ready", "load", 5000, "load"], ["left"]],
])("a document that %s", async (_, steps, failures) => {
  vi.spyOn(console, "warn").mockImplementation(() => {});
  expect(await failuresOf(steps)).toEqual(failures);
});

test("a hello that the server could not be asked about is the network's failure", async () => {
  expect(await failuresOf(["hello", "load"], () => Promise.reject(new TypeError("offline")))).toEqual(["unreachable"]);
});
