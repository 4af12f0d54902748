import { defineConfig } from "@playwright/test";
import { launchOptions, withoutBrowserChores } from "./support/chromium.js";

export default defineConfig({
  testMatch: "*.spec.js",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    actionTimeout: 20_000,
    viewport: { width: 1280, height: 800 },
    launchOptions: launchOptions(withoutBrowserChores),
  },
});
