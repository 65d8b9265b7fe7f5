import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { unzipSync } from "fflate";
import { run, truncateAdapter } from "weightlab";
import { waitForResult } from "../support/chromium.mjs";
import { expect, phoneOptions, test } from "../support/fixtures.mjs";
import { createAdapterFiles, createFactors, createModelFiles, encodeSafetensors } from "../support/model-files.mjs";
import {
  clickAndDownload,
  clickButton,
  expectNoAxeViolations,
  getField,
  getFigure,
  pauseWorkers,
  waitForUrlPart,
} from "../support/page-actions.mjs";

const createLayers = (layerCount, shape) =>
  Object.fromEntries(
    Array.from({ length: layerCount }, (_, layer) =>
      ["attn", "mlp"].map((matrix) => [`layers.${layer}.${matrix}.weight`, { shape }]),
    ).flat(),
  );
const modelFiles = createModelFiles(createLayers(40, [2, 256]));

async function chooseFiles(page, files) {
  const toPayload = async ([name, blob]) => ({ name, mimeType: "", buffer: Buffer.from(await blob.arrayBuffer()) });
  await getField(page, "Choose files").setInputFiles(await Promise.all(Object.entries(files).map(toPayload)));
}

async function openFiles(page, files) {
  await chooseFiles(page, files);
  await expect(page.locator(".model-files b")).toContainText(`Open: ${Object.keys(files)[0]}`);
  return waitForResult(page);
}

test("without a file, both parts show the lesson's network, labelled as such", async ({ openLab }) => {
  const page = await openLab("lab=weights");
  await expect(page.getByText("No file is open: this is the lesson's own network")).toBeVisible();
  for (const text of ["Nothing is uploaded", "Weight error is not accuracy", "our own scale search"])
    await expect(page.getByText(text).first()).toBeVisible();
  await clickButton(page, "Adapter");
  await expect(page.getByText("Open an adapter of your own")).toBeVisible();
});

test("on a phone, a tapped cell chooses its tensor, and a reload asks for the file", async ({ openLab }) => {
  const page = await openLab("lab=weights&quantizers=q4_k,q4_0,int4", phoneOptions);
  await openFiles(page, modelFiles);
  const tensor = "layers.33.mlp.weight";
  await getFigure(page, "errorMapFigure").scrollIntoViewIfNeeded();
  await getFigure(page, "errorMapFigure").locator(".hit-area", { hasText: tensor }).tap();
  await expect(getFigure(page, "weightHistogramFigure")).toContainText(tensor);
  const { settings, tables } = await waitForResult(page);
  const expected = await run("weights", settings, { files: modelFiles, tables: Object.keys(tables) });
  expect(tables).toStrictEqual(expected.tables);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await expectNoAxeViolations(page);

  await waitForUrlPart(page, `tensor=${tensor}`);
  await page.reload();
  await expect(page.getByText("These settings are for model.safetensors.")).toBeVisible();
  await expect(page.locator("section")).toHaveCount(0);
  expect((await openFiles(page, modelFiles)).tables).toStrictEqual(tables);
});

test("the tensor list is searchable, renders few rows, and shows names as text", async ({ openLab }) => {
  const page = await openLab("lab=weights&quantizers=int4");
  const markup = '<img src=x onerror="throw 1">';
  await openFiles(page, createModelFiles({ ...createLayers(60, [1, 4]), [markup]: { shape: [1, 4] } }));
  const rows = getFigure(page, "tensorList").locator("tbody tr");
  await expect(rows).toHaveCount(100);
  await getField(page, "Search by name or format").fill("MLP .59.");
  await expect(rows).toHaveCount(1);
  await getField(page, "Search by name or format").fill("img");
  await clickButton(page, markup);
  await expect(getFigure(page, "weightHistogramFigure")).toContainText(markup);
  await expect(page.locator("weight-lab img")).toHaveCount(0);
});

test("tensors are listed before any is measured, and stay after Cancel", async ({ openLab }) => {
  const page = await openLab("lab=weights");
  const resumeWorkers = await pauseWorkers(page);
  await chooseFiles(page, createModelFiles(createLayers(2, [4096, 256])));
  const rows = getFigure(page, "tensorList").locator("tbody tr", { hasText: "4096×256" });
  await expect(rows).toHaveCount(4);
  await getFigure(page, "errorMapFigure").scrollIntoViewIfNeeded();
  await expect(getFigure(page, "errorMapFigure")).toContainText("Not measured yet.");
  await clickButton(page, "Cancel");
  await expect(page.getByText("The measurement is incomplete")).toBeVisible();
  await expect(rows).toHaveCount(4);
  await resumeWorkers();
  await page.locator(".notice .primary").click();
  expect((await waitForResult(page)).tables.totals[0].matrices).toBe(4);
});

test("an adapter has an unknown scale until its config is added, and is then saved at a lower rank", async ({
  openLab,
}) => {
  const files = createAdapterFiles(createFactors("layers.0.attn", [16, 4, 16]), { r: 4, lora_alpha: 8 });
  const { "adapter_config.json": config, ...weights } = files;
  const page = await openLab("lab=weights");
  await openFiles(page, weights);
  await expect(page.locator(".caption").first()).toContainText("the scale of the update is unknown");
  await expect(page.getByRole("button", { name: "Save at rank" })).toHaveCount(0);

  await chooseFiles(page, { "adapter_config.json": config });
  await expect(page.getByRole("button", { name: "Save at rank" })).toBeVisible();
  await getField(page, "Rank to keep").fill("2");
  const archive = unzipSync((await clickAndDownload(page, "Save at rank 2")).bytes);
  for (const [name, blob] of Object.entries(await truncateAdapter(files, 2)))
    expect(archive[name]).toStrictEqual(await blob.bytes());
  await expectNoAxeViolations(page);
});

test("a chosen directory is read without its checkpoints, and a bad file leaves its result", async ({ openLab }) => {
  const directory = test.info().outputPath("model");
  for (const path of [`${directory}/model.safetensors`, `${directory}/checkpoint-1/model.safetensors`]) {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, encodeSafetensors(createLayers(1, [1, 32])));
  }
  const page = await openLab("lab=weights");
  await getField(page, "Choose a folder").setInputFiles(directory);
  const rows = getFigure(page, "tensorList").locator("tbody tr");
  await expect(rows).toHaveCount(2);
  await chooseFiles(page, { "model.safetensors": new Blob(["version https://git-lfs.github.com/spec/v1"]) });
  await expect(page.getByRole("alert")).toContainText("Git LFS pointer");
  await expect(rows).toHaveCount(2);
});

test("a model directory can be dropped, and a model file that is dropped on another lab opens this one", async ({
  openLab,
}) => {
  const directory = test.info().outputPath("model");
  await mkdir(directory, { recursive: true });
  await writeFile(`${directory}/a.safetensors`, encodeSafetensors({ a: { shape: [1, 32] } }));
  await writeFile(`${directory}/b.safetensors`, encodeSafetensors({ b: { shape: [1, 32] } }));
  const page = await openLab("lab=sizing");
  const session = await page.context().newCDPSession(page);
  for (const [path, tensorCount] of [
    [`${directory}/a.safetensors`, 1],
    [directory, 2],
  ]) {
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
      await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
    await expect(getFigure(page, "tensorList").locator("tbody tr", { hasText: "1×32" })).toHaveCount(tensorCount);
  }
});
