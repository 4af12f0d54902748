import { beforeEach, expect, test, vi } from "vitest";
import { Refusal } from "../../src/api/api.ts";
import { Publishing } from "../../src/sharing/publishing.ts";
import { freshBrowser } from "../support.js";

const site = { url: "https://site.example/", update_key: "the-key" };
const attempt = { page: "plan.html", access: "own" };
const lost = new TypeError("Failed to fetch");
let stored;

beforeEach(() => {
  freshBrowser();
  stored = new Map();
  const sessionStorage = { getItem: (key) => stored.get(key), setItem: (key, value) => stored.set(key, value) };
  vi.stubGlobal("window", { sessionStorage });
});

/** A tab whose server gives each route the answer that `answers` holds at the time. It throws one that is an error. */
function openTab(answers) {
  const asked = [];
  async function post(route) {
    asked.push(route);
    const answer = { tickets: { id: "t" }, ...answers }[route];
    if (answer instanceof Error) throw answer;
    return answer;
  }
  const alert = vi.fn();
  return { asked, alert, publishing: new Publishing({ boot: { key: "key" }, api: { post }, notices: { alert } }) };
}

test.each([lost, new Refusal({ message: "a proxy's own" })])("after %s the answer is asked for", async (error) => {
  const answers = { share: error, "tickets/t": lost };
  const { publishing, asked } = openTab(answers);
  void publishing.publish(attempt, "sesame");
  await vi.advanceTimersByTimeAsync(5000);
  expect(publishing.stage.value).toBe("overdue");
  await publishing.publish(attempt, "sesame");
  expect([...stored.values()].join()).not.toContain("sesame");

  answers["tickets/t"] = { result: site };
  await vi.advanceTimersByTimeAsync(5000);
  expect(publishing.published.value).toEqual([{ ...attempt, ...site, password: "sesame" }]);
  expect(asked.filter((route) => route === "share")).toHaveLength(1);
  expect([...stored.values()].join()).not.toContain("the-key");
});

test("a reloaded tab asks for an answer until it has been put away, and then for none", async () => {
  void openTab({ share: new Promise(() => {}) }).publishing.publish(attempt, "sesame");
  await vi.advanceTimersByTimeAsync(0);
  const reloaded = openTab({ "tickets/t": { result: site } });
  await vi.advanceTimersByTimeAsync(0);
  expect(reloaded.publishing.published.value).toEqual([{ ...attempt, ...site }]);
  expect(reloaded.alert).toHaveBeenCalledWith(expect.stringContaining("plan.html was published"));

  const again = openTab({ "tickets/t": { result: site } });
  await vi.advanceTimersByTimeAsync(0);
  expect(again.publishing.published.value).toEqual([{ ...attempt, ...site }]);
  again.publishing.dismiss(again.publishing.published.value[0]);

  const later = openTab({});
  expect([later.asked, later.publishing.lastAccess]).toEqual([[], "own"]);
});

test("a server that is out of reach from the start has been sent nothing", async () => {
  const { publishing, asked } = openTab({ tickets: lost });
  await publishing.publish(attempt, "sesame");
  expect(publishing.lastFailure.value.message).toContain("nothing was sent");
  expect([asked, publishing.doubts.value]).toEqual([["tickets"], []]);
});

test("a page that may exist is remembered through later refusals and successes", async () => {
  const doubt = { code: "UNKNOWN", error: "It may exist", help: ["Its password is abc"], may_have_happened: true };
  const answers = {};
  const { publishing } = openTab(answers);
  for (const answer of [new Refusal(doubt), new Refusal({ code: "UNKNOWN", error: "Too many" }), site]) {
    answers.share = answer;
    await publishing.publish(attempt, "sesame");
    expect(publishing.doubts.value).toEqual([{ ...attempt, message: "It may exist. Its password is abc." }]);
  }
});

test("a server that has restarted meanwhile leaves the page in doubt", async () => {
  const failure = { code: "CONFLICT", error: "the server has restarted", may_have_happened: true };
  const { publishing } = openTab({ share: lost, "tickets/t": { failure } });
  await publishing.publish(attempt, "sesame");
  expect(publishing.doubts.value[0].message).toMatch(/^The server has restarted\. The page may exist/);
});
