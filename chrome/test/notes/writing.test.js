import { beforeEach, describe, expect, test } from "vitest";
import { Emitter } from "../../src/core/events.ts";
import { computed, signal } from "../../src/core/signals.ts";
import { Writing } from "../../src/notes/writing.ts";
import { MaxNoteBytes } from "../../src/protocol.ts";
import { freshBrowser, openTab, stored } from "../support.js";

beforeEach(freshBrowser);

const load = { page: "plan.html", revision: 1 };
const heading = { kind: "element", tag: "h1", element: 1, selector: "h1", label: "Heading", quote: "Plan" };
const paragraph = { kind: "element", tag: "p", element: 2, selector: "p", label: "Paragraph", quote: "Retries" };
const outline = { box: { x: 0, y: 0, width: 90, height: 20 }, parts: [] };

/** A tab that shows a page on which every target is where it was picked. The server has the given notes. */
function openPage(...storedNotes) {
  const tab = openTab();
  const listeners = {};
  const shown = signal(load);
  const artifact = {
    shown,
    page: computed(() => shown.value.page),
    arrivals: new Emitter(),
    on: (name, listener) => (listeners[name] = listener),
  };
  const placementOf = ({ prompt_id, anchor }) => [prompt_id, { status: "exact", element: anchor?.element }];
  const writing = new Writing({
    ...tab,
    artifact,
    spotlight: { revealNote() {} },
    outlines: { byMark: signal(new Map()), assume() {} },
    placements: { byMark: computed(() => new Map(tab.notes.unsent.value.map(placementOf))) },
  });
  tab.update({ notes: storedNotes });

  function pick(target) {
    listeners.pick({ target, outline, at: { x: 5, y: 5 }, link: "", selected: target.quote });
    return writing.card.value;
  }

  function edit(promptId) {
    writing.open(tab.notes.get(promptId));
    return writing.editor.value;
  }

  const unsent = () => tab.notes.unsent.value;
  return { ...tab, artifact, writing, pick, edit, unsent, clickAway: listeners.dismiss };
}

describe("a card", () => {
  test("stores a draft only while it has words", () => {
    const { writing, pick, unsent } = openPage();
    const card = pick(heading);
    expect(unsent()).toEqual([]);
    writing.type(card, "S");
    expect(unsent()).toMatchObject([{ state: "draft", prompt: "S", anchor: { ...heading, ...load } }]);
    writing.type(card, "");
    expect(unsent()).toEqual([]);
    expect(writing.card.value).toBe(card);
  });

  test.each([
    ["queues its words", "Shorter", [{ state: "queued", prompt: "Shorter" }]],
    ["leaves nothing if it is blank", "  ", []],
  ])("closes and %s", (_, words, left) => {
    const { writing, pick, unsent } = openPage();
    const card = pick(heading);
    writing.type(card, words);
    expect(writing.queue(card)).toBe(true);
    expect(unsent()).toMatchObject(left);
    expect(writing.card.value).toBeUndefined();
  });

  test("stays open with words that are too many to send", () => {
    const { writing, pick, unsent } = openPage();
    const card = pick(heading);
    writing.type(card, "é".repeat(MaxNoteBytes / 2 + 1));
    expect(writing.queue(card)).toBe(false);
    expect(unsent().map(({ state }) => state)).toEqual(["draft"]);
    expect(writing.card.value).toBe(card);
  });

  test("closes at a stray click only if it is empty", () => {
    const { writing, pick, clickAway } = openPage();
    pick(heading);
    clickAway();
    expect(writing.card.value).toBeUndefined();
    const card = pick(heading);
    writing.type(card, "Shorter");
    clickAway();
    expect(writing.card.value).toBe(card);
  });

  test("leaves its draft with its target when another is picked, and finds it there again", () => {
    const { writing, pick, unsent } = openPage();
    const first = pick(heading);
    writing.type(first, "Shorter");
    writing.type(pick(paragraph), "Why?");
    expect(unsent()).toMatchObject([
      { prompt: "Shorter", anchor: heading },
      { prompt: "Why?", anchor: paragraph },
    ]);
    expect(pick(heading).promptId).toBe(first.promptId);
  });

  test("closes on another page, and keeps its draft", () => {
    const { writing, artifact, pick, unsent } = openPage();
    writing.type(pick(heading), "Shorter");
    artifact.shown.value = { page: "other.html", revision: 2 };
    artifact.arrivals.emit({ isNewPage: true });
    expect(writing.card.value).toBeUndefined();
    expect(unsent()).toMatchObject([{ prompt: "Shorter", anchor: load }]);
  });

  test("does not open in an ended review", () => {
    const { update, pick } = openPage();
    update({ ended_by: "agent" });
    expect(pick(heading)).toBeUndefined();
  });

  test("that is discarded can be brought back, once", () => {
    const { writing, notices, pick, unsent } = openPage();
    const card = pick(heading);
    writing.type(card, "Shorter");
    writing.discard(card);
    expect(unsent()).toEqual([]);
    notices.undo();
    notices.undo();
    expect(unsent()).toMatchObject([{ state: "draft", prompt: "Shorter", anchor: heading }]);
  });

  test("keeps a begun note when it turns to a suggestion, which may ask to delete", () => {
    const { writing, pick, unsent } = openPage();
    writing.type(pick(heading), "Shorter");
    writing.suggest(writing.card.value);
    writing.type(writing.card.value, "");
    writing.queue(writing.card.value);
    expect(unsent()).toMatchObject([
      { state: "draft", prompt: "Shorter" },
      { state: "queued", prompt: "", old: "Plan" },
    ]);
  });
});

describe("a queued note that is open", () => {
  test("stays queued as it is typed in, and Escape restores its words", () => {
    const { writing, edit, unsent } = openPage(stored("a", "queued", { prompt: "Shorter" }));
    const editor = edit("a");
    writing.type(editor, "Longer");
    expect(unsent()).toMatchObject([{ state: "queued", prompt: "Longer" }]);
    writing.discard(editor);
    expect(unsent()).toMatchObject([{ state: "queued", prompt: "Shorter" }]);
  });

  test.each([
    ["sends", { notes: [stored("a", "sent")] }],
    ["removes", { removed: ["a"] }],
  ])("closes when another tab %s it", (_, change) => {
    const { writing, update, edit } = openPage(stored("a", "queued"));
    expect(edit("a")).toBeDefined();
    update(change);
    expect(writing.editor.value).toBeUndefined();
  });
});

describe("a target that has a queued note", () => {
  const queued = stored("a", "queued", { prompt: "Shorter", anchor: { ...heading, ...load } });

  test("gets a new note when it is picked again", () => {
    const { writing, pick, unsent } = openPage(queued);
    const card = pick(heading);
    writing.type(card, "Bolder");
    expect(card.earlier).toBe("a");
    expect(unsent().map(({ prompt }) => prompt)).toEqual(["Shorter", "Bolder"]);
  });

  test("offers that note, and keeps what was begun when the offer is taken", () => {
    const { writing, pick, unsent } = openPage(queued);
    writing.type(pick(heading), "Bolder");
    writing.openEarlier(writing.card.value);
    writing.type(writing.card.value, "Much shorter");
    expect(unsent()).toMatchObject([
      { state: "queued", prompt: "Much shorter" },
      { state: "draft", prompt: "Bolder" },
    ]);
  });
});

describe("a note's kind", () => {
  test.each([
    [["delete"], [{ state: "queued", intent: "delete" }]],
    [["blocking", "praise"], [{ intent: "praise", blocking: undefined }]],
    [["blocking", "delete"], [{ intent: "delete", blocking: true }]],
    [["praise", "blocking"], []],
    [["question"], []],
    [["delete", "delete"], []],
  ])("decides whether it is queued with no words, after %j", (pressed, left) => {
    const { writing, pick, unsent } = openPage();
    const card = pick(heading);
    for (const which of pressed) writing.toggleKind(card, which);
    writing.queue(card);
    expect(unsent()).toMatchObject(left);
  });

  test("outlasts the words, in a card and in the message box", () => {
    const { writing, pick, unsent } = openPage();
    const card = pick(heading);
    writing.toggleKind(card, "question");
    writing.toggleKind(undefined, "blocking");
    for (const words of ["W", ""]) {
      writing.type(card, words);
      writing.typeMessage(words);
    }
    expect(unsent()).toMatchObject([{ intent: "question" }, { blocking: true }]);
  });

  test("leaves no draft by itself at a stray click", () => {
    const { writing, pick, clickAway, unsent } = openPage();
    writing.toggleKind(pick(heading), "question");
    clickAway();
    expect([writing.card.value, unsent()]).toEqual([undefined, []]);
  });
});

describe("a queued note's images", () => {
  const [first, second] = ["one", "two"].map((name) => ({ upload: name, name }));

  test("and its kind go back to what they were at Cancel", () => {
    const { writing, notes, edit } = openPage(stored("a", "queued", { attachments: [first], blocking: true }));
    const editor = edit("a");
    writing.detach("a", "one");
    writing.attach(editor, [second]);
    writing.toggleKind(editor, "praise");
    writing.discard(editor);
    expect(notes.get("a")).toMatchObject({ attachments: [first], intent: undefined, blocking: true });
  });

  test.each([
    ["with words", "Look"],
    ["that has nothing else", ""],
  ])("can be brought back to a note %s", (_, prompt) => {
    const { writing, notices, unsent } = openPage(stored("a", "queued", { prompt, attachments: [first] }));
    writing.detach("a", "one");
    notices.undo();
    expect(unsent()).toMatchObject([{ prompt, attachments: [first] }]);
  });
});

describe("a note that the page's script queued", () => {
  const scripted = (edited) => stored("a", "queued", { prompt: "Run this", input: { by_page: true, edited } });

  test.each([
    ["is the person's once it is reworded", ["Run that"], "queue", true],
    ["is still the page's after Escape", ["Run that"], "discard", undefined],
    ["is still the page's when its words are typed back", ["Run that", "Run this"], "queue", undefined],
    ["is still the page's with only a space added", ["Run this "], "queue", undefined],
  ])("%s", (_, typed, finish, edited) => {
    const { writing, notes, edit } = openPage(scripted());
    const editor = edit("a");
    for (const words of typed) writing.type(editor, words);
    writing[finish](editor);
    expect(notes.get("a").input).toEqual({ by_page: true, edited });
  });

  test("stays the person's after Escape if they had reworded it before", () => {
    const { writing, notes, edit } = openPage(scripted(true));
    const editor = edit("a");
    writing.type(editor, "Run that");
    writing.discard(editor);
    expect(notes.get("a")).toMatchObject({ prompt: "Run this", input: { edited: true } });
  });
});

test("the message box takes up an earlier visit's draft, but not the losing side of a conflict", () => {
  const { writing, unsent } = openPage(stored("kept-1", "draft"), stored("left", "draft", { order: 2 }));
  writing.typeMessage("left, and more");
  expect(writing.message.value).toMatchObject({ prompt_id: "left", prompt: "left, and more" });
  writing.typeMessage("");
  expect(unsent().map(({ prompt_id }) => prompt_id)).toEqual(["kept-1"]);
  expect(writing.message.value).toBeUndefined();
});

test("a pick moves an unsent note that waits for a target, and repeats a sent one", () => {
  const anchor = { ...heading, ...load };
  const { writing, pick, unsent } = openPage(stored("a", "queued", { anchor }), stored("b", "sent", { anchor, id: 7 }));
  for (const promptId of ["a", "b"]) {
    writing.reattachOnPick(promptId);
    expect(pick(paragraph)).toBeUndefined();
  }
  expect(unsent()).toMatchObject([
    { prompt_id: "a", anchor: paragraph },
    { state: "queued", prompt: "b", anchor: paragraph, reply_to: 7 },
  ]);
});

test("a reply goes back to the one that was begun, and a blank one is not kept", () => {
  const sent = stored("a", "sent", { id: 7 });
  const { writing, unsent } = openPage(sent);
  writing.replyTo(sent);
  writing.closeEditors();
  expect(unsent()).toEqual([]);
  writing.replyTo(sent);
  writing.type(writing.editor.value, "Not yet");
  writing.closeEditors();
  writing.replyTo(sent);
  expect(unsent()).toMatchObject([{ prompt_id: writing.editor.value.promptId, prompt: "Not yet", reply_to: 7 }]);
});
