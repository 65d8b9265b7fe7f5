import { run } from "weightlab";
import { waitForResult } from "../support/chromium.mjs";
import { expect, phoneOptions, test } from "../support/fixtures.mjs";
import {
  clickButton,
  getFigure,
  getRowCells,
  getRows,
  openTools,
  toggleDisclosure,
  uploadFile,
  waitUntilIdle,
} from "../support/page-actions.mjs";
import { tickets, toCsv } from "../support/tickets.mjs";

const getReadouts = (page, figureId) => getFigure(page, figureId).locator("text.text-large");
const getSlider = (scope, name) => scope.getByRole("slider", { name, exact: true }).first();
/** Returns the concatenated `d` attributes of `paths`, which is empty if they draw nothing. */
const readPathData = (paths) => paths.evaluateAll((nodes) => nodes.map((node) => node.getAttribute("d")).join(""));

/** Waits for the deltas from the lesson's result, which are computed after the page's own result. */
async function waitForDeltas(page) {
  await expect(page.locator("[data-change]").first()).toBeVisible();
  await waitUntilIdle(page);
}

test("the network figure follows the method and the rank, and shows run()'s values", async ({ openLab }) => {
  const page = await openLab("seed=7");
  const figure = getFigure(page, "networkFigure");
  const { methods } = (await run("adaptation", { seed: 7, ranks: [9] })).tables;
  const formatReadouts = ({ updated, field, general }) => [
    updated.toLocaleString("en"),
    field[0].toFixed(4),
    general[0].toFixed(4),
  ];
  await clickButton(page, "Frozen layers");
  await expect(getReadouts(page, "networkFigure")).toHaveText(formatReadouts(methods[2]));
  await expect(figure.getByText(/\d frozen/)).toHaveCount(2);
  await getSlider(page, "Rank").fill("9");
  await waitForResult(page);
  await expect(getReadouts(page, "networkFigure")).toHaveText(formatReadouts(methods[3]));
  const loraB = figure.locator(".heatmap .background").nth(1);
  expect(await loraB.evaluate((path) => path.getBBox().width / path.getBBox().height)).toBeCloseTo(9 / 12, 2);
});

test("playback does not autostart, LoRA B starts at zero, and the adapter can be disabled", async ({ openLab }) => {
  const page = await openLab("show=networkFigure");
  await expect(getSlider(page, "Epoch")).toHaveValue("25");
  await getSlider(page, "Epoch").fill("0");
  await expect(getReadouts(page, "networkFigure")).toHaveText(["480", "0.2500", "1.0000"]);
  expect(await readPathData(getFigure(page, "networkFigure").locator(".heatmap").nth(1).locator(".fill"))).toBe("");
  await clickButton(page, "Play");
  await expect(page.getByText(/After epoch 25: tarife/)).toBeVisible();
  await page.getByLabel("Adapter and its head switched on").uncheck();
  await expect(page.getByText("Before fine-tuning: kesinti · Switched off: kesinti")).toBeVisible();
});

test("with prefers-reduced-motion, playback advances one step per click", async ({ openLab }) => {
  const page = await openLab("", { reducedMotion: "reduce" });
  for (const expectedEpoch of ["0", "5"]) {
    await clickButton(page, "Step");
    await expect(getSlider(page, "Epoch")).toHaveValue(expectedEpoch);
  }
});

test("the network figure marks diverged weights, and draws a custom dataset's model", async ({ openLab }) => {
  const page = await openLab("seed=20260223&dataSeed=20260218&liveRank=1");
  const figure = getFigure(page, "networkFigure");
  await expect(getReadouts(page, "networkFigure").nth(1)).toHaveText("diverged");
  expect(await readPathData(figure.locator(".error-series"))).not.toBe("");
  await openTools(page);
  await toggleDisclosure(page, "Your own data");
  await uploadFile(page, "own.csv", toCsv(tickets));
  await expect(figure.getByText("4,096 frozen")).toBeVisible();
});

for (const [lab, lastShapeSelector] of [
  ["adaptation", ".layer"],
  ["quantization", ".line.error-series"],
]) {
  test(`the first figure and its controls fit a phone's viewport: ${lab}`, async ({ openLab }) => {
    const page = await openLab(`lab=${lab}&lang=tr`, phoneOptions);
    const { y, height } = await page.locator("svg").first().locator(lastShapeSelector).last().boundingBox();
    expect(y + height).toBeLessThanOrEqual(phoneOptions.viewport.height);
  });

  for (const lang of ["tr", "en"]) {
    test(`on a phone no table overflows, and no step is taller than two screens: ${lab}, ${lang}`, async ({
      openLab,
    }) => {
      const page = await openLab(`lab=${lab}&lang=${lang}&seed=20231234514`, phoneOptions);
      await waitForDeltas(page);
      const listOverflowing = (nodes) =>
        nodes.filter((node) => node.scrollWidth > node.clientWidth).map((node) => node.outerHTML.slice(0, 120));
      expect(await page.locator(".table-scroller, td, #seed").evaluateAll(listOverflowing)).toEqual([]);
      const defaultPage = await openLab(`lab=${lab}&lang=${lang}`, phoneOptions);
      const heights = await defaultPage
        .locator("section")
        .evaluateAll((nodes) => nodes.map((node) => node.offsetHeight));
      expect(Math.max(...heights)).toBeLessThanOrEqual(2 * phoneOptions.viewport.height);
    });
  }
}

test("the sticky toolbar's slider sets the rank without scrolling, and the link includes the part", async ({
  openLab,
}) => {
  const page = await openLab("", phoneOptions);
  await clickButton(page, "Next: Inside →");
  await waitForResult(page);
  await page.evaluate(() => scrollBy(0, 1200));
  await getSlider(page, "Rank").fill("8");
  expect((await waitForResult(page)).settings.ranks).toEqual([1, 2, 3, 4, 8]);
  await expect(page).toHaveURL(/part=inside/);
  expect(await page.evaluate(() => scrollY)).toBeGreaterThan(500);
});

test("presentation mode shows a figure with its controls and larger text", async ({ openLab }) => {
  const page = await openLab("lab=quantization&show=bitsFigure", { viewport: { width: 1920, height: 1080 } });
  await clickButton(page, "Fill the screen: What rounding does");
  const dialog = page.getByRole("dialog");
  await getSlider(dialog, "Bits per weight").fill("3");
  await expect(dialog.locator("text.text-large", { hasText: "53 / 121" })).toBeVisible();
  const label = dialog.locator("svg text", { hasText: "Erased rows" });
  await expect.poll(async () => (await label.boundingBox())?.height ?? 0).toBeGreaterThan(22);
  await clickButton(dialog, "Close");
  await expect(dialog).not.toBeAttached();
});

test("compression opens on training memory, with its long table folded", async ({ openLab }) => {
  const page = await openLab("lab=compression", { viewport: { width: 1280, height: 800 } });
  const figure = getFigure(page, "trainingMemoryFigure");
  await expect(figure.locator("svg")).toBeInViewport({ ratio: 1 });
  await expect(page.getByText(/int3 \+ Full update/).first()).not.toBeInViewport();
  await page.getByLabel("Real model").selectOption("llama-3.1-70b");
  await expect(figure.locator("svg")).toContainText("564 GB");
  await expect(getRows(page, "tradeoff")).toHaveCount(0);
  await toggleDisclosure(page, "Stored bytes and accuracy");
  await expect(getRows(page, "tradeoff")).toHaveCount(63);
  await clickButton(page, "Add activations, and check a GPU →");
  await expect.poll(async () => (await waitForResult(page)).settings.model).toBe("llama-3.1-70b");
});

test("a selection of compression has an open table, and training memory only if it lists it", async ({ openLab }) => {
  const page = await openLab("lab=compression&controls=seed");
  await expect(getRows(page, "tradeoff")).toHaveCount(63);
  await expect(getFigure(page, "trainingMemoryFigure")).toHaveCount(0);
  await expect(
    getFigure(await openLab("lab=compression&show=trainingMemoryFigure"), "trainingMemoryFigure"),
  ).toBeVisible();
});

test("clicking a tile of the compression grid shows its details", async ({ openLab }) => {
  const page = await openLab("lab=compression");
  await getFigure(page, "tradeoffFigure").locator(".failing .hit-area").nth(1).click();
  await expect(page.getByText(/f16 \+ No fine-tuning · 4\.58 KB .* Fails/)).toBeVisible();
});

test("the learning curves' data table has one value per cell", async ({ openLab }) => {
  const page = await openLab("part=inside");
  await toggleDisclosure(page, "Show the numbers: Learning curves");
  await expect(getRowCells(page, "curves", 31)).toHaveText(["Full update", "–", "0", "0.2500", "1.0000"]);
});

test("truncating the full update to rank 4 preserves its accuracy", async ({ openLab }) => {
  const page = await openLab("part=inside");
  const accuracyReadout = getReadouts(page, "lowRankFigure").nth(1);
  await expect(accuracyReadout).toHaveText("1.0000");
  await getSlider(page, "Rank").fill("1");
  const { truncation } = (await waitForResult(page)).tables;
  await expect(accuracyReadout).toHaveText(truncation[1].field.toFixed(4));
});

test("the print layout does not depend on the viewport", async ({ openLab }) => {
  const measurePrintLayout = async (contextOptions) => {
    const page = await openLab("seed=7", contextOptions);
    await waitForDeltas(page);
    await page.emulateMedia({ media: "print" });
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    return page.locator(".lab").evaluate((lab) => [lab.offsetWidth, lab.offsetHeight]);
  };
  expect(await measurePrintLayout(phoneOptions)).toEqual(await measurePrintLayout());
});
