import { describe, expect, test } from "vitest";
import { adopt } from "../src/imported.ts";
import { summarize } from "../src/summary.ts";
import { arrow, editsOf, node, shape } from "./shapes.js";

describe("a flowchart", () => {
  const source = "flowchart LR\n  api[API] -->|reads| db[(Database)]\n  cache[Cache]";
  const api = node("api", "API");
  const db = node("db", "Database", { x: 300 });
  const cache = node("cache", "Cache", { x: 300, y: 200 });
  const edge = (to, more) => arrow("api_db", "api", to, { text: "reads", ...more });
  const before = [api, db, cache, edge("db")];
  const box = (text, more) => shape("x1", { text, x: 300, y: 400, ...more });

  test.each([
    ["jitter", [{ ...db, x: 308, y: -6 }], []],
    ["an edge that only follows its nodes", [edge("db", { x: 90, y: 40 })], []],
    ["a move", [{ ...db, y: 90 }], ["moved db down"]],
    [
      "a box that grew around longer words",
      [{ ...db, text: "Order\nstore", height: 120 }],
      ["renamed db to Order<br>store"],
    ],
    ["a label", [edge("db", { text: "writes" })], ['relabelled edge api --> db from "reads" to "writes"']],
    ["another end", [edge("cache")], ["reconnected edge api --> db as api --> cache"]],
    ["a style", [{ ...db, style: "dashed black none" }], ["restyled db: line dashed"]],
    ["a colour with spaces", [{ ...db, style: "solid rgb(1, 2, 3) none" }], ["restyled db: stroke rgb(1, 2, 3)"]],
    ["a thicker edge", [edge("db", { isThick: true })], ["restyled edge api --> db: link ==>"]],
    ["a removed edge", ["api_db"], ["removed edge api --> db, labelled reads"]],
    ["a removed node, whose edge is left hanging", ["db", edge([298, 25])], ["removed node db"]],
    ["a removed node, whose edge now ends near another", ["db", edge([298, 225])], ["removed node db"]],
    [
      "a node drawn in place of another",
      ["db", edge([298, 25]), box("Queue", { y: 0 })],
      ["added node queue[Queue]", "removed node db", "reconnected edge api --> db as api --> queue"],
    ],
    [
      "a new node with an edge",
      [box("Is fresh?", { type: "diamond" }), arrow("x2", "cache", "x1")],
      ["added node is_fresh{Is fresh?}", "added edge cache --> is_fresh"],
    ],
    ["a label that is another node's id", [box("DB")], ["added node db_2[DB] near cache"]],
    ["a label that is a keyword", [box("end")], ['added node end_2["end"] near cache']],
    ["a label with brackets", [box("CDN (edge)")], ['added node cdn_edge["CDN (edge)"] near cache']],
    ["a label with quotes", [{ ...db, text: 'The "db"' }], ['renamed db to "The #quot;db#quot;"']],
    ["a copy of a node", [{ ...db, id: "x1", y: 400 }], ["added node database[Database] near cache"]],
    [
      "a box in one selection with a node",
      [box("Log", { isPart: true, node: "db" })],
      ["added node log[Log] near cache"],
    ],
    [
      "an edge drawn twice",
      [arrow("x1", "db", "cache"), arrow("x2", "db", "cache")],
      ["added edge db --> cache", "added edge db --> cache, a 2nd time"],
    ],
    [
      "an arrow with its head at its start",
      [arrow("x1", "db", "cache", { style: "dashed black none arrow " })],
      ["added edge cache -.-> db"],
    ],
    [
      "a box with a doodle in it",
      [box("Disk"), shape("x2", { type: "ellipse", x: 310, y: 405, width: 80, height: 10 })],
      ["added node disk[Disk] near cache", "drew an ellipse near cache"],
    ],
    ["loose words", [box("why?", { type: "text", y: 260 })], ['wrote "why?" near cache']],
    ["an arrow to nowhere", [arrow("x1", "api", [350, 500])], ["drew an arrow from api to a point near cache"]],
    [
      "an arrow from a remark",
      [box("why?", { type: "text" }), arrow("x2", [350, 395], "cache")],
      ['wrote "why?" near cache', 'drew an arrow from "why?" to cache'],
    ],
    [
      "a short arrow that points at a node",
      [arrow("x1", [278, 25], [298, 25])],
      ["drew an arrow from a point near db to db"],
    ],
    [
      "an edge pulled off its node",
      [edge([350, 500])],
      ["removed edge api --> db, labelled reads", 'drew an arrow from api to a point near cache, labelled "reads"'],
    ],
    [
      "a ring around nodes",
      [box("", { type: "ellipse", x: 250, y: -50, width: 200, height: 350 })],
      ["drew an ellipse around db, cache"],
    ],
  ])("%s", (_, changes, edits) => {
    expect(editsOf(source, before, changes)).toEqual(edits);
  });

  test("a long list is cut, and its counts are whole", () => {
    const words = Array.from({ length: 70 }, (_, i) => shape(`x${i}`, { type: "text", text: `note ${i}` }));
    const { edits, stats } = summarize(before, [...before, ...words], source);
    expect(edits.slice(59)).toEqual(['wrote "note 59" near api', "10 more edits are in the scene"]);
    expect(stats.added).toBe(70);
  });

  test("an outline that was stored without its arrows' ends is still compared", () => {
    const { ends: _, ...stored } = { ...edge("db"), from: "api", to: "db", loose: [], link: "==>" };
    const drawing = adopt({ source, baseline: JSON.stringify([api, db, cache, stored]), edits: ["as it was"] });
    const { edits } = summarize(
      JSON.parse(drawing.baseline),
      [api, db, cache, edge("cache", { isThick: true })],
      source,
    );
    expect([drawing.edits, edits]).toEqual([["as it was"], ["reconnected edge api ==> db as api ==> cache"]]);
  });
});

describe("subgraphs", () => {
  const source = "flowchart LR\n  subgraph back\n    subgraph Slow work\n      job\n    end\n  end\n  web";
  const job = node("job", "job", { x: 100, y: 100 });
  const web = node("web", "web", { x: 900 });
  const before = [
    node("back", "", { width: 700, height: 400 }),
    node("back__title", "back", { height: 30 }),
    node("subGraph0", "", { x: 50, y: 50, width: 300, height: 200 }),
    node("subGraph0__title", "Slow work", { x: 50, y: 50, height: 30 }),
    job,
    web,
  ];

  test.each([
    ["dragged in", [{ ...web, x: 500, y: 100 }], ["moved web into subgraph back"]],
    ["dragged into one with no id", [{ ...web, x: 220, y: 160 }], ['moved web into subgraph "Slow work"']],
    ["dragged out", [{ ...job, y: 600 }], ['moved job out of subgraph "Slow work", to the top level']],
    ["dragged within", [{ ...job, x: 200 }], ["moved job right"]],
    ["drawn inside", [shape("x1", { text: "Log", x: 500, y: 100 })], ["added node log[Log] in subgraph back"]],
    ["deleted", ["back", "back__title"], ["removed subgraph back, keeping what it held"]],
    ["deleted, but for its title", ["subGraph0"], ['removed subgraph "Slow work", keeping what it held']],
    ["renamed", [{ ...before[1], text: "Servers" }], ["renamed subgraph back to Servers"]],
    [
      "drawn around a node",
      [shape("x1", { text: "Front", x: 850, y: -50, width: 200, height: 150 })],
      ["added subgraph front[Front]", "moved web into subgraph front"],
    ],
    ["reached at its border", [arrow("x1", "web", [704, 200])], ["added edge web --> back"]],
    [
      "an arrow into its open space",
      [arrow("x1", "web", [600, 200])],
      ["drew an arrow from web to a point near subgraph back"],
    ],
  ])("%s", (_, changes, edits) => {
    expect(editsOf(source, before, changes)).toEqual(edits);
  });
});

describe("a sequence diagram", () => {
  const source = "sequenceDiagram\n  actor U\n  U-)A: ask\n  A-->>U: tell";
  const actor = (id, y) => [
    shape(`${id}-0`, { type: "ellipse", x: 22, y, width: 12, height: 12, node: `${id}-0` }),
    shape(`${id}-5`, {
      type: "text",
      x: 21,
      y: y + 39,
      width: 13,
      height: 23,
      text: "U",
      node: `${id}-0`,
      isPart: true,
    }),
  ];
  const figures = [
    ...actor("U-bottom", 215),
    shape("A-bottom", { x: 108, y: 214, width: 64, text: "A", node: "A" }),
    ...actor("U-top", 9),
    shape("A-top", { x: 108, y: 23, width: 64, text: "A", node: "A" }),
    ...[28, 140].map((x) => shape(`line${x}`, { type: "line", x, y: 73, width: 0, height: 141 })),
  ];
  const message = (id, from, to, y, text) => arrow(id, [from, y], [to, y], { text });
  const before = [...figures, message("ask", 28, 140, 127, "ask"), message("tell", 140, 28, 184, "tell")];
  const stored = before.map(({ ends, ...rest }) => ({
    ...rest,
    ...(ends && { [rest.id === "ask" ? "to" : "from"]: "A-top" }),
  }));
  const adopted = JSON.parse(adopt({ source, baseline: JSON.stringify(stored) }).baseline);

  test.each([
    [
      "a message to an actor",
      [message("x1", 140, 30, 150, "wait")],
      ['added edge A ->> U, labelled wait, after "ask"'],
    ],
    ["a message before all", [message("x1", 28, 138, 100, "hi")], ["added edge U ->> A, labelled hi, first"]],
    [
      "a message to a new participant",
      [shape("x1", { x: 300, y: 20, text: "Mail" }), message("x2", 140, 350, 200, "a; b")],
      ["added participant Mail, right of A", 'added edge A ->> Mail, labelled "a#59; b", after "tell"'],
    ],
    ["a removed message", ["ask"], ["removed edge U -) A, labelled ask"]],
    ["another order", [message("ask", 28, 140, 200, "ask")], ['moved edge U -) A, labelled ask, to come after "tell"']],
    [
      "another order, with the arrow dragged off its lifelines",
      [message("ask", -32, 80, 200, "ask")],
      ['moved edge U -) A, labelled ask, to come after "tell"'],
    ],
    ["the same order", [message("ask", 28, 140, 160, "ask")], []],
    ["a renamed actor", [{ ...figures[1], text: "Guest" }], ["renamed U to Guest"]],
    [
      "two names for one participant",
      [
        { ...figures[5], text: "PG" },
        { ...figures[2], text: "Mongo" },
      ],
      ['wrote "Mongo" as another name for A', "renamed A to PG"],
    ],
    ["one name in both boxes", [figures[2], figures[5]].map((box) => ({ ...box, text: "PG" })), ["renamed A to PG"]],
    ["a removed actor", ["U-top-0", "U-top-5"], ["removed participant U"]],
    ["an arrow to no one", [message("x1", 140, 400, 150, "")], ["drew an arrow from A to a point near A"]],
    [
      "a box on a lifeline",
      [shape("x1", { x: 100, y: 130, text: "Slow" })],
      ['drew a rectangle near A, labelled "Slow"'],
    ],
  ])("%s", (_, changes, edits) => {
    expect(editsOf(source, before, changes)).toEqual(edits);
    expect(editsOf(source, adopted, changes), "from an outline in the earlier form").toEqual(edits);
  });
});

describe("a sequence diagram with a block, from a stored outline", () => {
  const source = "sequenceDiagram\n  alt found\n    A->>B: row\n  else missing\n    A->>B: none\n  end";
  const rule = (id, x, y, width, height) => shape(id, { type: "line", x, y, width, height, style: "dotted grey none" });
  const message = (id, y) => arrow(id, [50, y], [250, y], { text: id });
  const stored = [
    shape("A-top", { text: "A", node: "A" }),
    shape("B-top", { text: "B", node: "B", x: 200 }),
    rule("top", 30, 100, 240, 0),
    rule("left", 30, 100, 0, -200),
    rule("middle", 30, 200, 240, 0),
    rule("bottom", 30, 300, -240, 0),
    shape("tab", { x: 30, y: 100, width: 28, height: 28, text: "alt" }),
    shape("c1", { type: "text", x: 70, y: 102, text: "[found]" }),
    shape("c2", { type: "text", x: 40, y: 204, text: "[missing]" }),
    message("row", 170),
    message("none", 270),
  ];
  const before = JSON.parse(adopt({ source, baseline: JSON.stringify(stored) }).baseline);

  test.each([
    [80, "first"],
    [140, 'first inside "alt found"'],
    [185, 'after "row" inside "alt found"'],
    [240, 'first inside "else missing"'],
    [285, 'after "none" inside "else missing"'],
    [320, 'after the "end" that closes "alt found"'],
  ])("a message at %i comes %s", (y, place) => {
    const edits = [`added edge A ->> B, labelled peek, ${place}`];
    expect(editsOf(source, before, [message("peek", y)])).toEqual(edits);
    expect(editsOf(source, before, [message("peek", y), "bottom"]), "with a line erased").toEqual(edits);
  });

  const retyped = (id, text) => ({ ...before.find((each) => each.id === id), text });

  test.each([
    ["a condition", [retyped("c2", "[not found]")], ['changed "else missing" to "else not found"']],
    ["a condition without brackets", [retyped("c1", "a; b")], ['changed "alt found" to "alt a#59; b"']],
    ["only the brackets", [retyped("c1", "found")], []],
    ["an erased condition", ["c2"], ['changed "else missing" to "else"']],
    [
      "a keyword and a condition",
      [retyped("tab", "par"), retyped("c1", "[read]")],
      ['changed "alt found" to "par read"', 'changed "else missing" to "and missing"'],
    ],
    ["an erased block", ["tab", "c1", "c2", "top"], ['removed the block "alt found", keeping what it held']],
    [
      "words typed in an erased block",
      ["tab", retyped("c2", "why?")],
      ['removed the block "alt found", keeping what it held', 'changed "[missing]" near A to "why?"'],
    ],
  ])("%s is told by the block's line", (_, changes, edits) => {
    expect(editsOf(source, before, changes)).toEqual(edits);
  });

  test("a message that is dragged over a line has moved, though it has passed no other", () => {
    expect(editsOf(source, before, [message("row", 240)])).toEqual([
      'moved edge A ->> B, labelled row, to come first inside "else missing"',
    ]);
  });
});

describe("members", () => {
  const text = (id, words, x, y, more) =>
    shape(id, { type: "text", text: words, x, y, width: 40, height: 20, ...more });
  const order = node("Order", "Order", { height: 100, group: "g" });
  const id = text("m1", "+int id", 10, 50, { node: "Order", isPart: true, group: "g" });
  const box = (words) => shape("x1", { text: words, x: 300, height: 120 });
  const item = "added class Item near Order";
  const qty = (name) => `added member "+int qty" to ${name}`;

  test.each([
    ["under a new name", [box("Item\n+int qty")], [item, qty("Item")]],
    ["with rules and gaps", [box("Item\n-----\n\n+int qty\n")], [item, qty("Item")]],
    ["with an annotation", [box("<<enum>>\nItem")], [item, 'added member "<<enum>>" to Item']],
    ["as a text in a named box", [box("Item"), text("x2", "+int qty", 310, 90)], [item, qty("Item")]],
    [
      "as texts in a bare box, with a line between",
      [
        box(""),
        text("x2", "+int qty", 310, 90),
        shape("x3", { type: "line", x: 300, y: 40, height: 0 }),
        text("x4", "Item", 310, 10),
      ],
      [item, qty("Item")],
    ],
    ["under the name of a class of the source", [{ ...order, text: "Order\n+int qty" }], [qty("Order")]],
    ["under another member", [{ ...id, text: "+int id\n+int qty" }], [qty("Order")]],
    ["over another member", [{ ...id, text: "+int qty\n+int id" }], [qty("Order")]],
    [
      "under a changed member",
      [{ ...id, text: "+long id\n+int qty" }],
      [qty("Order"), 'changed "+int id" in Order to "+long id"'],
    ],
  ])("%s", (_, changes, edits) => {
    expect(editsOf("classDiagram\n  Order : +int id", [order, id], changes)).toEqual(edits);
  });

  test("an entity has no annotation, so its first line is its name", () => {
    expect(editsOf("erDiagram", [], [box("<<new>>\nint id")])).toEqual([
      'added entity new, labelled "#lt;#lt;new>>"',
      'added attribute "int id" to new',
    ]);
  });

  test("a copied entity's attributes are told by the line", () => {
    const entity = (key, x) => [
      shape(key, { node: "A", text: "A", x, height: 100, group: key }),
      ...["int", "id"].map((cell, i) =>
        text(key + cell, cell, x + 50 * i, 50, { node: "A", isPart: true, group: key }),
      ),
    ];
    expect(editsOf("erDiagram\n  A { int id }", entity("entity-A-0", 0), entity("x1", 300))).toEqual([
      "added entity A_2, labelled A near A",
      'added attribute "int id" to A_2',
    ]);
  });
});

test("a new relation between entities has cardinalities, and says when they were not drawn", () => {
  const before = [node("entity-A-0", "A"), node("entity-B-1", "B", { x: 300 })];
  const relation = (style) => [arrow("x1", "entity-A-0", "entity-B-1", style && { style })];
  expect(editsOf("erDiagram", before, relation())).toEqual(["added edge A }o--o{ B, cardinality not drawn"]);
  expect(editsOf("erDiagram", before, relation("solid black none crowfoot_one crowfoot_one_or_many"))).toEqual([
    "added edge A ||--|{ B",
  ]);
});

test("a mark on a picture says where it is", () => {
  const picture = shape("pie", { type: "image", width: 400, height: 200 });
  expect(editsOf("pie", [picture], [shape("x1", { type: "ellipse", x: 250, y: 25, text: "Big" })])).toEqual([
    'drew an ellipse at 75% across and 25% down, labelled "Big"',
  ]);
});

test("a chart that has no nodes is told by its words", () => {
  const before = [shape("bar"), shape("name", { type: "text", text: "Build", y: 60 })];
  expect(editsOf("gantt", before, [shape("bar", { x: 50 }), { ...before[1], text: "Ship" }])).toEqual([
    'changed "Build" to "Ship"',
    'moved a rectangle near "Build" right',
  ]);
  expect(editsOf("gantt", before, [shape("bar", { width: 150 })])).toEqual([
    'resized a rectangle near "Build" to 150% of its width',
  ]);
});

test("a drawing of lavish-axi's, whose baseline is elements, gets a summary", () => {
  const element = (id, more) => ({ ...shape(id), groupIds: [], strokeStyle: "solid", strokeWidth: 2, ...more });
  const words = (id, originalText, containerId) => element(id, { type: "text", originalText, containerId });
  const fixed = [element("api"), words("t1", "API", "api"), element("db", { x: 300 })];
  const scene = JSON.stringify({ elements: [...fixed, words("t2", "Orders", "db"), words("x1", "Add a cache")] });
  const baseline = JSON.stringify({ elements: [...fixed, words("t2", "Database", "db")] });
  const { edits } = adopt({ source: "flowchart LR\n  api[API]\n  db[Database]", scene, baseline });
  expect(edits).toEqual(['wrote "Add a cache" near api', "renamed db to Orders"]);
  expect(adopt({ source: "", scene, baseline }).edits, "with its source lost").toEqual(edits);
});
