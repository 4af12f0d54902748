// What each command costs an agent, in o200k tokens, stdout and stderr together.
import { join } from "node:path";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { examplePlan } from "./support/agent.js";
import { expect, test } from "./support/fixtures.js";

function cost(what, { status, stdout, stderr }) {
  expect(status).toBe(0);
  const tokens = countTokens(stdout + stderr);
  console.log(`${what}: ${tokens} tokens`);
  return tokens;
}

test("the bare command lists the ten nearest reviews within its budget", async ({ agent }) => {
  const empty = cost("bare command", await agent.run());
  expect(empty).toBeLessThanOrEqual(450);
  const names = [
    "plan.html",
    ...Array.from({ length: 9 }, (_, i) => `.lavish/plan-${i}.html`),
    "../far/a.html",
    "../b.html",
  ];
  for (const name of names) {
    agent.write(name, "<p>Plan</p>");
    await agent.open(name);
  }
  const listing = await agent.run();
  expect(cost("bare command, ten listed", listing)).toBeLessThanOrEqual(450 + 10 * 65);
  // A scratch folder's random name costs more than a real one, so a row's own cost is taken under an ordinary home.
  const stdout = listing.stdout.replaceAll(agent.scratch, "/home/me");
  expect(cost("the same under /home/me", { ...listing, stdout }) - empty).toBeLessThanOrEqual(10 * 65);
  const { sessions, total } = await agent.json();
  expect(total).toBe(12);
  expect(sessions[0].file).toBe(join(agent.dir, "plan.html"));
  expect(sessions.map(({ file }) => file).sort()).toEqual(
    names
      .slice(0, 10)
      .map((name) => join(agent.dir, name))
      .sort(),
  );
});

test("the guidance for a page that needs the four longest playbooks", async ({ agent }) => {
  agent.env.CODEX_THREAD_ID = "1";
  const lengths = new Map();
  for (const { id } of (await agent.json("playbook")).playbooks)
    lengths.set(id, cost(id, await agent.run("playbook", id)));
  const longest = [...lengths.values()].sort((a, b) => b - a).slice(0, 4);
  const all = [
    cost("bare command, in Codex", await agent.run()),
    cost("design", await agent.run("design")),
    ...longest,
  ].reduce((a, b) => a + b);
  console.log(`together: ${all} tokens`);
  expect(all).toBeLessThanOrEqual(3000);
  agent.write(".lavish/plan.html", examplePlan);
  expect(cost("open, in Codex", await agent.run(".lavish/plan.html", "--no-open"))).toBeLessThanOrEqual(130);
});

test("open, and a poll with one note on a long paragraph", async ({ agent, review }) => {
  agent.write(".lavish/plan.html", examplePlan);
  expect(cost("open", await agent.run(".lavish/plan.html"))).toBeLessThanOrEqual(130);
  const reviewer = await review(examplePlan, ".lavish/plan.html");
  const poll = agent.start("poll", ".lavish/plan.html");
  await poll.waiting;
  await reviewer.annotate(".lede", "Lead with the number of lost events");
  await reviewer.send();
  expect(cost("poll with one note", await poll.done)).toBeLessThanOrEqual(160);
});
