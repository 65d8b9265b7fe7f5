import { waitForResult } from "../support/chromium.mjs";
import { expect, test } from "../support/fixtures.mjs";
import { getField } from "../support/page-actions.mjs";

const createScriptTag = (site) => `<script src="${site.origin}/weightlab.js"></script>`;

test("an element that was never scrolled into view prints its tables and figures", async ({ page, site, hostSite }) => {
  const elementTag = '<weight-lab seed="7" show="methods,methodsFigure,baseline"></weight-lab>';
  await page.goto(hostSite.addPage(`<div style="height: 9000px"></div>${elementTag}${createScriptTag(site)}`));
  await page.waitForFunction(() => document.querySelector("weight-lab").store !== undefined);
  const element = page.locator("weight-lab");
  await expect(element).toHaveJSProperty("status", "idle");
  // The DOM is read in the same task, as the browser does after window.print().
  const printed = await element.evaluate(({ shadowRoot }) => {
    dispatchEvent(new Event("beforeprint"));
    return {
      cells: [...shadowRoot.querySelectorAll("td")].map(({ textContent }) => textContent),
      deltaCount: shadowRoot.querySelectorAll("[data-change]").length,
      figureCount: shadowRoot.querySelectorAll(".plot svg").length,
    };
  });
  expect(printed.figureCount).toBe(1);
  expect(printed.deltaCount).toBeGreaterThan(0);
  await page.goto(hostSite.addPage(elementTag + createScriptTag(site)));
  await waitForResult(page);
  expect(printed.cells).toEqual(await page.locator("td").allTextContents());
});

test("keys that a control consumes do not reach the host page, and other keys do", async ({ page, site, hostSite }) => {
  await page.goto(
    hostSite.addPage(`<weight-lab show="base" controls="seed"></weight-lab>${createScriptTag(site)}<script>
      keys = [];
      for (const type of ["keydown", "keypress", "keyup"]) document.addEventListener(type, ({ key }) => keys.push(key));
    </script>`),
  );
  await waitForResult(page);
  for (const key of ["ArrowLeft", "5", "Backspace", "End"]) await getField(page, "Seed").press(key);
  await page.locator("summary").first().press("Space");
  expect(await page.evaluate(() => window.keys)).toEqual([]);
  await page.locator("summary").first().press("PageDown");
  expect(await page.evaluate(() => window.keys)).toEqual(["PageDown", "PageDown"]);
});

/** Replaces text nodes as Chrome's page translation does, and merges each caption's sentences into one node. */
function simulateTranslation(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  const createFont = (textContent) => Object.assign(document.createElement("font"), { textContent });
  for (const node of nodes)
    if (node.data.trim() && !node.parentElement.closest("svg")) node.replaceWith(createFont(node.data));
  for (const caption of root.querySelectorAll(".caption")) caption.replaceChildren(createFont(caption.textContent));
}

test("no stale number remains after a page translation", async ({ openLab }) => {
  const hash = "show=base,methods,captions&controls=seed";
  const readResults = (page) => page.locator(".results").textContent();
  const expected = await readResults(await openLab(`${hash}&seed=8`));
  const page = await openLab(`${hash}&seed=7`);
  await page.locator(".lab").evaluate(simulateTranslation);
  await getField(page, "Seed").fill("8");
  await page.waitForFunction(() => document.querySelector("weight-lab").result.settings.seed === 8);
  expect(await readResults(page)).toBe(expected);
});

test("switching labs and parts retains no DOM nodes", async ({ openLab }) => {
  const page = await openLab();
  const session = await page.context().newCDPSession(page);
  const countNodesAfterSwitches = async () => {
    for (const route of [{ part: "luck" }, { lab: "quantization", part: null }, { lab: "adaptation" }]) {
      await page.evaluate((values) => void Object.assign(document.querySelector("weight-lab"), values), route);
      await waitForResult(page);
    }
    await session.send("HeapProfiler.collectGarbage");
    return (await session.send("Memory.getDOMCounters")).nodes;
  };
  // The first cycles fill Lit's template cache.
  await countNodesAfterSwitches();
  const initialCount = await countNodesAfterSwitches();
  await countNodesAfterSwitches();
  expect((await countNodesAfterSwitches()) - initialCount).toBeLessThan(100);
});
