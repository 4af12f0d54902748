import { describe, expect, test } from "vitest";
import { checked, isMessageName } from "../src/services/payloads.ts";
import { composerDraft, notesOf, queueOf } from "../src/store/notes.ts";
import { applyUpdate, initialState } from "../src/store/state.ts";
import { questionCount, roundsOf } from "../src/store/threads.ts";

const note = (prompt_id, state, prompt = prompt_id, order = 1) => ({ prompt_id, state, prompt, order, version: 1 });
const pending = (change, confirmedAt) => ({ write: { writer: "w", seq: 1, ...change }, bytes: 0, confirmedAt });
const put = (prompt_id, state, prompt, confirmedAt) =>
  pending({ put: { prompt_id, state, prompt, base: 0 } }, confirmedAt);
const stateWith = (notes, writes = []) => ({
  ...initialState(),
  notes: new Map(notes.map((each) => [each.prompt_id, each])),
  pending: writes,
});
const updated = (state, update) => ({ ...state, ...applyUpdate(state, { presence: { state: "waiting" }, ...update }) });

describe("pending writes", () => {
  test("show at once, after what is stored", () => {
    const state = stateWith([note("a", "queued", "a", 7)], [put("b", "queued", "new"), put("a", "queued", "edited")]);
    expect(queueOf(state).map((each) => each.prompt)).toEqual(["edited", "new"]);
  });

  test("never change or remove a note that was sent", () => {
    const sent = note("a", "sent");
    const writes = [
      put("a", "draft", "stale"),
      pending({ remove: { prompt_id: "a" } }),
      pending({ send: { prompt_ids: ["a"] } }),
    ];
    expect(notesOf(stateWith([sent], writes)).get("a")).toBe(sent);
  });

  test("stay until the server's copy includes them", () => {
    const state = stateWith([], [put("a", "draft", "typed", 5)]);
    expect(composerDraft(updated(state, { version: 4 })).prompt).toBe("typed");
    expect(updated(state, { version: 5 }).pending).toEqual([]);
  });
});

test("a full update wins over what the tab knew, but not over what it has yet to deliver", () => {
  const state = stateWith([note("removed elsewhere", "queued")], [put("typed offline", "queued", "x")]);
  const after = updated(state, { full: true, version: 9, notes: [note("new", "queued")] });
  expect([...notesOf(after).keys()]).toEqual(["new", "typed offline"]);
});

describe("messages from the artifact", () => {
  const outline = { box: { x: 0, y: 0, width: 1, height: 1 }, parts: [] };
  const target = { kind: "element", tag: "p", element: 1, selector: "p", label: "Paragraph", quote: "words" };
  const pick = (change) =>
    checked("pick", { target: { ...target, ...change }, outline, at: { x: 0, y: 0 }, link: "", selected: "" });

  test("are copied without what does not belong", () => {
    expect(pick({ page: "../elsewhere.html", revision: 1 }).target).toEqual(target);
  });

  test.each([{ element: 1.5 }, { element: -1 }, { element: 1e300 }, { quote: {} }, { kind: "other" }, { offset: "1" }])(
    "are dropped when they hold %j",
    (change) => expect(pick(change)).toBeUndefined(),
  );

  test("cannot name anything but a message", () => {
    expect(["pick", "constructor", "__proto__", 7].map(isMessageName)).toEqual([true, false, false, false]);
  });
});

test("a round is one's own send, and not an answer with the edits that went along", () => {
  const sent = (at, more) => ({ ...note(JSON.stringify([at, more]), "sent"), sent_at: at, sent_revision: at, ...more });
  const answer = { input: { question: 9 } };
  const notes = [
    sent(1),
    sent(2, { theirs: true }),
    sent(3, answer),
    sent(3, { applied: true }),
    sent(4, { applied: true }),
    sent(5, answer),
    sent(5),
  ];
  expect(roundsOf(stateWith(notes)).map(({ revision }) => revision)).toEqual([1, 4, 5]);
});

test("a question that someone else answered waits for the owner, but not for a guest", () => {
  const answered = {
    ...stateWith([{ ...note("a", "sent"), theirs: true, input: { question: 9 } }]),
    replies: [{ order: 9, html: "", options: {} }],
  };
  expect([undefined, "Design"].map((guest) => questionCount({ ...answered, guest }))).toEqual([1, 0]);
});
