// What the quantization lesson's own steps do. lessons.spec.mjs covers what all lessons have in common.
import { run } from "weightlab";
import { waitForResult } from "../support/chromium.mjs";
import { expect, phoneOptions, test } from "../support/fixtures.mjs";
import { clickButton, getRowCells, getRows, waitUntilIdle } from "../support/page-actions.mjs";

const getStep = (page, stepNumber) => page.locator(`[data-step="${stepNumber}"]`);
const getOutcome = (step) => step.locator(".caption:visible");
const getFormulas = (step) => step.locator(".formulas");

test("a weight is picked by a tap or by keyboard, and its formula follows", async ({ openLab }) => {
  const page = await openLab("lab=quantization&seed=7&step=2", phoneOptions);
  const step = getStep(page, 2);
  const { tables } = await run("quantization", { seed: 7 }, { tables: ["weights"] });
  const ranked = tables.weights
    .map(({ token, exact, rounded }) => ({ token, weight: Math.max(...exact), restored: Math.max(...rounded) }))
    .sort((a, b) => a.weight - b.weight);

  const hitArea = step.locator(".hit-area");
  const { width, height } = await hitArea.boundingBox();
  await hitArea.tap({ position: { x: width - 2, y: height / 2 } });
  await expect(getOutcome(step)).toContainText("is stored as the code 7");
  expect(ranked.slice(-12).map(({ token }) => token)).toContain((await waitForResult(page)).settings.token);

  const slider = step.locator('input[name="token"]');
  await slider.press("Home");
  await slider.press("ArrowRight");
  const { token, weight, restored } = ranked[1];
  await expect(slider).toHaveAttribute("aria-valuetext", token);
  for (const value of [weight, restored]) await expect(getFormulas(step)).toContainText(value.toFixed(4));
});

test("focusing a symbol highlights its part of the figure, and every symbol has one", async ({ openLab }) => {
  const page = await openLab("lab=quantization&outlier=15");
  for (const stepNumber of [2, 6, 8, 10]) {
    const step = getStep(page, stepNumber);
    await step.scrollIntoViewIfNeeded();
    await waitUntilIdle(page);
    for (const symbol of await step.locator("math [data-symbol]").all()) {
      await symbol.focus();
      const name = await symbol.getAttribute("data-symbol");
      await expect(step.locator('svg [data-highlight="on"]').first()).toHaveAttribute("data-symbol", name);
    }
  }
});

test("each task is answered from the findings", async ({ openLab }) => {
  const page = await openLab("lab=quantization");
  const fillInput = (name, value) => (step) => step.locator(`input[name="${name}"]`).fill(value);
  const tasks = [
    [1, fillInput("gridBits", "3"), /53 of the 121 rows/],
    [3, fillInput("token", "0"), /At 4 bits .* the row is erased/],
    [6, fillInput("parameters", "8B"), /take 3 GB; at 16 they take 16 GB.* 6 bits a weight/],
    [5, fillInput("marginBits", "8, 4, 3, 6"), /At 6 bits the step is 0\.0317/],
    [7, (step) => clickButton(step, "Fit the grid to the weights"), /erases 0 rows.* erases 24/],
    [8, fillInput("outlier", "15"), /99\.9% of the weights become zero.* 31 of the 32 blocks/s],
    [9, (step) => step.locator("select").selectOption("int4"), /int4 has 7 of its 15 levels/],
    [10, fillInput("blockSize", "1"), /Blocks of 4 add 100%/],
    [4, (step) => step.locator(".step-task button").click(), /At 2 bits, topic accuracy/],
  ];
  for (const [stepNumber, performTask, expectedOutcome] of tasks) {
    const step = getStep(page, stepNumber);
    await expect(getOutcome(step)).toHaveCount(0);
    await performTask(step);
    await expect(getOutcome(step)).toContainText(expectedOutcome);
  }
});

test("on a phone, every row of the accuracy table is on screen with the button that changes it", async ({
  openLab,
}) => {
  const page = await openLab("lab=quantization&lang=tr&seed=7&step=4", phoneOptions);
  const step = getStep(page, 4);
  await step.locator(".step-task").evaluate((task) => scrollBy(0, task.getBoundingClientRect().top - 75));
  await expect(step.locator(".step-task button")).toBeInViewport({ ratio: 1 });
  await expect(getRows(step, "levels").last()).toBeInViewport({ ratio: 1 });
  await expect(getRowCells(step, "levels", 7).first()).toHaveText("2");
});

for (const settings of [
  "gridBits=16&rangeLow=-1000&rangeHigh=1000&parameters=100000000000000&outlier=100&blockSize=256",
  "gridBits=1&rangeLow=0.6&rangeHigh=0.600001&parameters=1&budget=0&outlier=0.01&blockSize=3",
]) {
  test(`the figures and formulas stay valid and inside a phone's width: ${settings}`, async ({ openLab }) => {
    const page = await openLab(`lab=quantization&${settings}`, phoneOptions);
    for (const html of await page.locator(".step-figure").evaluateAll((nodes) => nodes.map((node) => node.innerHTML)))
      expect(html).not.toMatch(/NaN|undefined|Infinity/);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(phoneOptions.viewport.width);
  });
}
