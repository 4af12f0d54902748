// The same tests in a stock Firefox, which Playwright drives over WebDriver BiDi. From 1.65 on, Playwright
// sends a command that Firefox ESR lacks.
import usual from "./playwright.config.js";
import { findOnPath } from "./support/chromium.js";

export default {
  ...usual,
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
