import { run } from "weightlab";
import { waitForResult } from "../support/chromium.mjs";
import { expect, test } from "../support/fixtures.mjs";
import {
  clickAndCopy,
  clickAndDownload,
  clickButton,
  getColumnCells,
  getField,
  getFigure,
  getRowCells,
  getRows,
  getTable,
  openTeacherTool,
  openTools,
  pauseWorkers,
  toggleDisclosure,
  waitForUrlPart,
} from "../support/page-actions.mjs";

const expectCaption = (page, hasText) => expect(page.locator(".caption", { hasText })).toBeVisible();

test("both lessons' tables render, and are marked as equal to the published ones", async ({ openLab }) => {
  const page = await openLab();
  await expect(getRowCells(page, "methods", 4)).toHaveText([
    "LoRA r=2",
    "480",
    "0.2094",
    "0.9583",
    "0.9306",
    "1.0000",
    "0.5533",
  ]);
  for (const id of ["model", "base", "storage", "scale"]) await expect(getRows(page, id)).not.toHaveCount(0);
  await expect(page.getByText("Equal to the source lesson's printed tables")).toBeVisible();
  await clickButton(page, "Quantization");
  await clickButton(page, "Türkçe");
  await expect(page.getByText("Kaynak dersteki tablolarla aynı")).toBeVisible();
  await expect(getRowCells(page, "levels", 5)).toHaveText([
    "4",
    "0,13333",
    "8577351680",
    "62",
    "0,8000",
    "0,9083",
    "0,9333",
  ]);
  for (const id of ["margins", "collapse", "token"]) await expect(getRows(page, id)).not.toHaveCount(0);
});

test("the link's `lang` takes precedence over the browser's locale", async ({ openLab }) => {
  for (const [hash, name] of [
    ["", "LoRA neyi eğitir?"],
    ["lang=en", "What does LoRA train?"],
  ]) {
    const page = await openLab(hash, { locale: "tr-TR" });
    await expect(page.getByRole("heading", { name })).toBeVisible();
  }
});

test("the last edit wins, cells show deltas from the lesson, and one click resets", async ({ openLab }) => {
  const page = await openLab();
  await openTools(page);
  await toggleDisclosure(page, "More settings");
  await getField(page, "Width").fill("900");
  await getField(page, "Width").fill("12");
  await getField(page, "Seed").fill("");
  await getField(page, "Seed").pressSequentially("1234");
  await getField(page, "Ranks").fill("2, 8");
  const { methods } = (await run("adaptation", { seed: 1234, ranks: [2, 8] })).tables;
  expect((await waitForResult(page)).tables.methods).toStrictEqual(methods);
  const delta = await getRows(page, "methods").first().locator("td[data-change]").first().getAttribute("data-change");
  expect(Number(delta.replace("−", "-"))).toBe(Number((methods[0].field[0] - 0.25).toFixed(4)));
  await clickButton(page, "Back to the lesson");
  await expect(page.getByText("Equal to the source lesson's printed tables")).toBeVisible();
});

test("a pinned result becomes the baseline", async ({ openLab }) => {
  const page = await openLab("seed=5");
  await openTools(page);
  await clickButton(page, "Pin this result");
  await expect(page.locator("[data-change]")).toHaveCount(0);
  await page.getByRole("textbox", { name: "Domains" }).fill("9");
  await expect(getTable(page, "storage").locator('[data-change="+2,292"]')).toBeVisible();
});

test("a validation error appears beside its field, and the last valid result remains", async ({ openLab }) => {
  const page = await openLab();
  await openTools(page);
  await toggleDisclosure(page, "More settings");
  await getField(page, "Ranks").fill("2.5");
  await expect(page.locator("#ranks-help").getByText(/whole numbers from 1 to 512/)).toBeVisible();
  await expect(page.getByText("faded results are from before this edit")).toBeVisible();
  await expect(getRows(page, "methods")).toHaveCount(7);
  await clickButton(page, "Undo");
  await expect(getField(page, "Ranks")).toHaveValue("1, 2, 3, 4");
});

test("an invalid field blocks no other control, and does not carry over to another lab", async ({ openLab }) => {
  const page = await openLab("lab=quantization");
  await getField(page, "Seed").fill("abc");
  await expect(page.getByText("Seed: needs fixing")).toBeVisible();
  await page.getByRole("slider").first().fill("2");
  expect((await waitForResult(page)).tables.grid[0].erased).toBe(121);
  await clickButton(page, "Fine-tuning");
  await expect(getField(page, "Seed")).toHaveValue("20260218");
});

test("shared settings carry over to another lab, and lab-specific ones are restored on return", async ({ openLab }) => {
  const page = await openLab("seed=5&width=8&storageRank=3");
  await clickButton(page, "Compression");
  await waitForUrlPart(page, "lab=compression&seed=5&width=8");
  await clickButton(page, "Fine-tuning");
  expect((await waitForResult(page)).settings).toMatchObject({ seed: 5, width: 8, storageRank: 3 });
});

test("with `show`, resetting restores the link's settings", async ({ openLab }) => {
  const page = await openLab("seed=7&show=methods,baseline&controls=seed");
  await expect(page.getByRole("button", { name: /Back to/ })).toHaveCount(0);
  await getField(page, "Seed").fill("8");
  await clickButton(page, "Back to the start");
  expect((await waitForResult(page)).settings.seed).toBe(7);
});

test("a diverged run is reported, and converges at a lower learning rate", async ({ openLab }) => {
  const page = await openLab("seed=20260223&dataSeed=20260218");
  await expect(getRowCells(page, "methods", 3).nth(3)).toHaveText("diverged");
  await clickButton(page, "Inside");
  await expectCaption(page, /diverged by epoch \d+/);
  await clickButton(page, "Lower the learning rate to 0.04");
  expect((await waitForResult(page)).tables.methods[3].field[0]).toEqual(expect.any(Number));
});

test("the grid fit, the token search and the memory calculator update the settings", async ({ openLab }) => {
  const page = await openLab("lab=quantization&bits=4,3,2,1");
  await clickButton(page, "Experiments");
  await clickButton(page, "Fit the grid to the weights");
  await clickButton(page, "Lesson");
  await expect(getColumnCells(page, "levels", 4)).toHaveText(["0.8500", "0.8500", "0.8583", "0.6333"]);
  await clickButton(page, "Inside");
  await getField(page, "Token").fill("ARIZA");
  await clickButton(page, "Experiments");
  await page.getByLabel("Model size").fill("7B");
  await page.getByLabel("Memory budget").fill("24 GB");
  await page.getByRole("textbox", { name: "Grid to" }).fill("0,9");
  const { settings } = await waitForResult(page);
  expect(settings).toMatchObject({ token: "ariza", parameters: 7e9, budget: 192e9, rangeHigh: 0.9 });
});

test("a sentence shows its in-vocabulary tokens, or a notice if it has none", async ({ openLab }) => {
  const page = await openLab("part=experiments");
  await page.getByLabel("Your sentence").fill("Sayaç ARIZASI! xyz");
  await expect(page.locator(".predictions")).toBeVisible();
  await expect(page.locator(".chips .known")).toHaveText(["sayac (known)", "ariza (known)", "si (known)"]);
  await page.getByLabel("Your sentence").fill("hello");
  await expect(page.getByText("knows none of these tokens")).toBeVisible();
});

test("a multi-run job shows partial results, can be cancelled, and reproduces a single run", async ({ openLab }) => {
  const page = await openLab("vary=all&part=luck");
  await openTools(page);
  await toggleDisclosure(page, "More settings");
  const resumeWorkers = await pauseWorkers(page, 8);
  await page.locator("input[name=runs]").fill("10000");
  await expectCaption(page, /Over [\d,]+ runs/);
  await expect(page.getByText(/of 10,000 runs · about/)).toBeVisible();
  await clickButton(page, "Cancel");
  await resumeWorkers();
  const allRuns = await waitForResult(page);
  expect(allRuns.settings.runs).toBeGreaterThan(5);
  expect(allRuns.settings.runs).toBeLessThan(10_000);
  await expect(getRows(page, "summary")).toHaveCount(7);
  await expect(getRows(page, "methods")).toHaveCount(0);

  const frozenLayersRow = getFigure(page, "distributionFigure").locator(".hit-area").nth(2);
  await frozenLayersRow.click({ position: { x: 5, y: 5 } });
  const singleRun = await waitForResult(page);
  expect(singleRun.settings.runs).toBe(1);
  expect(singleRun.tables.methods[2].field).toEqual([Math.min(...allRuns.tables.methods[2].field)]);
  await clickButton(page, "Back to all runs");
  expect((await waitForResult(page)).tables.summary).toStrictEqual(allRuns.tables.summary);
});

test("running 1,000 seeds gives each claim a verdict", async ({ openLab }) => {
  const page = await openLab("lab=quantization&part=luck");
  await expect(page.locator("section")).toHaveCount(1);
  await clickButton(page, "Run 1,000 seeds");
  await expect(page.locator(".claims .holds").nth(4)).toBeVisible();
});

test("the smallest passing configuration is provisional while it is within sampling error", async ({ openLab }) => {
  const page = await openLab("lab=compression");
  await expectCaption(page, /int3 \+ Full update.*provisional/);
  await clickButton(page, "Run 100 seeds");
  await expectCaption(page, /too close to call.*100 runs; starting weights and records varied/);
  await clickButton(page, "Store adapters like the base");
  const { summary } = (await waitForResult(page)).tables;
  expect(summary.find(({ quantizer, rank }) => quantizer === "int4" && rank === 4).bytes).toBe(4832);
  await clickButton(page, "Inside");
  await clickButton(page, "Plant an outlier");
  await expectCaption(page, /outlier is [\d.]+, and 99\.\d+% of the weights round to zero/);
});

test("tables, figures and the whole result can be exported", async ({ openLab }) => {
  const page = await openLab("seed=7&lang=tr");
  const downloadText = async (buttonName) => String((await clickAndDownload(page, buttonName)).bytes);
  await toggleDisclosure(page, "Dışa aktar: İnce ayardan önce");
  expect(await downloadText("İndir CSV")).toMatch(/^\ufeffTohum;Genel;Hedef\r\n7;1,0000;0,\d{4}\r\n/);
  const copiedResult = JSON.parse(await clickAndCopy(page, "Kopyala JSON"));
  expect(copiedResult.tables.base).toStrictEqual((await waitForResult(page)).tables.base);

  await toggleDisclosure(page, "Sayıları göster: Her koşumun");
  await toggleDisclosure(page, "Dışa aktar: Her koşumun");
  expect(await downloadText("İndir SVG")).toMatch(/^<svg .*fill="rgb\(0, 114, 178\)"/s);
  expect((await downloadText("İndir PNG")).slice(1, 4)).toBe("PNG");
  await clickButton(page, "Kopyala PNG");
  await expect(page.getByText("Kopyalandı.")).toBeVisible();
  expect(await page.evaluate(async () => (await navigator.clipboard.read())[0].types)).toEqual(["image/png"]);

  await toggleDisclosure(page, "Paylaş");
  expect(await clickAndCopy(page, "Sonucumu kopyala")).toMatch(
    /Değişenler: Tohum = 7\n.*#v=2&lab=adaptation&lang=tr&seed=7&end\n.*\| Tam güncelleme /s,
  );
});

test("a pasted roster is validated and yields an answer key", async ({ openLab }) => {
  const page = await openLab("lab=quantization&bits=4");
  await openTeacherTool(page, "Answer key…");
  await page.getByLabel("Class list").fill("No;Ad\n20260218;Bir\n;İki");
  await expect(page.getByText("Line 3 of the class list has no single student number")).toBeVisible();
  await page.getByLabel("Class list").fill("B1234\t=Bir\n020260218\tİki");
  const { bytes } = await clickAndDownload(page, "Make the answer key");
  expect(String(bytes)).toMatch(/\r\nB1234,"'=Bir",.*\r\n020260218,İki,20260218,.*,0\.8000,0\.9083,0\.9333\r\n$/);
});

test("`show` limits both what is rendered and what is computed", async ({ openLab, site }) => {
  const page = await openLab("show=storage&controls=domains");
  expect(Object.keys((await waitForResult(page)).tables)).toEqual(["storage"]);
  await expect(page.locator("input")).toHaveCount(1);
  await expect(page.locator(".caption, .note, .success-text, svg")).toHaveCount(0);
  await page.goto(`${site.labUrl}#show=-captions,-baseline&seed=3`);
  await waitForUrlPart(page, "-baseline&seed=3");
  await expect(page.locator("svg").first()).toBeVisible();
  await waitForResult(page);
  await expect(page.locator(".caption, [data-change]")).toHaveCount(0);
});

test("the page starts without a caught exception, whose stack trace would make V8 parse the bundle again", async ({
  page,
  site,
}) => {
  const session = await page.context().newCDPSession(page);
  const exceptions = [];
  session.on("Debugger.paused", ({ data }) => {
    exceptions.push(data?.description);
    void session.send("Debugger.resume");
  });
  await session.send("Debugger.enable");
  await session.send("Debugger.setPauseOnExceptions", { state: "all" });
  await page.goto(site.labUrl);
  await waitForResult(page);
  expect(exceptions).toEqual([]);
});
