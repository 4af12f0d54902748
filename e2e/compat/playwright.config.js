import usual from "../playwright.config.js";

export default { ...usual, testMatch: "*.compat.js", workers: 1, timeout: 180_000, outputDir: "../test-results" };
