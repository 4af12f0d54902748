// The parts that hold a person's words, put together around a scripted server and an in-memory IndexedDB.
import { IDBFactory, IDBKeyRange } from "fake-indexeddb";
import { onTestFinished, vi } from "vitest";
import { Database } from "../src/core/database.ts";
import { Emitter } from "../src/core/events.ts";
import { signal } from "../src/core/signals.ts";
import { Notes } from "../src/notes/notes.ts";
import { Threads } from "../src/notes/threads.ts";
import { Outbox } from "../src/outbox/outbox.ts";
import { Review } from "../src/review/review.ts";
import { Notices } from "../src/shell/notices.ts";

export const reviewKey = "0123456789abcdef";

/** A note as the server describes it. */
export function stored(prompt_id, state, more) {
  return { prompt_id, state, prompt: prompt_id, order: 1, version: 1, ...more };
}

/** Gives one test an empty browser. Its timers run only when the test advances them. */
export function freshBrowser() {
  const window = new EventTarget();
  vi.stubGlobal("indexedDB", new IDBFactory());
  vi.stubGlobal("IDBKeyRange", IDBKeyRange);
  vi.stubGlobal("addEventListener", window.addEventListener.bind(window));
  vi.stubGlobal("dispatchEvent", window.dispatchEvent.bind(window));
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => {
    vi.useRealTimers();
    vi.unstubAllGlobals();
  });
}

/**
 * Opens a tab. Each of its requests waits in `requests` until the test calls its `resolve` or `reject`.
 * `adoptable` answers for the server whose the writes of an earlier release are.
 */
export function openTab({ key = reviewKey, guest, adoptable = async (asked) => asked } = {}) {
  const requests = [];
  const api = {
    post(route, body) {
      if (route === "writers") return adoptable(body);
      return new Promise((resolve, reject) => requests.push({ route, ...body, resolve, reject }));
    },
    tell: vi.fn(),
  };
  const parts = {
    boot: { key, page: "plan.html", guest, guest_mark: guest },
    api,
    database: new Database(),
    connection: { isOpen: signal(true), isRefused: signal(false), messages: new Emitter() },
    viewport: { notableWidth: () => undefined },
  };
  parts.review = new Review(parts);
  parts.notices = new Notices(parts);
  parts.outbox = new Outbox(parts);
  parts.notes = new Notes(parts);
  parts.threads = new Threads(parts);

  /** Delivers an update from the server. */
  function update(fields) {
    parts.connection.messages.emit({ update: { version: 1, presence: { state: "waiting" }, ...fields } });
  }

  return { ...parts, requests, update };
}

/** Lets every promise that can settle do so. */
export function settle() {
  return new Promise((resolve) => setImmediate(resolve));
}
