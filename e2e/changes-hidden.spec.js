// Changes in tabs and slides that are put away.
import { expect, html, test } from "./support/fixtures.js";

/** A page whose buttons all open their panel, however `attributes` has them name it. */
function withTabs(attributes) {
  const names = ["overview", "costs", "risks"];
  const buttons = names.map((name, i) => `<button class="${i ? "" : "on"}" ${attributes(name)}>${name}</button>`);
  return html(`<style>.panel:not(.on) { display: none }</style><nav>${buttons.join("")}</nav>
<div class="panel on" id="overview"><p>It sends post.</p></div>
<div class="panel" id="costs"><p>It costs 40 dollars.</p></div>
<div class="panel" id="risks"><p>The vendor may vanish.</p></div>
<script>function show() {}
function approve() {}
for (const button of document.querySelectorAll("button")) button.addEventListener("click", () => {
  for (const each of document.querySelectorAll(".on")) each.classList.remove("on");
  for (const each of [button, document.getElementById(button.textContent)]) each.classList.add("on");
});</script>`);
}

async function chooseTheChange({ agent, review, page }, attributes) {
  const reviewer = await review(withTabs(attributes));
  await reviewer.sees(() => agent.edit("plan.html", "40", "60"));
  await reviewer.button("Changes 1").click();
  await page.locator(".change").click();
  return reviewer;
}

for (const attributes of [(id) => `data-tab="${id}"`, (id) => `data-t="${id}"`, (id) => `onclick="show('${id}')"`]) {
  test(`a tab with ${attributes("id")} is opened, in the earlier version too`, async ({ agent, review, page }) => {
    const reviewer = await chooseTheChange({ agent, review, page }, attributes);
    await expect(reviewer.frame.getByText("It costs 60")).toBeVisible();
    await reviewer.button("Earlier").click();
    await expect(page.frameLocator(".earlier iframe").getByText("It costs 40")).toBeVisible();
  });
}

for (const attributes of [
  (id) => `data-tab="${id}" onclick="approve('${id}')"`,
  (id) => `data-target="${id}" data-action="delete"`,
  (id) => `data-choice="${id}"`,
]) {
  test(`a button with ${attributes("id")} is left alone, and the panel is named`, async ({ agent, review, page }) => {
    const reviewer = await chooseTheChange({ agent, review, page }, attributes);
    await expect(page.locator(".change .unseen")).toHaveText("This is in “costs”, which the page does not show now.");
    await expect(reviewer.frame.getByText("It sends post.")).toBeVisible();
  });
}

test("the earlier version shows the slide that was rewritten, though it has moved", async ({ agent, review, page }) => {
  const deck = (...titles) =>
    html(`${titles.map((title) => `<section class="slide"><h1>${title}</h1></section>`).join("\n")}
<script>let at = 0;
const turn = () => document.querySelectorAll(".slide").forEach((slide, i) => (slide.hidden = i !== at));
onkeydown = ({ key }) => turn((at += { ArrowRight: 1, ArrowLeft: -1 }[key] ?? 0));
turn()</script>`);
  const reviewer = await review(deck("Welcome", "Revenue grew", "Team"));
  await reviewer.sees(() => agent.write("plan.html", deck("Agenda", "Welcome", "Revenue doubled", "Team")));
  await reviewer.button("Changes 2").click();
  await page.locator(".change").last().click();
  await expect(reviewer.frame.getByText("Revenue doubled")).toBeVisible();
  await reviewer.button("Earlier").click();
  await expect(page.frameLocator(".earlier iframe").getByText("Revenue grew")).toBeVisible();
});
