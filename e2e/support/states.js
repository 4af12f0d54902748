// The states of the review page, which between them show every one of its buttons.
import { expect, html } from "./fixtures.js";
import { image } from "./media.js";

const registry = JSON.stringify([{ id: "r1", label: "Round one", timestamp: "today", summary: "Shorter" }]);
export const source = html(`<script type="application/json" data-lavish-revisions>${registry}</script>
<script>window.ran = true</script>
<h1>Plan</h1>
<p id="retry" data-lavish-revision="r1">Retries for 24 hours.</p>
<p id="owner">Support owns it.</p>
<p><a href="other.html">Other</a></p>
<form><label><input type="checkbox" name="eu">EU only</label><button>Answer</button></form>`);

// Each step is given the reviewer, the agent, the file's name and the stand-in for the publishing service.
const click = (name) => (given) => given.reviewer.button(name).last().click();
const choose = (item) => (given) => given.reviewer.choose(item);
const sees = (selector) => (given) => expect(given.page.locator(selector).first()).toBeVisible();
const run =
  (command, ...flags) =>
  ({ agent, file }) =>
    agent.json(command, file, ...flags);
const save =
  (from, to) =>
  ({ reviewer, agent, file }) =>
    reviewer.sees(() => agent.edit(file, from, to));
const post =
  (...prompts) =>
  ({ agent, page }) =>
    agent.post(page.url(), { prompts });

const sent = [post({ prompt: "Longer", selector: "#retry" }, { prompt: "Who?", selector: "#owner" }), sees(".sent")];
const seen = [...sent, run("poll")];
const answered = [...seen, run("reply", "--done", "1", "--question", "2=Which team?"), sees(".row-actions button")];
const openThread = ({ reviewer }) => reviewer.openThread(1);
const pointAtTitle = ({ reviewer }) => reviewer.point("h1");
const queued = ({ reviewer }) => reviewer.annotate("h1", "Shorter");
const typed = ({ page }) => page.keyboard.insertText("Some words");
const pointAtLink = ({ reviewer }) => reviewer.point("a");
const draft = [({ reviewer }) => reviewer.point("#owner"), typed, pointAtTitle, click("Cancel"), sees(".draft")];
const selected = ({ reviewer }) => reviewer.select("#retry", "24 hours");
const retyped = [selected, click("Suggest edit"), typed, sees(".card .aside:text('Apply')")];
const asked = [run("ask", "Who signs?", "--option", "Legal", "--option", "Sales", "--multiple"), sees(".option")];
const changed = [save("24 hours", "72 hours"), save("Support", "Sales"), click("Changes 2"), sees(".change-head")];
const overflowing = [save("<h1>", '<table style="width:1500px"><tr><td>A<td>B</table><h1>'), click("Layout issues 1")];
const unqueued = ({ reviewer }) => reviewer.frame.getByText("EU only").click();
const published = [choose("Publish link"), click(/^Publish( another copy)?$/), sees(".secret")];
const dialog = sees("dialog");
const onPhone = ({ page }) => page.setViewportSize({ width: 390, height: 760 });

async function attach({ page }) {
  const files = [image("real.png"), { ...image("false.png"), buffer: Buffer.from("text") }];
  await page.locator(".composer input").setInputFiles(files);
  await expect(page.locator(".chip.failed, .chip.stored")).toHaveCount(2);
}

/** Undo edit comes and goes while the note is placed in the new version, so that is loaded afresh. */
async function apply({ reviewer, page }) {
  await reviewer.sees(() => reviewer.button("Apply to file").click());
  await page.reload();
  await reviewer.ready();
}

async function failToLoad({ page }) {
  // With no answer about the link, "Check and reload" stays on this page.
  await page.route(/\/artifact\/|\/link$/, (route) => route.abort());
  await page.reload();
  await expect(page.locator(".gate")).toContainText("did not load");
}

async function failToCompare({ page }) {
  await page.route("**/changes", (route) => route.abort());
  await page.locator(".changes-button").click();
  await expect(page.getByText("could not be listed")).toBeVisible();
}

async function selectByKeys({ reviewer, page }) {
  await reviewer.iframe.focus();
  for (const key of ["Alt+ArrowDown", "Shift+ArrowRight"]) await page.keyboard.press(key);
}

async function sendImage({ reviewer, page }) {
  await page.locator(".composer input").setInputFiles(image("sent.png"));
  await reviewer.send();
}

/**
 * `from` is done on a new review, and a state without it makes do with the review before. `open` is done next, and is
 * enough to come back from any button of the state that leaves the review open.
 */
export const states = {
  "at rest": { from: [] },
  shortcuts: { open: [choose("Keyboard shortcuts"), dialog] },
  publishing: { open: [choose("Publish link"), dialog] },
  published: { open: published },
  "publishing again": { open: [choose("Publish link"), sees("dialog .link")] },
  card: { from: [], open: [pointAtTitle] },
  "card on a link": { from: [pointAtLink] },
  "second page": { from: [pointAtLink, click("Follow link"), sees(".trail")] },
  "back again": { from: [pointAtLink, click("Follow link"), click("Back"), sees(".trail > :last-child:enabled")] },
  menu: { from: sent, open: [click("More actions"), sees(".menu")] },
  "card on a note": { from: [queued, pointAtTitle, sees(".earlier-note")] },
  "card on a queued note": { from: [queued, pointAtTitle, ({ page }) => page.locator(".earlier-note").click()] },
  removed: { from: [queued, click("Remove queued note"), sees(".undo")] },
  "words selected": { from: [selectByKeys, sees(".offer")] },
  "card on words": { from: [selected] },
  retyping: { from: retyped },
  applied: { from: [...retyped, apply, sees(".link:text('Undo edit')")] },
  draft: { from: draft },
  images: { from: [attach] },
  "sent image": { from: [sendImage, sees(".thumbnail")] },
  "gathered pins": {
    from: [
      post(...Array(6).fill({ prompt: "Again", selector: "#retry" })),
      ({ page }) => page.locator(".pin.gathered").click(),
    ],
  },
  "many notes": { from: [post(...Array(101).fill({ prompt: "Again" })), sees(".more:not([hidden])")] },
  "no match": { from: [...sent, ({ page }) => page.getByRole("searchbox").fill("zebra"), sees(".no-match")] },
  sent: { from: [...sent, openThread] },
  "editing a message": { from: [post({ prompt: "Hello" }), openThread, click("Edit"), sees(".editing")] },
  seen: { from: [...seen, openThread, sees(".link:text('Send again')")] },
  "target gone": { from: [queued, save("<h1>Plan</h1>", ""), sees(".link:text('Re-attach')")] },
  "re-attaching": { from: [queued, save("<h1>Plan</h1>", ""), click("Re-attach"), sees(".banner")] },
  answered: { from: answered },
  "answered in a message": {
    from: [...seen, save("Plan", "Scheme"), run("reply", "--agent-reply", "Done"), sees(".pointer"), sees(".closing")],
  },
  replying: { from: [...answered, click("Reopen"), sees(".editing")] },
  checking: { from: [...answered, click("Check the round"), sees(".check-bar")] },
  "checking a question": { from: [...answered, click("Check the round"), click("Next answer")] },
  question: { from: [...asked, click("Legal")] },
  "question answered": { from: [...asked, click("Legal"), click("Send answer"), sees(".asked > .link")] },
  "changing an answer": { from: [...asked, click("Legal"), click("Send answer"), click("Change answer")] },
  "question dismissed": { from: [...asked, click("Dismiss"), sees(".asked > .link")] },
  changes: { from: changed },
  "earlier version": { from: [...changed, click("Earlier"), sees(".earlier-label button")] },
  "no comparison": { from: [failToCompare] },
  "layout issues": { from: overflowing },
  "layout issues chosen": { from: [...overflowing, ({ page }) => page.getByLabel("Select all").check()] },
  "no agent": { from: [...sent, sees(".task")] },
  "starting an agent": { from: sent, open: [click("Start agent"), dialog] },
  "agent running": { from: [...sent, click("Start agent"), dialog, click("Start agent"), sees(".task summary")] },
  "not queued": { from: [unqueued, click("Send to Agent"), dialog] },
  approving: { from: sent, open: [click("Approve"), dialog] },
  ending: { from: sent, open: [choose("End session"), dialog] },
  "ending with a draft": { from: draft, open: [choose("End session"), dialog] },
  ended: { from: [run("end"), sees(".banner")] },
  reopening: {
    from: [choose("End session"), run("poll"), sees(".banner :text('has been told')"), click("Reopen review"), dialog],
  },
  phone: { from: [queued, onPhone, sees(".dock-send")] },
  "phone with a thread": { from: [...sent, onPhone, click("Conversation"), openThread] },
  "not loaded": { from: [failToLoad] },
  "page gone": { from: [({ page }) => page.goto(`${page.url()}&page=gone.html`), sees(".gate:not(.passing)")] },
  stopped: { from: [({ agent }) => agent.run("stop"), sees(".banner")] },
};
