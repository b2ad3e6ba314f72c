import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/browser.mjs";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  // No test asserts a speed, so these only have to end one that hangs.
  timeout: 600_000,
  expect: { timeout: 120_000 },
  use: {
    viewport: { width: 360, height: 700 },
    isMobile: true,
    hasTouch: true,
    actionTimeout: 60_000,
    launchOptions: { executablePath: findChromium() },
  },
});
