// A patched page equals a fresh load of the same source, for random edits.
import { expect, test } from "./support/fixtures.js";

function seeded(seed) {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  return { below, pick: (options) => options[below(options.length)] };
}

// Tags are nested with no regard for what HTML allows, so the parser's repairs are covered too.
const containers = [
  "div",
  "section",
  "p",
  "ul",
  "li",
  "b",
  "a",
  "details",
  "table",
  "tr",
  "td",
  "svg",
  "g",
  "label",
  "form",
  "template",
  "pre",
];
const leaves = [
  "twin",
  "twin",
  "more words\n",
  " ",
  "&amp; é",
  "<!-- note -->",
  "<br>",
  "<input name=a>",
  "<input type=checkbox>",
  "<textarea>x</textarea>",
  "<select><option>1<option selected>2</select>",
];
const attributes = [
  "",
  "",
  " class=a",
  " class=b",
  " id=one",
  " id=two",
  " hidden",
  ' style="color:red"',
  " title=t lang=en",
  " xlink:href=#x",
];

function grow(random, depth) {
  if (depth === 0 || random.below(3) === 0) return { text: random.pick(leaves) };
  const children = Array.from({ length: random.below(4) }, () => grow(random, depth - 1));
  return { tag: random.pick(containers), attributes: random.pick(attributes), children };
}

const print = (node) =>
  node.text ?? `<${node.tag}${node.attributes}>${node.children.map(print).join("")}</${node.tag}>`;
const parents = (node) => (node.children ? [node, ...node.children.flatMap(parents)] : []);

function edit(random, root, keepElements) {
  const { children } = random.pick(parents(root));
  const at = random.below(children.length + 1);
  const gentle = [
    () => children.splice(at, 0, { text: random.pick(leaves.slice(0, 6)) }),
    () => children[at]?.text && !children[at].text.startsWith("<") && children.splice(at, 1),
    () => Object.assign(random.pick(parents(root)), { attributes: random.pick(attributes) }),
  ];
  const structural = [
    () => children.splice(at, 0, grow(random, 2)),
    () => children.splice(at, 1),
    () => children.reverse(),
    () => children.splice(at, 0, ...structuredClone(children.slice(0, 1))),
    () => children.splice(at, 0, { tag: random.pick(containers), attributes: "", children: children.splice(at, 2) }),
    () => children.splice(at, 1, ...(children[at]?.children ?? [])),
    () => {
      const moved = children.splice(at, 1);
      random.pick(parents(root)).children.unshift(...moved);
    },
  ];
  random.pick(keepElements ? gentle : [...gentle, ...structural])();
}

for (const [seed, script] of [
  [1, ""],
  [2, ""],
  [3, "<script>void 0</script>"],
]) {
  test(`seed ${seed}, ${script ? "with" : "without"} a script`, async ({ agent, review }) => {
    const random = seeded(Number(process.env.SEED ?? 0) + seed);
    const root = { tag: "main", attributes: "", children: Array.from({ length: 8 }, () => grow(random, 3)) };
    const source = (round) =>
      `<!doctype html><html><head>${script}</head><body>${"\n".repeat(round % 7)}<h1>Round ${round}</h1>${print(root)}</body></html>`;
    const reviewer = await review(source(0));
    const rounds = 60;
    let patched = 0;
    for (let round = 1; round <= rounds; round++) {
      for (let edits = 1 + random.below(4); edits > 0; edits--) edit(random, root, Boolean(script));
      if (await reviewer.isPatched(() => agent.write("plan.html", source(round)))) patched++;
      const [live, fresh] = await reviewer.frame.locator(":root").evaluate((liveRoot, text) => {
        const describe = (node) =>
          node instanceof Element
            ? [
                node.namespaceURI,
                node.localName,
                [...node.attributes].map((each) => `${each.namespaceURI} ${each.name}=${each.value}`).sort(),
                [...(node.content ?? node).childNodes].map(describe),
              ]
            : `${node.nodeName} ${node.nodeValue}`;
        return [liveRoot, new DOMParser().parseFromString(text, "text/html").documentElement].map(describe);
      }, source(round));
      expect(live, `round ${round}`).toEqual(fresh);
    }
    // A page that always reloaded would pass the comparison without a patch being tried.
    expect(patched).toBeGreaterThan(rounds * (script ? 0.6 : 0.9));
    await reviewer.annotate("h1", "x");
    await reviewer.send();
    expect(await agent.notes("plan.html")).toMatchObject([{ line: (rounds % 7) + 1 }]);
  });
}
