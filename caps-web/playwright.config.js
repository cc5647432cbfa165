import { defineConfig } from "@playwright/test";
import { BROWSER } from "./src/test/page/browser.js";

export default defineConfig({
  testDir: "src/test/page",
  outputDir: "target/test-results",
  reporter: "list",
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: { launchOptions: BROWSER, viewport: { width: 1280, height: 800 } },
  projects: [
    { name: "disk" },
    // What the page draws and computes does not depend on where it came from.
    { name: "server", testIgnore: ["same-as-jvm.test.js", "accessibility.test.js"] },
  ],
});
