// The real lavish-axi, used from outside only: by its commands and its page.
import { join } from "node:path";
import { Agent, project } from "../support/agent.js";

export const tools = join(project, ".tools/axi/node_modules");

export function useTheirs(agent) {
  agent.binary = join(tools, ".bin/lavish-axi");
  Object.assign(agent.env, {
    PATH: `${tools}/.bin:${process.env.PATH}`,
    LAVISH_AXI_TELEMETRY: "0",
    LAVISH_AXI_HOST: "127.0.0.1",
    LAVISH_AXI_NO_OPEN: "1",
  });
  return agent;
}

/** Ours under their name, and theirs, each with a folder, a home and a port of its own. */
export async function bothTools() {
  const [ours, theirs] = [useTheirs(await Agent.create()), useTheirs(await Agent.create())];
  ours.binary = "bin/lavish-axi";
  return { ours, theirs };
}

/** The person's side of their page, with the methods of our Reviewer that the scenarios use. */
export class TheirReviewer {
  constructor(page) {
    this.page = page;
    this.frame = page.frameLocator("iframe[src*=artifact]");
    this.composer = page.getByRole("textbox");
  }

  static async visit(page, url) {
    await page.goto(`${url}?no-gate=1`);
    return new TheirReviewer(page);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async queue(text) {
    await this.frame.getByRole("textbox").fill(text);
    await this.frame.getByRole("button", { name: "Queue", exact: true }).click();
  }

  async annotate(selector, text) {
    await this.frame.locator("body").evaluate(async () => {
      while (!window.lavish) await new Promise(requestAnimationFrame);
    });
    await this.frame.locator(selector).click();
    await this.queue(text);
  }

  async send() {
    await Promise.all([this.page.waitForResponse(/\/prompts$/), this.button("Send to Agent").click()]);
  }
}
