import { defineConfig } from "@playwright/test";
import { locateProgram } from "../../wasm/scripts/programs.ts";

// Timeouts only bound a hang. They are long enough for 1,000 training runs on an overloaded machine.
const stepTimeout = 120_000;

export default defineConfig({
  testMatch: "*.spec.mjs",
  outputDir: "../../build/test-results/browser",
  reporter: "list",
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  retries: 0,
  timeout: 5 * stepTimeout,
  expect: { timeout: stepTimeout },
  // The built package is tested as it ships, not transpiled.
  build: { external: ["**/wasm/lib/**"] },
  use: {
    launchOptions: { executablePath: locateProgram("chromium") },
    actionTimeout: stepTimeout,
    locale: "en-GB",
    permissions: ["clipboard-read", "clipboard-write"],
  },
});
