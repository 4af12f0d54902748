// Two full rounds on real pages. What is expected comes from the source text, not from the server's map.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { decode } from "@toon-format/toon";
import { examplePlan, project } from "./support/agent.js";
import { expect, test } from "./support/fixtures.js";

test("the example plan", async ({ agent, review }) => {
  const reviewer = await review();
  const line = (piece) => agent.lineOf("plan.html", piece);
  const first = agent.start("poll", "plan.html");
  await expect(reviewer.presence).toHaveText("The agent is waiting for your notes");

  await reviewer.annotate("h1", "Name the guarantee in the title");
  await reviewer.select("#design > p", "24 hours");
  await reviewer.queue("Make this 72");
  await reviewer.annotate("tr:has-text('Canary') td >> nth=1", "Too short, use a week");
  await reviewer.annotate("rect.parked", "Who is told?", { position: { x: 10, y: 10 } });
  await reviewer.annotate("a:has-text('SKIP LOCKED')", "Link the section");
  await reviewer.say("Good start");

  expect((await first.done).stdout).toBe(`session:
  file: ${agent.dir}/plan.html
  status: feedback
prompts[6]{id,tag,line,text,prompt,context}:
  1,h1,${line("<h1>")},Move delivery to an outbox,Name the guarantee in the title,""
  2,text,${line("24 hours")},24 hours,Make this 72,one retries for »24 hours« before it is parked
  3,td,${line("5% of customers") + 1},2 days,"Too short, use a week",row Canary / column Duration
  4,rect,${line('<rect class="parked"')},Parked,Who is told?,""
  5,a,${line("SKIP LOCKED")},SKIP LOCKED,Link the section,""
  6,message,null,"",Good start,""
next_step: "Edit the file, then run \`lavish poll plan.html --agent-reply '<what changed>'\`"
`);
  await expect(reviewer.presence).toHaveText("The agent is working");
  await expect(reviewer.marks("Seen")).toHaveCount(6);
  await expect(reviewer.marks("Working")).toHaveCount(0);

  await reviewer.sees(() =>
    agent.write(
      "plan.html",
      examplePlan.replace("24 hours", "72 hours").replace("<ol>", "<ol>\n<li>Agree on the guarantee.</li>"),
    ),
  );
  await expect(reviewer.marks("Working")).toHaveCount(6);
  await expect(reviewer.panel.getByRole("img", { name: /done at/ })).toHaveCount(0);
  const second = agent.start("poll", "plan.html", "--agent-reply", "Retries now last **72 hours**");
  await expect(reviewer.panel.getByRole("img", { name: /Seen at .*, Work began at .*, Marked done at/ })).toHaveCount(
    6,
  );
  await expect(reviewer.marks("Working")).toHaveCount(0);
  await expect(reviewer.marks("Not changed")).toHaveCount(4);
  await expect(reviewer.panel.locator(".markdown strong")).toHaveText("72 hours");

  await reviewer.annotate("li:has-text('Agree on')", "With whom?");
  await reviewer.annotate(".question h3", "No");
  await reviewer.button("Send & End").click();
  await reviewer.button("Send and end").click();
  const { session, prompts } = decode((await second.done).stdout);
  expect(session).toMatchObject({ status: "feedback", session_ended: true, ended_by: "user" });
  expect(prompts.map((note) => [note.id, note.line, note.prompt])).toEqual([
    [7, line("Agree on"), "With whom?"],
    [8, line("Must one customer"), "No"],
  ]);
  await expect(reviewer.banner).toContainText("You ended this review");
});

const pages = join(project, "../shared/pages");
const names = existsSync(pages) ? readdirSync(pages).filter((name) => name.endsWith(".html")) : [];
if (names.length === 0) test.skip("pages that agents wrote: the folder is not beside this checkout", () => {});

/** Elements that hold only words, with the line of each, spread over the page. The nth tag in the source is the nth in the DOM. */
async function sample(reviewer, source, count, skip) {
  const found = [];
  for (const tag of ["h1", "h2", "p", "li", "td", "text", "span", "div", "code"]) {
    const starts = [...source.matchAll(new RegExp(`<${tag}[\\s>]`, "g"))];
    const elements = reviewer.frame.locator(tag);
    const usable = await elements.evaluateAll((all) =>
      all.map(
        (each) =>
          each.checkVisibility() &&
          !each.firstElementChild &&
          !each.closest("summary, a, label") &&
          each.textContent.trim().length > 3,
      ),
    );
    expect(usable.length).toBe(starts.length);
    const candidates = starts.flatMap((start, i) =>
      usable[i] ? [{ element: elements.nth(i), tag, at: start.index }] : [],
    );
    if (candidates.length > 0) found.push(candidates[Math.floor((candidates.length * skip) / 3)]);
  }
  return found.slice(0, count).map((each) => ({ ...each, line: source.slice(0, each.at).split("\n").length }));
}

/** A word that stands once in the source, in a paragraph that shows it, and that word's own line. */
async function uniqueWord(reviewer, source) {
  const shown = await reviewer.frame.locator(":is(p, li):visible").allTextContents();
  const words = shown.join(" ").match(/\b[a-z]{7,}\b/g);
  const word = words.findLast((each) => source.toLowerCase().split(each).length === 2);
  return { word, line: source.split(word)[0].split("\n").length };
}

for (const name of names) {
  test(name, async ({ agent, review }) => {
    const reviewer = await review(readFileSync(join(pages, name)), name);
    for (const round of [1, 2]) {
      const source = agent.read(name);
      const picked = await sample(reviewer, source, 8, round);
      expect(picked.length).toBeGreaterThan(4);
      for (const { element, tag } of picked) await reviewer.annotate(element, `About this ${tag}`);
      const { word, line } = await uniqueWord(reviewer, source);
      await reviewer.select(reviewer.frame.getByText(word), word);
      await reviewer.queue("About this word");
      await reviewer.send();

      const notes = await agent.notes(name);
      expect(notes.map((note) => [note.tag, note.line])).toEqual([
        ...picked.map((each) => [each.tag, each.line]),
        ["text", line],
      ]);
      expect(notes.at(-1).text).toBe(word);
      await reviewer.sees(() => agent.edit(name, "<body>", `<body>\n<p>Round ${round}\nis answered.</p>`));
      await agent.json("reply", name, "--agent-reply", `Answer ${round}`);
      await expect(reviewer.panel.locator(".reply").first()).toContainText(`Answer ${round}`);
    }
    await expect(reviewer.panel.getByRole("img", { name: "Not done" })).toHaveCount(0);
  });
}
