import { test as base, expect } from "@playwright/test";
import { Agent, examplePlan } from "./agent.js";
import { Reviewer } from "./reviewer.js";

export { expect };

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  agent: async ({}, use) => {
    const agent = await Agent.create();
    await use(agent);
    await agent.dispose();
  },

  /** Writes a page, opens it with the binary, and returns its reviewer. */
  review: async ({ agent, page }, use) => {
    const errors = [];
    // Firefox reports blocked requests this way too.
    page.on(
      "pageerror",
      (error) =>
        /^(Cross-Origin Request|Content-Security-Policy|downloadable font)/.test(
          `${error.name}${error.name ? ": " : ""}${error.message}`,
        ) || errors.push(error),
    );
    await use(async (source = examplePlan, name = "plan.html", ...flags) => {
      agent.write(name, source);
      return Reviewer.visit(page, await agent.open(name, ...flags));
    });
    expect(errors).toEqual([]);
  },

  /** Opens the same link in another browser profile, as a second device would. */
  elsewhere: async ({ browser }, use) => {
    const contexts = [];
    await use(async (url, options) => {
      contexts.push(await browser.newContext(options));
      return Reviewer.visit(await contexts.at(-1).newPage(), url);
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});

/** A whole page around some markup, which starts on line 3. */
export function html(body) {
  return `<!doctype html>\n<meta charset="utf-8"><title>Sample</title>\n${body}\n`;
}
