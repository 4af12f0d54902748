import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

export function findOnPath(...names) {
  return names.flatMap((name) => process.env.PATH.split(delimiter).map((dir) => join(dir, name))).find(existsSync);
}

/** The browser to test in: $CHROMIUM, one on PATH, or Playwright's own. */
export function findChromium() {
  const onPath = findOnPath("chromium", "chromium-browser", "google-chrome", "google-chrome-stable");
  return [process.env.CHROMIUM, onPath, chromium.executablePath()].find((path) => path && existsSync(path));
}

// Chromium prepares its address bar's popups for each new context, which is a fifth of a test's time. The flag that
// stops this replaces Playwright's own, so the features that would disturb a test or search the network are named too.
export const withoutBrowserChores = `--disable-features=${[
  ...["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "PreloadTopChromeWebUI", "AimEnabled", "LensOverlay", "Translate"],
  ...[
    "MediaRouter",
    "DialMediaRouteProvider",
    "GlobalMediaControls",
    "OptimizationHints",
    "NetworkTimeServiceQuerying",
  ],
  ...["PaintHolding", "HttpsUpgrades", "DestroyProfileOnBrowserClose", "AvoidUnnecessaryBeforeUnloadCheckSync"],
]}`;

export function launchOptions(...flags) {
  // No name resolves but our own, so that no request of a page or of the browser leaves this machine.
  return {
    executablePath: findChromium(),
    args: [
      "--host-resolver-rules=MAP *.lavish.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
      "--no-proxy-server",
      ...flags,
    ],
  };
}
