// Plain forms, with no script of the page's.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { example } from "./support/agent.js";
import { expect, html, test } from "./support/fixtures.js";

test("the example asks three questions with no script", async ({ agent, review, page }) => {
  expect(example("decisions.html")).not.toMatch(/<script|\son\w+=/);
  const reviewer = await review(example("decisions.html"));
  const { frame } = reviewer;
  const status = frame.locator("#retention [data-lavish-status]");
  const submit = frame.locator("#retention button");

  await submit.click();
  await expect(frame.locator("[value='30d']")).toBeFocused();
  await frame.getByText("90 days").click();
  await expect(status).toHaveText("Changed, not queued");
  await expect(reviewer.queued).toHaveCount(0);
  await submit.click();
  await frame.getByText("30 days").click();
  await frame.getByLabel("Why").fill('Cheap; "enough"');
  await submit.click();
  await expect(reviewer.queued.locator(".row-words")).toHaveText(['Retention: 30 daysWhy: Cheap; "enough"']);
  await expect(reviewer.queued.locator(".anchor")).toHaveText("How long do we keep events?");
  await expect(status).toHaveText("Queued");
  await expect(page.locator(".pin")).toHaveText("1 · Queued");
  await page.reload();
  await expect(status).toHaveText("Queued");

  const content = Buffer.from([0, 1, 2, 255]);
  await frame.getByLabel("A contract").setInputFiles({ name: "..%2Fterms.sh", mimeType: "text/x-sh", buffer: content });
  await frame.locator("#scope button").click();
  await expect(page.locator(".chip.stored")).toHaveCount(1);
  await page.reload();
  await frame.getByText("EU only").click();
  await frame.getByText("Hold it").click();
  await reviewer.button("Include and send").click();
  await expect(status).toHaveText("Sent");
  const { stdout } = await agent.run("poll", "plan.html");
  await expect(status).toHaveText("Seen by the agent");
  const line = agent.lineOf("plan.html", '<form id="retention"');
  expect(stdout).toContain(
    `1,form,${line},How long do we keep events?,Submitted with Queue answer,"retention=30d; why=`,
  );
  expect(stdout).toMatch(/^attachments\[1\]\{id,path,name\}:\n {2}3,\/.*\.bin,\.\.%2Fterms\.sh$/m);

  const [, release, scope] = await agent.notes("plan.html", "--replay");
  const sha256 = createHash("sha256").update(content).digest("hex");
  expect(scope).toMatchObject({
    author: "owner",
    data: { method: "POST", form_id: "scope", values: { events: ["sign-ins", "permissions"], region: "eu" } },
    attachments: [{ name: "..%2Fterms.sh", type: "text/x-sh", size: 4, sha256, field: "policy" }],
  });
  expect(scope.attachments[0].path).toMatch(new RegExp(`/attachments/\\w+/${sha256}\\.bin$`));
  expect(readFileSync(scope.attachments[0].path)).toEqual(content);
  expect(release.data).toMatchObject({ trigger: { name: "release", value: "hold" }, values: { release: "hold" } });
  await expect(reviewer.row(2)).toContainText("Chose: Hold it");
});

test("submitters, awkward names and passwords", async ({ agent, review, page }) => {
  const reviewer = await review(
    html(`<form id="f" action="../save?x=1">
${["action", "id", "method", "elements", "children", "submit", "__proto__"].map((name) => `<input name="${name}" value="a ${name}">`).join("")}
<input name="twice" value="1"><input name="twice" value="2"><input name="off" value="x" disabled><input type="checkbox" name="box">
<select name="many" multiple><option selected>one<option>two</select><textarea id="unnamed">typed</textarea>
<input type="password" name="secret"><input type="password" name="shown" id="shown">
<button type="button" onclick="document.getElementById('shown').type = 'text'; lavish.queuePrompt('is ' + secret.value, { queueKey: '', data: Object.fromEntries(new FormData(this.form)) })">Show</button>
<button name="go" value="now" formaction="/other" formmethod="post" data-lavish-send>Go</button></form>
<input form="f" name="outside" value="too">`),
  );
  await reviewer.frame.locator("[name=secret]").fill("hunter-one");
  await reviewer.frame.locator("[name=shown]").fill("hunter-two");
  await reviewer.frame.getByText("Show").click();
  const snapshot = JSON.stringify(await agent.json("snapshot", "plan.html"));
  await reviewer.frame.getByText("Go").click();
  const [passedOn, { data, context }] = await agent.notes("plan.html");
  expect([passedOn.prompt, context]).toEqual(["is [password]", expect.stringContaining("not ticked: box")]);
  expect(JSON.stringify(data)).toBe(
    '{"action":"/other","method":"POST","form_id":"f","trigger":{"id":null,"name":"go","value":"now"},"values":' +
      '{"action":"a action","id":"a id","method":"a method","elements":"a elements","children":"a children","submit":"a submit",' +
      '"__proto__":"a __proto__","twice":["1","2"],"many":["one"],"go":"now","outside":"too","unnamed":"typed"}}',
  );
  await page.reload();
  const state = join(agent.env.HOME, ".lavish-axi");
  const stored = readdirSync(state).filter((name) => name.startsWith("lavish.db"));
  const everywhere = [
    snapshot,
    await page.evaluate(() => JSON.stringify(sessionStorage)),
    ...stored.map((name) => readFileSync(join(state, name), "latin1")),
  ];
  expect(everywhere.filter((text) => text.includes("hunter"))).toEqual([]);
});

test("a page can keep a submit, and cannot lose one by stopping it", async ({ agent, review }) => {
  const form = (name, extra = "") =>
    `<form id="${name}" ${extra}><input name="v" value="1"><button>${name}</button></form>`;
  const reviewer = await review(
    html(`${form("kept", 'onsubmit="return false"')}${form("late")}${form("stopped", 'onsubmit="event.stopPropagation()"')}
${form("halted", 'onsubmit="event.stopImmediatePropagation()"')}
<form id="direct"><button type="button" onclick="this.form.submit()">direct</button></form>
<div><template shadowrootmode="open">${form("shadow")}</template></div>
<dialog open style="position:static">${form("dialog", 'method="dialog"')}</dialog>
<script>addEventListener("submit", (event) => event.target.id === "late" && event.preventDefault())</script>`),
  );
  for (const name of ["kept", "late", "dialog", "stopped", "halted", "direct", "shadow"])
    await reviewer.frame.getByRole("button", { name }).click();
  await expect(reviewer.queued).toHaveCount(4);
  await expect(reviewer.frame.locator("dialog")).toBeHidden();
  await reviewer.send();
  expect((await agent.notes("plan.html")).map((note) => note.data.form_id)).toEqual([
    "stopped",
    "halted",
    "direct",
    "shadow",
  ]);
});

test("Send points out a changed question, and includes it or leaves it", async ({ agent, review, page }) => {
  const reviewer = await review(
    html(`<form data-lavish-question="plan" onsubmit="event.preventDefault(); lavish.queuePrompt('Use ' + this.plan.value, { tag: 'choice', element: this }); lavish.sendQueuedPrompts()">
<h2>Plan</h2><label><input type="radio" name="plan" value="pro"> Pro</label><button>Queue</button></form>
<div data-lavish-question="size"><label>Size <input name="size"></label> <i data-letmeknow-status>Not answered</i></div>
<form><label>Filter <input name="q"></label></form>`),
  );
  const { frame } = reviewer;
  await frame.getByLabel("Filter").fill("no question");
  await frame.getByLabel("Size").fill("XL");
  await reviewer.composer.fill("first");
  await reviewer.button("Send to Agent").click();
  await expect(page.getByRole("dialog").locator(".fields")).toHaveText(["Size: XL"]);
  await reviewer.button("Send without it").click();
  await reviewer.say("not asked twice");
  expect(await agent.notes("plan.html")).toHaveLength(2);

  await frame.getByLabel("Size").fill("");
  await expect(frame.locator("i")).toHaveText("Not answered");
  await frame.getByLabel("Size").fill("S");
  await frame.getByText("Pro").click();
  await reviewer.button("Send & End").click();
  await reviewer.button("Include them").click();
  await reviewer.button("Send and end").click();
  expect(await agent.json("poll", "plan.html")).toMatchObject({
    session: { session_ended: true },
    prompts: [
      { tag: "form", author: "owner", data: { values: { size: "S" } } },
      { tag: "choice", author: "owner", prompt: "Use pro" },
    ],
  });
});
