import { run } from "weightlab";
import { waitForResult } from "../support/chromium.mjs";
import { expect, phoneOptions, test } from "../support/fixtures.mjs";
import {
  clickAndCopy,
  clickButton,
  expectNoAxeViolations,
  getField,
  getFigure,
  toggleDisclosure,
  waitForUrlPart,
} from "../support/page-actions.mjs";
import { readJsonFixture } from "../support/test-data.mjs";

const { config } = readJsonFixture("sizing.json").models.find(({ model }) => model === "qwen3-0.6b");
const modelConfig = JSON.stringify({ _name_or_path: "Qwen/Qwen3-0.6B", ...config }, null, 2);
const selectModel = (page, model) => page.getByLabel("Model", { exact: false }).first().selectOption(model);

test("on a phone, a pasted config.json gives its counts, its script and a link that carries its shape", async ({
  openLab,
}) => {
  const page = await openLab("lab=sizing", { ...phoneOptions, permissions: ["clipboard-read", "clipboard-write"] });
  await toggleDisclosure(page, "Another model");
  await getField(page, "Paste a config.json").fill(modelConfig.slice(0, 200));
  await expect(page.getByText("The config is not JSON.")).toBeVisible();
  expect((await waitForResult(page)).settings.model).toBe("llama-3.1-8b");

  await getField(page, "Paste a config.json").fill(modelConfig);
  await getField(page, "Batch size").fill("3");
  const expected = await run("sizing", { batchSize: 3 }, { modelConfig });
  expect((await waitForResult(page)).tables.training).toStrictEqual(expected.tables.training);
  await clickButton(page, "QLoRA");
  const script = await clickAndCopy(page, "Copy the script");
  for (const text of ['MODEL = "Qwen/Qwen3-0.6B"', "per_device_train_batch_size=3,", "load_in_4bit=True"])
    expect(script).toContain(text);
  // The sticky toolbar would cover part of whichever control is scrolled under it.
  await page.evaluate(() => scrollTo(0, 0));
  await expectNoAxeViolations(page);

  await waitForUrlPart(page, "batchSize=3");
  expect((await waitForResult(await openLab(new URL(page.url()).hash.slice(1)))).settings).toEqual(expected.settings);
});

test("a dropped config.json is read, and an unknown architecture is refused by name", async ({ openLab }) => {
  const page = await openLab("lab=sizing");
  const dropFile = async (text) => {
    const dataTransfer = await page.evaluateHandle((contents) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([contents], "config.json"));
      return transfer;
    }, text);
    await page.locator(".lab").dispatchEvent("drop", { dataTransfer });
  };
  await dropFile('{ "model_type": "gpt2" }');
  await expect(page.getByText('The architecture "gpt2" is not supported.')).toBeVisible();
  await dropFile(modelConfig);
  await expect.poll(async () => (await waitForResult(page)).tables.counts[0].total).toBe(596049920);
});

test("a shape that another model replaced can be restored", async ({ openLab }) => {
  const page = await openLab("lab=sizing&layers=7");
  await selectModel(page, "mistral-7b");
  await selectModel(page, "qwen3-8b");
  expect((await waitForResult(page)).settings.layers).toBe(36);
  await clickButton(page, "Restore my shape");
  expect((await waitForResult(page)).settings).toMatchObject({ model: "llama-3.1-8b", layers: 7 });
  await expect(page.getByText("Restore my shape")).toHaveCount(0);
});

test("a bare budget is bits in a link and GB in the form, and a GPU sets it", async ({ openLab }) => {
  const page = await openLab("lab=sizing&budget=24");
  await expect(getField(page, "Memory budget")).toHaveValue("24 bit");
  await expect(page.getByText("No file fits in")).toBeVisible();
  await getField(page, "Memory budget").fill("12");
  expect((await waitForResult(page)).settings.budget).toBe(96e9);
  await expect(page.locator('[data-table="remedies"]')).toContainText("Sequence length");
  await getFigure(page, "trainingFigure").getByLabel("GPU").selectOption({ label: "80 GB: A100, H100" });
  expect((await waitForResult(page)).settings.budget).toBe(640e9);
});

test("`hidden` only hides the element, and `hiddenSize` is the setting", async ({ page, site }) => {
  await page.goto(
    site.addPage('<script src="weightlab.js"></script><weight-lab lab="sizing" show="counts"></weight-lab>'),
  );
  await waitForResult(page);
  const element = page.locator("weight-lab");
  await element.evaluate((lab) => Object.assign(lab, { hiddenSize: 2048, hidden: true }));
  await expect(element).toBeHidden();
  expect(await element.evaluate(({ settings, hidden }) => [settings, hidden])).toEqual([{ hidden: 2048 }, true]);
});
