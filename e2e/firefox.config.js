// The same tests in a stock Firefox, which Playwright drives over WebDriver BiDi.
import usual from "./playwright.config.js";
import { findOnPath } from "./support/chromium.js";

export default {
  ...usual,
  use: {
    ...usual.use,
    browserName: "firefox",
    channel: "moz-firefox",
    // Firefox has no command to emulate these.
    colorScheme: null,
    contextOptions: { reducedMotion: null, forcedColors: null, contrast: null },
    launchOptions: {
      executablePath: process.env.FIREFOX ?? findOnPath("firefox-esr", "firefox"),
      // No name resolves, so that no request of a page or of the browser leaves this machine.
      firefoxUserPrefs: { "network.dns.disabled": true, "network.proxy.type": 0 },
    },
  },
};
