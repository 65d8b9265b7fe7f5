import { defineConfig } from "@playwright/test";
import browserConfig from "../browser/playwright.config.mjs";

export default defineConfig(browserConfig, { outputDir: "../../build/test-results/platforms", workers: 1 });
