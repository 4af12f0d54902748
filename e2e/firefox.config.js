// The same tests in a stock Firefox, which Playwright drives over WebDriver BiDi. From 1.65 on, Playwright
// sends a command that Firefox ESR lacks.
import usual from "./playwright.config.js";
import { findOnPath } from "./support/chromium.js";

export default {
  ...usual,
  testMatch: "{three-rounds,conversation,drafts,forms,keyboard,lifecycle,markdown,pages,saves,whiteboard}.spec.js",
  // These need what only Chromium's driver can do: fetch inside a route, and an input method.
  grepInvert: /answer is lost|composition/,
  use: {
    ...usual.use,
    browserName: "firefox",
    channel: "moz-firefox",
    launchOptions: {
      executablePath: process.env.FIREFOX ?? findOnPath("firefox-esr", "firefox"),
      // No name resolves, so that no request of a page or of the browser leaves this machine.
      firefoxUserPrefs: { "network.dns.disabled": true, "network.proxy.type": 0 },
    },
  },
};
