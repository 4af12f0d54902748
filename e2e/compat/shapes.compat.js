// Both tools go through each scenario, and all but their prose must be the same.
import { execFileSync } from "node:child_process";
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { decode } from "@toon-format/toon";
import { project } from "../support/agent.js";
import { startBackend } from "../support/backend.js";
import { html } from "../support/fixtures.js";
import { Reviewer } from "../support/reviewer.js";
import { plan, sendPlainNotes, sendRichNotes } from "./review.js";
import { bothTools, TheirReviewer } from "./theirs.js";

const prose =
  /^(next_step|help|error|description|visual_guidance|use_when|reason|detail|bin|self_paint_warning|choose|structure|design_rules|pitfalls|lavish_notes|integrations)$/;
/** These differ between two runs of one tool, or mean the same in other words. docs/migrating.md lists the latter. */
const incidental = /^(url|path|bytes|port|root|name|password|updated_at|dom_snapshot)$/;
/** What later versions of lavish-axi added, which ours has too. */
const later = ["listener", "snippet"];

/** Keys stay in their order, since scripts read by position. */
function structureOf(value, agent, key = "") {
  if (prose.test(key)) return Array.isArray(value) ? "list" : typeof value;
  if (Array.isArray(value))
    return value.filter((each) => each.id !== "explanation").map((each) => structureOf(each, agent));
  if (value instanceof Object)
    return Object.entries(value).flatMap(([name, each]) =>
      later.includes(name) ? [] : [[name, structureOf(each, agent, name)]],
    );
  if ((incidental.test(key) && !/\.png$/.test(value)) || key === "path") return typeof value;
  return typeof value === "string"
    ? key === "uid"
      ? value.replace(/^\d+$/, "number")
      : value.replace(agent.scratch, "")
    : value;
}

function outcomeOf({ status, stdout }, agent) {
  const headers = stdout
    .match(/^(prompts|sessions|warnings|notices|unresolved_local_assets)\[.*/gm)
    ?.map((line) => line.replace(",listener", ""));
  return { status, headers, structure: structureOf(decode(stdout), agent) };
}

const test = base.extend({
  /** Runs a scenario with each tool. It gets `see`, which runs a command and notes its outcome. */
  compare: async ({ browser }, use) => {
    const tools = await bothTools();
    await use(async (scenario) => {
      const seen = { ours: [], theirs: [] };
      for (const [name, agent] of Object.entries(tools)) {
        const page = await browser.newPage();
        const note = (label, value) => seen[name].push([label, value]);
        const see = async (...args) => {
          const result = await agent.run(...args);
          note(args.join(" "), outcomeOf(result, agent));
          return decode(result.stdout);
        };
        agent.write("plan.html", plan);
        const visit = (url) => (name === "ours" ? Reviewer : TheirReviewer).visit(page, url);
        await scenario({ agent, see, note, visit });
        await page.close();
      }
      expect(seen.ours).toHaveLength(seen.theirs.length);
      for (const [i, [label, value]] of seen.theirs.entries()) expect.soft(seen.ours[i][1], label).toEqual(value);
    });
    for (const agent of Object.values(tools)) await agent.dispose();
  },
});

test("a review, from its opening to the person's end", ({ compare }) =>
  compare(async ({ agent, see, note, visit }) => {
    await see();
    const { session } = await see("plan.html");
    const stored = () => {
      const { sessions } = JSON.parse(readFileSync(join(agent.env.HOME, ".lavish-axi/state.json")));
      const [[name, { key, file, url, status, pending_prompts, updated_at, ended_by }]] = Object.entries(sessions);
      expect(url).toMatch(new RegExp(`^http://127.0.0.1:${agent.port}/session/${name}(\\?|$)`));
      expect(updated_at).toMatch(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/);
      return [key === name, file.replace(agent.scratch, ""), status, pending_prompts, ended_by];
    };
    note("state.json", stored());
    await see("poll", "plan.html", "--timeout-ms", "10", "--json", "--unknown");
    const reviewer = await visit(session.url);
    await sendPlainNotes(reviewer);
    await expect.poll(stored).toContain(3);
    await see();
    const { prompts, dom_snapshot } = await see("poll", "plan.html");
    expect(dom_snapshot).toContain(`\n  uid=${prompts[0].uid} h1 "Move delivery"\n`);
    note(
      "dom_snapshot",
      dom_snapshot
        .replace(/uid=\d+/g, "")
        .split("\n")
        .filter((line) => !line.endsWith("script")),
    );
    await sendRichNotes(reviewer);
    await see("poll", "plan.html", "--agent-reply", "Done");
    await reviewer.composer.fill("Last");
    await reviewer.button("Send & End").click();
    // Lavish asks first, since the agent's "Done" changed nothing.
    if (!(reviewer instanceof TheirReviewer)) await reviewer.button("Send and end").click();
    await see("poll", "plan.html");
    await see("poll", "plan.html");
    await see("plan.html");
    await see("plan.html", "--reopen");
    await see("end", "plan.html");
    note("state.json", stored());
    await see("poll", "plan.html");
  }));

test("wrong calls", ({ compare }) =>
  compare(async ({ agent, note }) => {
    agent.write("notes.txt", "text");
    agent.write("empty.md", "");
    for (const line of [
      "stop",
      "missing.html",
      "notes.txt",
      "poll",
      "poll missing.html",
      "poll plan.html",
      "poll plan.html --agent-reply Done",
      "end plan.html",
      "end missing.html",
      "playbook nonesuch",
      "setup",
      "export missing.html",
      "share plan.html --private --password a",
      "share plan.html --site a",
      "poll plan.html --agent-reply a --agent-reply-file empty.md",
      "poll plan.html --agent-reply-file empty.md",
    ]) {
      const { status, stdout } = await agent.run(...line.split(" "));
      note(line, [status, stdout.match(/^\w+/)[0], stdout.split("\n")[1].replace(agent.scratch, "")]);
    }
  }));

const answers = html(`<body style="background: white">
<table><thead><tr><th>Task</th><th>Decision</th></tr></thead><tbody><tr><td>Cache</td>
<td><button id="plain" onclick="lavish.queuePrompt('Keep', {tag: 'choice', data: {key: 'cache'}})">Keep</button></td>
<td id="cell"><button id="named" onclick="lavish.queuePrompt('Drop', {element: this.parentNode})">Drop</button></td>
</tr></tbody></table>
<button id="alike" onclick="for (const n of [1, 2]) lavish.queuePrompt('Row ' + n, {target: {type: 'row', n}})">Rows</button>
<button id="deep" onclick="lavish.queuePrompt('Deep', {target: {
  keyed: {a: {x: 1}, b: {x: 2}}, rows: [{at: {x: 1}}, {at: {x: 2}}], flat: [{x: 1}, {x: 2}], lists: [[1], []],
  none: [], empty: {}, words: ['- a', 'a b', '1e3']}})">Deep</button>`);

test("what a page's script queues prints in the same lines", ({ compare }) =>
  compare(async ({ agent, see, note, visit }) => {
    agent.write("answers.html", answers);
    const { session } = await see("answers.html");
    const reviewer = await visit(session.url);
    await reviewer.frame.locator("body").evaluate(async () => {
      while (!window.lavish) await new Promise(requestAnimationFrame);
    });
    for (const [button, words] of [
      ["#plain", "Keep"],
      ["#named", "Drop"],
      ["#alike", "Row 2"],
      ["#deep", "Deep"],
    ]) {
      await reviewer.frame.locator(button).click();
      await expect(reviewer.page.getByText(words).first()).toBeVisible();
      await reviewer.send();
      const { stdout } = await agent.run("poll", "answers.html", "--agent-reply", "Noted");
      const prompts = stdout.slice(stdout.indexOf("prompts["), stdout.indexOf("\nnext_step"));
      note(button, prompts.replace(/(uid: |^ {2})"\d+"/gm, "$1number"));
    }
  }));

/** Takes the place of a tool's server. It passes the health check as that did, and hangs up on every other request. */
async function hangUpInPlaceOf(agent) {
  await agent.run("plan.html");
  const health = await (await fetch(`http://127.0.0.1:${agent.port}/health`)).json();
  await agent.run("stop");
  return listen(agent.port, (request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
    if (pathname !== "/health") return request.socket.destroy();
    if (!searchParams.has("challenge")) return response.end(JSON.stringify(health));
    const signer = createHmac("sha256", readFileSync(join(agent.env.HOME, ".lavish-axi/control-token"), "utf8").trim());
    const proof = signer.update(`health ${agent.port} ${searchParams.get("challenge")}`).digest("hex");
    response.end(JSON.stringify({ ...health, proof }));
  });
}

async function listen(port, answer) {
  const server = createServer(answer).listen(port, "127.0.0.1");
  await once(server, "listening");
  return () => once(server.close(), "close");
}

test("a server that cannot start, or that hangs up", ({ compare }) =>
  compare(async ({ agent, note }) => {
    const firstLines = ({ status, stdout }) => [status, stdout.split("\n", 2)];
    const leavePort = await listen(agent.port, (_, response) => response.end("Another program"));
    note("port taken", firstLines(await agent.run("plan.html")));
    await leavePort();

    const stopHangingUp = await hangUpInPlaceOf(agent);
    for (const line of ["plan.html", "poll plan.html", "end plan.html"])
      note(line, firstLines(await agent.run(...line.split(" "))));
    await stopHangingUp();
  }));

test("a script that ends a review by its link is told how to pass the token", async () => {
  const { ours, theirs } = await bothTools();
  ours.write("plan.html", plan);
  const { url } = decode((await ours.run("plan.html")).stdout).session;
  const end = (key, headers) => fetch(`http://127.0.0.1:${ours.port}/api/${key}/end`, { method: "POST", headers });
  const refused = await end(url.split("/").pop());
  expect(refused.status).toBe(401);
  expect((await refused.json()).help.join()).toContain("Authorization: Bearer");

  const guide = readFileSync(join(project, "docs/migrating.md"), "utf8");
  const [, example] = guide.match(/```sh\n(key=[^`]*)```/);
  execFileSync("sh", ["-ec", example], { env: { PATH: process.env.PATH, link: url } });
  expect(decode((await ours.run("poll", "plan.html")).stdout).session.ended_by).toBe("user");
  for (const agent of [ours, theirs]) await agent.dispose();
});

const unheard = /Your agent is not listening|^No agent is listening$/;

test("polls that are cut off", ({ compare }) =>
  compare(async ({ agent, see, note, visit }) => {
    const { session } = await see("plan.html");
    const signalled = agent.start("poll", "plan.html");
    const [banner] = await signalled.waiting;
    signalled.child.kill("SIGTERM");
    note("SIGTERM", [banner.split(" ")[0], (await signalled.done).status]);

    // Their banner comes before the poll is connected, so the page must say that it is.
    const reviewer = await visit(session.url);
    const listening = () => expect(reviewer.page.getByText(unheard)).toBeHidden();
    await expect(reviewer.page.getByText(unheard)).toBeVisible();
    const cut = agent.start("poll", "plan.html");
    await listening();
    await see("stop");
    const { status, stdout } = await cut.done;
    // This version adds a line of help, which supervisors do not expect.
    note("stop", [status, stdout.split("\n", 2)]);

    await see("plan.html");
    await visit(session.url);
    await expect(reviewer.page.getByText(unheard)).toBeVisible();
    const deserted = see("poll", "plan.html");
    await listening();
    await reviewer.page.goto("about:blank");
    await deserted;
  }));

test("export, share, guidance and hooks", async ({ compare }) => {
  const backend = await startBackend();
  await compare(async ({ agent, see }) => {
    agent.env.LAVISH_AXI_HTML_APP_API_URL = `http://${backend.host}`;
    agent.write(
      "gaps.html",
      html('<meta http-equiv="Content-Security-Policy" content="img-src *">\n<img src="absent.png">'),
    );
    await see("export", "plan.html");
    await see("export", "gaps.html", "--out", "out.html");
    await see("share", "plan.html");
    await see("share", "gaps.html", "--private");
    await see("share", "plan.html", "--site", "abc123", "--update-key", "key");
    await see("share", "--unpublish", "--site", "abc123", "--update-key", "key");
    await see("--help");
    await see("playbook");
    await see("playbook", "plan");
    await see("setup", "hooks");
  });
  backend.close();
});
