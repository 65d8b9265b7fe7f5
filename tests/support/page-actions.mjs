// Locators, actions and assertions for the lab's UI. A `scope` is a page, a frame or a locator.
import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import axe from "axe-core";

export const getField = (scope, label) => scope.getByLabel(label, { exact: true });
export const getFigure = (scope, id) => scope.locator(`[data-figure="${id}"]`).first();
export const getTable = (scope, id) => scope.locator(`table[data-table="${id}"]`);
export const getRows = (scope, tableId) => getTable(scope, tableId).locator("tbody tr");
export const getRowCells = (scope, tableId, rowIndex) => getRows(scope, tableId).nth(rowIndex).locator("th, td");
export const getColumnCells = (scope, tableId, columnIndex) =>
  getRows(scope, tableId).locator(`> :nth-child(${columnIndex + 1})`);
export const getChildFrame = async (page) => (await page.locator("iframe").elementHandle()).contentFrame();

export const clickButton = (scope, name) => scope.getByRole("button", { name, exact: true }).first().click();
export const toggleDisclosure = (scope, name) => scope.locator("summary", { hasText: name }).first().click();

/** Expands "For teachers" unless it is expanded already, and clicks its button `name`. */
export async function openTeacherTool(scope, name) {
  const tools = scope.locator(".teacher-tools");
  if (!(await tools.evaluate(({ open }) => open))) await tools.locator("summary").click();
  await clickButton(tools, name);
}

/** Reveals the settings, the data panel and the pin, which a lesson hides. Elsewhere it does nothing. */
export const openTools = (scope) =>
  scope.locator('.tools-button[aria-expanded="false"]').evaluateAll((buttons) => buttons[0]?.click());

export const uploadFile = (scope, name, contents, mimeType = "text/csv") =>
  scope.locator("input[type=file]").setInputFiles({ name, mimeType, buffer: Buffer.from(contents) });

export const waitForUrlPart = (page, part) => expect.poll(() => page.url()).toContain(part);

/** Waits until `scope` has no running computation and no lazy block that is still to be rendered. */
export const waitUntilIdle = (scope) => expect(scope.locator('[aria-busy="true"], .render-pending')).toHaveCount(0);

export const readClipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

/** Clicks a copy button and returns the copied text. Copying is asynchronous, and all contexts share one clipboard. */
export async function clickAndCopy(page, buttonName, scope = page) {
  const sentinel = "nothing was copied";
  await page.evaluate((text) => navigator.clipboard.writeText(text), sentinel);
  await clickButton(scope, buttonName);
  await expect.poll(async () => (await readClipboard(page)) || sentinel).not.toBe(sentinel);
  return readClipboard(page);
}

/** Clicks a download button and returns the saved file's `path`, file `url` and `bytes`. */
export async function clickAndDownload(page, buttonName, scope = page) {
  const [download] = await Promise.all([page.waitForEvent("download"), clickButton(scope, buttonName)]);
  const path = test.info().outputPath(crypto.randomUUID(), download.suggestedFilename());
  await download.saveAs(path);
  return { path, url: pathToFileURL(path).href, bytes: await readFile(path) };
}

export async function expectNoAxeViolations(page) {
  await waitUntilIdle(page);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ rules: { "target-size": { enabled: true } } }));
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
}

/**
 * Delivers `messageLimit` more messages to each Web Worker and queues the rest, so that a job stays in progress
 * however fast the machine is. Returns a function that delivers the queue and removes the limit.
 */
export async function pauseWorkers(page, messageLimit = 0) {
  const resumeHandle = await page.evaluateHandle((limit) => {
    const { postMessage } = Worker.prototype;
    const { setInterval } = window;
    const messageCounts = new Map();
    const queue = [];
    // Disables the pool's watchdog, which would terminate a silent worker.
    window.setInterval = () => 0;
    Worker.prototype.postMessage = function (message) {
      messageCounts.set(this, (messageCounts.get(this) ?? 0) + 1);
      if (messageCounts.get(this) <= limit) postMessage.call(this, message);
      else queue.push([this, message]);
    };
    return () => {
      window.setInterval = setInterval;
      Worker.prototype.postMessage = postMessage;
      for (const [worker, message] of queue) worker.postMessage(message);
    };
  }, messageLimit);
  return () => resumeHandle.evaluate((resume) => resume());
}
