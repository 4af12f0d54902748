import { expect, html, test } from "./support/fixtures.js";

const source = html(`<link rel="stylesheet" href="a.css">
<p id="words">Words</p>
<pre class="mermaid">graph TD; a-->b</pre>
<form action="landed.html"><input name="q" value="x"><button>Go</button></form>
<a href="landed.html">Next</a>
<input id="secret" type="password">`);

/** For each feature that handles messages: one of them, and the reply that it earns. */
const exchanges = {
  audit: [["audit", 1], "audited"],
  boards: [["boards", []], "boardSlots"],
  forms: [["include", []], "included"],
  patch: [["patch", { before: "", after: "<base>" }], "patched"],
  restore: [["restore", { suffix: "", scrolls: [], controls: [] }], "restored"],
  scripts: [["run", { scripts: [{ id: 1, source: "return 1" }], replay: false }], "ran"],
  snapshot: [["askSnapshot", null], "snapshot"],
};
const allFeatures = [...Object.keys(exchanges), "links", "storage"];

/** Runs in the frame, and names the features that have left a trace on the page's globals. */
function traces() {
  const isReplaced = (method) => !String(method).includes("[native code]");
  const found = {
    forms: "lavish" in window || isReplaced(HTMLFormElement.prototype.submit),
    links: isReplaced(history.go),
    restore: isReplaced(history.pushState),
    storage: Object.hasOwn(document, "cookie"),
  };
  return Object.keys(found).filter((name) => found[name]);
}

/**
 * Stands in for the review page. It returns a function that frames the page, as the server serves it
 * but with only the given features, and talks to its SDK directly.
 */
async function host({ agent, page, review }) {
  agent.write("a.css", "");
  const reviewer = await review(source);
  const address = await reviewer.iframe.evaluate((frame) => frame.src);
  const sandbox = await reviewer.iframe.getAttribute("sandbox");
  const served = await (await page.request.get(address)).text();
  const listed = /"features":(\[.*?\])/;
  expect(JSON.parse(listed.exec(served)[1]).sort()).toEqual(allFeatures.toSorted());
  await page.route("**/host", (route) => route.fulfill({ contentType: "text/html", body: "<body>" }));
  // Chromium counts a page that the test supplies as public, and keeps it from going on to a local server.
  await page.route("**/landed.html*", (route) => route.fulfill({ contentType: "text/html", body: "<p>Landed</p>" }));
  await page.goto(new URL("/host", address).href);

  let count = 0;
  return async (features) => {
    const name = `frame${++count}`;
    const src = new URL(`?${name}`, address).href;
    const body = served.replace(listed, `"features":${JSON.stringify(features)}`);
    await page.route(src, (route) => route.fulfill({ contentType: "text/html", body }));
    const line = await page.evaluateHandle(
      ([name, src, sandbox]) =>
        new Promise((connected) => {
          const frame = Object.assign(document.createElement("iframe"), { name, src, sandbox, height: 300 });
          addEventListener("message", ({ source, ports: [port] }) => {
            if (source !== frame.contentWindow) return;
            const heard = [];
            port.onmessage = ({ data }) => heard.push(data) === 1 && connected({ port, heard });
          });
          document.body.append(frame);
        }),
      [name, src, sandbox],
    );
    const messages = () => line.evaluate(({ heard }) => heard);
    const sdk = {
      frame: page.frame({ name }),
      messages,
      heard: async () => (await messages()).map(([name]) => name),
      send: (message) => line.evaluate(({ port }, message) => port.postMessage(message), message),
      hears: (name) => expect.poll(sdk.heard).toContain(name),
    };
    await sdk.hears("ready");
    return sdk;
  };
}

test("each feature works alone, and is ignored where it is off", async ({ agent, page, review }) => {
  const open = await host({ agent, page, review });
  const leavesTraces = ["forms", "links", "restore", "storage"];
  for (const feature of allFeatures) {
    const [on, off] = [await open([feature]), await open(allFeatures.filter((each) => each !== feature))];
    expect(await on.frame.evaluate(traces)).toEqual(leavesTraces.filter((each) => each === feature));
    expect(await off.frame.evaluate(traces)).toEqual(leavesTraces.filter((each) => each !== feature));
    if (exchanges[feature]) {
      const [message, reply] = exchanges[feature];
      await off.send(message);
      await on.send(message);
      await on.hears(reply);
      // The core always answers this, so the message before it has been dealt with.
      await off.send(["marks", []]);
      await off.hears("outlines");
      expect(await off.heard()).not.toContain(reply);
    }
    await page.evaluate(() => document.body.replaceChildren());
  }
});

test("with every feature off, a page can be annotated and keeps its forms and links", async ({
  agent,
  page,
  review,
}) => {
  const open = await host({ agent, page, review });
  const sdk = await open([]);
  expect(await sdk.frame.evaluate(traces)).toEqual([]);
  for (const [message] of Object.values(exchanges)) await sdk.send(message);
  await sdk.frame.click("#words");
  await sdk.hears("pick");
  const heard = Object.fromEntries(await sdk.messages());
  expect(heard.pick.target).toMatchObject({ tag: "p", quote: "Words", generated: false });
  expect(heard.ready.hasDiagrams).toBe(false);
  expect(Object.keys(heard).filter((name) => name !== "hover")).toEqual(["ready", "pick"]);

  await sdk.frame.click("button");
  await sdk.frame.waitForURL("**/landed.html?q=x");

  const exploring = await open([]);
  await exploring.send(["mode", "explore"]);
  await exploring.send(["marks", []]);
  await exploring.hears("outlines");
  await exploring.frame.click("a");
  await exploring.frame.waitForURL("**/landed.html");
});

test("a revealed password stays secret while forms are off", async ({ agent, page, review }) => {
  const open = await host({ agent, page, review });
  for (const [feature, reply] of [
    ["snapshot", "snapshot"],
    ["restore", "view"],
  ]) {
    const sdk = await open([feature]);
    await sdk.frame.evaluate(() => (document.getElementById("secret").type = "text"));
    await sdk.frame.fill("#secret", "hunter2");
    await sdk.send(["askSnapshot", null]);
    await sdk.send(["marks", []]);
    await sdk.hears("outlines");
    expect(await sdk.heard()).toContain(reply);
    expect(JSON.stringify(await sdk.messages())).not.toContain("hunter2");
  }
});
