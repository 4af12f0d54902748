import { expect, test } from "vitest";
import { editsOf, node, shape } from "./shapes.js";

/** The edits for a box with one row, whose cells are typed anew, or erased where they are null. */
function retyping(source, id, shown, typed) {
  const cell = (text, i) => shape(`c${i}`, { type: "text", text, x: 50 * i, y: 50, node: id, isPart: true });
  const changes = typed.map((text, i) => (text === null ? `c${i}` : cell(text, i)));
  return editsOf(source, [node(id, "A", { height: 100 }), ...shown.map(cell)], changes);
}

const changed = (old, text) => `changed ${JSON.stringify(old)} in A to ${JSON.stringify(text)}`;

test.each([
  ["+all() List~T~", "+all() : List<T>", "+all(n) : List<T>", "+all(n) List~T~"],
  ["-List~List~int~~ grid", "-List<List<int>> grid", "-Set<List<int>> grid", "-Set~List~int~~ grid"],
  ["<<interface>>", "«interface»", "«abstract»", "<<abstract>>"],
  ["+count()$ int", "+count() : int", "+size(): long", "+size() long$"],
  ["+draw( pen )*", "+draw(pen)", "+paint(pen)", "+paint(pen)*"],
  ["+int total$", "+int total", "+long total", "+long total$"],
  ["name : String", "name : String", "title : String", "title : String"],
])("the member %s is told as the source spells it", (written, shown, typed, meant) => {
  const other = `class B {\n  ${written.replace(/[$*]/, "")}\n}`;
  for (const own of [`class A~T~ {\n  ${written}\n}`, `A : ${written}`])
    expect(retyping(`classDiagram\n${other}\n${own}`, "A", [shown], [typed])).toEqual([changed(written, meant)]);
});

test.each([
  ['text mail UK "login name"', "text|mail|UK|login name", "text|mail|UK|the login", 'text mail UK "the login"'],
  ['text mail "login name"', "text|mail|login name", "char|mail|login name", 'char mail "login name"'],
  ['int id "PK"', "int|id|PK", "long|id|PK", 'long id "PK"'],
  ["int id PK, FK", "int|id|PK,FK", "int|id|PK", "int id PK"],
  ['int id PK "own"', "int|id|PK|own", "int|id||own", 'int id "own"'],
  ['int id PK "own"', "int|id|PK|own", "int|id|PK|", "int id PK"],
  ['List~int~ ids "a<b>"', "List<int>|ids|a<b>", 'Set<int>|ids|the "x"', 'Set~int~ ids "the #quot;x#quot;"'],
])("the attribute %s is told as the source spells it", (written, shown, typed, meant) => {
  const source = `erDiagram\n  B ||--o{ A : has\n  A {\n    ${written}\n  }`;
  const cells = typed.split("|").map((cell) => cell || null);
  expect(retyping(source, "entity-A-0", shown.split("|"), cells)).toEqual([changed(written, meant)]);
});

test("removed and added members are spelled so too", () => {
  const edits = (typed) => retyping("classDiagram\n  A : +find(id) T", "A", ["+find(id) : T"], [typed]);
  expect(edits(null)).toEqual(['removed "+find(id) T" in A']);
  expect(edits("+find(id) : T\n+all() : List<T>")).toEqual(['added member "+all() List~T~" to A']);
});

test("a class's new name keeps its type parameter", () => {
  const edits = editsOf("classDiagram\n  class Repo~T~", [node("Repo", "Repo<T>")], [node("Repo", "Store<T>")]);
  expect(edits).toEqual(["renamed Repo to Store~T~"]);
});
