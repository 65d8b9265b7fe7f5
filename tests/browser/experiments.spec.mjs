import { run } from "weightlab";
import { waitForResult } from "../support/chromium.mjs";
import { expect, test } from "../support/fixtures.mjs";
import { clickButton, getFigure, getRowCells, pauseWorkers, waitForUrlPart } from "../support/page-actions.mjs";

test("a preset sweeps the learning rate, its link reproduces the rows, and a point opens its settings", async ({
  openLab,
  openPage,
}) => {
  const page = await openLab("part=experiments&ranks=1");
  await clickButton(page, "Is rank 1 too small, or is its learning rate too high?");
  const { settings, tables } = await waitForResult(page);
  const { sweep, sweepValues, runs } = settings;
  const expected = await run("adaptation", { ranks: [1], sweep, sweepValues, runs }, { tables: ["sweep"] });
  expect([sweep, runs]).toEqual(["adaptRate", 100]);
  expect(tables.sweep).toStrictEqual(expected.tables.sweep);

  await waitForUrlPart(page, "sweepValues");
  expect((await waitForResult(await openPage(page.url()))).tables.sweep).toStrictEqual(tables.sweep);
  await getFigure(page, "sweepFigure").locator(".hit-area", { hasText: "LoRA r=1, 0.04:" }).click();
  expect((await waitForResult(page)).settings).toMatchObject({ adaptRate: 0.04, liveRank: 1 });
});

test("a cancelled sweep retains its finished runs at every sweep value", async ({ openLab }) => {
  const page = await openLab("show=sweepFigure&sweep=replay&sweepValues=0,6,12&runs=10");
  const resumeWorkers = await pauseWorkers(page, 8);
  await page.locator("#sweep-runs").fill("10000");
  await expect(getFigure(page, "sweepFigure").locator(".subtitle", { hasNotText: /^10 runs/ })).toBeVisible();
  await clickButton(page, "Cancel");
  await resumeWorkers();
  const { settings, tables } = await waitForResult(page);
  expect(settings.runs).toBeLessThan(10_000);
  expect(new Set(tables.sweep.map(({ finished, diverged }) => finished + diverged))).toEqual(new Set([settings.runs]));
});

test("the quantization lab links to the sizing lab, whose figure and LoraConfig follow `targets`", async ({
  openLab,
}) => {
  const page = await openLab("lab=quantization&part=experiments");
  await clickButton(page, "Count it for a real model →");
  await page.getByLabel("Model", { exact: false }).first().selectOption("mistral-7b");
  await waitForResult(page);
  await getFigure(page, "layerFigure").locator(".hit-area").nth(1).click();
  const expected = await run("sizing", { model: "mistral-7b", targets: ["q", "v", "o", "gate", "up", "down"] });
  expect((await waitForResult(page)).tables.counts).toStrictEqual(expected.tables.counts);
  await expect(getFigure(page, "configList").getByText('target_modules=["q_proj", "v_proj",')).toBeVisible();
});

test("the element counts the parameters of a custom model shape", async ({ page, site }) => {
  const elementTag = '<weight-lab lab="sizing" hidden-size="2048" layers="4" show="counts"></weight-lab>';
  await page.goto(site.addPage(`<script src="weightlab.js"></script>${elementTag}`));
  await waitForResult(page);
  const [{ total, trainable }] = (await run("sizing", { hidden: 2048, layers: 4 })).tables.counts;
  await expect(getRowCells(page, "counts", 0).nth(0)).toHaveText(String(total));
  await expect(getRowCells(page, "counts", 0).nth(1)).toHaveText(String(trainable));
});
