import { test as baseTest, expect } from "@playwright/test";
import { waitForResult } from "./chromium.mjs";
import { startSite } from "./site.mjs";

export { expect };

export const phoneOptions = { viewport: { width: 360, height: 740 }, hasTouch: true };

const isExternalUrl = (url) => url.startsWith("http") && new URL(url).hostname !== "127.0.0.1";

// biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
async function serveDist({}, use) {
  using site = await startSite();
  await use(site);
}

export const test = baseTest.extend({
  allowsExternalRequests: [false, { option: true }],

  /** Two origins that serve dist/: one for the lab, and one for a cross-origin page that embeds it. */
  site: serveDist,
  hostSite: serveDist,

  /** Registers a browser context. The test fails if any of its pages throws or requests an external URL. */
  async watchContext({ allowsExternalRequests }, use) {
    const pageErrors = [];
    const externalUrls = [];
    await use((context) => {
      context.on("weberror", (webError) => pageErrors.push(webError.error().stack));
      context.on("request", (request) => isExternalUrl(request.url()) && externalUrls.push(request.url()));
      return context;
    });
    expect(pageErrors, "uncaught page errors").toEqual([]);
    if (!allowsExternalRequests) expect(externalUrls, "external requests").toEqual([]);
  },

  context: ({ context, watchContext }, use) => use(watchContext(context)),

  /** `openPage(url, contextOptions)` loads `url` in a new context, which shares no storage with any other. */
  async openPage({ browser, watchContext }, use) {
    const contexts = [];
    await use(async (url, contextOptions) => {
      const context = watchContext(await browser.newContext(contextOptions));
      contexts.push(context);
      const page = await context.newPage();
      await page.goto(url);
      return page;
    });
    for (const context of contexts) await context.close();
  },

  /** `openLab(hash, contextOptions)` opens the standalone page in a new context and waits for its result. */
  async openLab({ openPage, site }, use) {
    await use(async (hash = "", contextOptions = {}) => {
      const page = await openPage(`${site.labUrl}#${hash}`, contextOptions);
      await waitForResult(page);
      return page;
    });
  },
});
