import { beforeEach, describe, expect, test, vi } from "vitest";
import { newsOf, unqueuedEdits } from "../../src/boards/board-notes.ts";
import { BoardQueue } from "../../src/boards/board-queue.ts";
import { Drawings } from "../../src/boards/drawings.ts";
import { MaxBodyBytes } from "../../src/protocol.ts";
import { freshBrowser, openTab, stored } from "../support.js";

beforeEach(freshBrowser);

const diagram = { id: "board", index: 0, element: 3, name: "", hash: "first" };
const place = { diagram, shown: { page: "plan.html", revision: 1 } };
const comment = { prompt: "See why?" };

function boardWith(edits, more) {
  return { id: "board", version: 0, source_hash: "first", scene: JSON.stringify({ edits }), edits, ...more };
}

function noteWith(state, edits, { id, key = "whiteboard board", sourceHash = "first" } = {}) {
  const input = { tag: "whiteboard", key, edits, target: JSON.stringify({ sourceHash }) };
  return stored(`${state} ${edits}`, state, { id, prompt: "", input });
}

/** A tab with these notes, in which `draw` is a stroke that leaves a drawing with some edits. */
function openBoard(...notes) {
  const tab = openTab();
  tab.update({ notes });
  const uploads = { add: vi.fn((_file, field) => ({ upload: `file-${uploads.add.mock.calls.length}`, field })) };
  const drawings = new Drawings(tab);
  const queue = new BoardQueue({ ...tab, uploads });
  function draw(edits, more) {
    const board = drawings.save(boardWith(edits, more));
    queue.follow(board, diagram);
    return board;
  }
  const queuedEdits = () => tab.notes.queue.value.map(({ input }) => input.edits);
  return { ...tab, uploads, drawings, queue, draw, queuedEdits };
}

describe("a queued drawing", () => {
  test("follows each stroke, and is uploaded again only for the send", async () => {
    const { notes, uploads, queue, draw, queuedEdits } = openBoard();
    const first = draw(["a"]);
    queue.keepPicture(first, new Blob(["first"]));
    queue.add(first, place);
    expect(notes.queue.value[0].attachments).toMatchObject([{ field: "scene" }, { field: "preview" }]);

    draw(["a", "b"]);
    const last = draw(["b"]);
    expect(queuedEdits()).toEqual([["b"]]);
    expect(notes.queue.value[0].attachments).toEqual([]);
    expect(uploads.add).toHaveBeenCalledTimes(2);

    queue.complete(last, diagram);
    expect(notes.queue.value[0].attachments).toMatchObject([{ field: "scene" }]);
    expect(await uploads.add.mock.lastCall[0].text()).toBe(last.scene);
  });

  test.each([
    ["undone", {}],
    ["discarded", { scene: "" }],
  ])("leaves the queue when it is %s, but for the person's words", (_, more) => {
    const { notes, queue, draw } = openBoard();
    queue.add(draw(["a"]), place);
    draw([], more);
    expect(notes.queue.value).toEqual([]);

    queue.add(draw(["a"]), place);
    notes.put(notes.queue.value[0].prompt_id, comment);
    draw([], more);
    expect(notes.queue.value).toMatchObject([{ ...comment, input: { edits: undefined }, attachments: [] }]);
  });

  test("is not changed once it is on its way, and what follows does not repeat it", () => {
    const { notes, outbox, queue, draw, queuedEdits } = openBoard();
    queue.add(draw(["a"]), place);
    const [{ prompt_id }] = notes.queue.value;
    outbox.add({ send: { prompt_ids: [prompt_id] } });
    queue.add(draw(["a", "b"]), place);
    expect(notes.get(prompt_id).input.edits).toEqual(["a"]);
    expect(queuedEdits()).toEqual([["b"]]);
  });

  test("that was taken back after it was sent goes as it is drawn now, and once", () => {
    const { queue, queuedEdits } = openBoard(noteWith("queued", ["a"]), noteWith("queued", ["undo: a", "b"]));
    queue.complete(boardWith(["b"]), diagram);
    expect(queuedEdits()).toEqual([["b"]]);
  });

  test("is not checked against a drawing that another tab may have replaced", () => {
    const { drawings, draw } = openBoard();
    draw(["a"]);
    drawings.doubt();
    expect(drawings.certain()).toEqual([]);
    const theirs = boardWith(["b"], { writer: "other", version: 4 });
    drawings.accept({ diagrams: [{ ...diagram, board: theirs }], aside: [] });
    expect(drawings.certain()).toMatchObject([{ edits: ["b"] }]);
  });
});

describe("what was sent", () => {
  const sentAB = noteWith("sent", ["a", "b"], { id: 1 });

  test.each([
    ["is not said again", [sentAB], boardWith(["a", "b"]), []],
    ["is undone if it is no longer drawn", [sentAB], boardWith(["a", "c"]), ["undo: b", "c"]],
    ["is said again after its undo", [noteWith("sent", ["undo: b"], { id: 2 }), sentAB], boardWith(["a", "b"]), ["b"]],
    ["is not undone by throwing the drawing away", [sentAB], boardWith([], { scene: "" }), []],
    ["does not count for another source", [sentAB], boardWith(["a"], { source_hash: "second" }), ["a"]],
    ["does not count for another diagram", [sentAB], boardWith(["a"], { id: "other" }), ["a"]],
    ["counts for a displaced copy", [sentAB], boardWith(["a", "c"], { id: "kept", displaced: true }), ["c"]],
  ])("%s", (_, sent, board, left) => {
    expect(unqueuedEdits(openBoard(...sent).notes.all.value, board)).toEqual(left);
  });

  test("does not count for a new drawing, when the agent changes the source and changes it back", () => {
    const { notes, draw } = openBoard(sentAB);
    draw(["a", "b"]);
    draw([], { scene: "" });
    expect(newsOf(notes.all.value, draw(["a"]))).toEqual(["a"]);
  });
});

describe("a picture in a scene", () => {
  const photo = { id: "photo", dataURL: "data:image/png;base64,AAAA" };
  const sceneAt = (x) => JSON.stringify({ elements: [{ x }], files: { photo } }, null, 2);
  const writesOf = ({ outbox }) => outbox.pending.value.map(({ write }) => write);

  test("is saved once, apart from the scene, and the next tab has it back and does not save it again", () => {
    const tab = openBoard();
    for (let x = 1; x <= 23; x++) tab.draw(["a"], { scene: sceneAt(x) });
    const [{ board_file }, { draw }, ...more] = writesOf(tab);
    expect(more).toEqual([]);
    expect(draw.scene).not.toContain(photo.dataURL);

    const next = openBoard();
    const answer = next.drawings.accept({ diagrams: [], aside: [draw], files: { photo: board_file.content } });
    expect(answer.aside[0].scene).toBe(sceneAt(23));
    next.draw(["a"], { scene: sceneAt(24) });
    expect(JSON.stringify(writesOf(next))).not.toContain(photo.dataURL);
  });

  test("that is too large to save is said to be, and the rest is saved", () => {
    const tab = openBoard();
    tab.draw(["a"], { scene: JSON.stringify({ files: { huge: { dataURL: "x".repeat(MaxBodyBytes) } } }) });
    expect(writesOf(tab)).toMatchObject([{ draw: { edits: ["a"] } }]);
    expect(tab.notices.problem.value).toMatch(/too large/);
  });

  test("that an earlier release stored inside it is kept, and is saved apart at the next stroke", () => {
    const tab = openBoard();
    const answer = tab.drawings.accept({ diagrams: [], aside: [boardWith(["a"], { scene: sceneAt(1) })] });
    expect(answer.aside[0].scene).toBe(sceneAt(1));
    tab.draw(["a"], { scene: sceneAt(2) });
    expect(writesOf(tab)[0].board_file).toEqual({ id: "photo", content: JSON.stringify(photo) });
  });
});
