import { readFileSync } from "node:fs";
import { waitForResult } from "../support/chromium.mjs";
import { expect, test } from "../support/fixtures.mjs";
import {
  clickAndCopy,
  clickAndDownload,
  clickButton,
  getField,
  getTable,
  openTools,
  pauseWorkers,
  toggleDisclosure,
} from "../support/page-actions.mjs";
import { labFileUrl } from "../support/site.mjs";
import { assertClose, readJsonFixture } from "../support/test-data.mjs";

test("offline from file://, the page makes no request and runs workers", async ({ page, context }) => {
  const requestUrls = [];
  page.on("request", (request) => requestUrls.push(request.url()));
  await context.setOffline(true);
  await page.goto(labFileUrl);
  expect((await waitForResult(page)).tables.base[0].field).toBe(0.25);
  await clickButton(page, "Is it luck?");
  await clickButton(page, "Run 1,000 seeds");
  expect((await waitForResult(page)).settings.runs).toBe(1000);
  expect(page.workers().length).toBeGreaterThan(0);
  expect(requestUrls.filter((url) => !url.startsWith("blob:"))).toEqual([labFileUrl]);
  await toggleDisclosure(page, "Share");
  await clickButton(page, "Copy link");
  await expect(page.getByText(/address is local.*Save a copy/)).toBeVisible();
});

test("a saved copy restores its settings, and can be edited and saved again", async ({ openPage, site }) => {
  const sentence = "</script><!-- <img src=x onerror=alert(1)>";
  let url = `${site.labUrl}#sentence=${encodeURIComponent(sentence)}&lang=en`;
  let expectedSeed = 20260218;
  for (const seed of [7, 8, 9]) {
    const page = await openPage(url);
    expect((await waitForResult(page)).settings).toMatchObject({ seed: expectedSeed, sentence });
    await getField(page, "Seed").fill(String(seed));
    await toggleDisclosure(page, "Share");
    const savedCopy = await clickAndDownload(page, "Save a copy");
    expect(savedCopy.bytes.length).toBeLessThan(readFileSync("dist/weightlab.html").length + 400);
    [url, expectedSeed] = [savedCopy.url, seed];
  }
});

test("edits update the hash without adding history entries, and a new hash updates the page", async ({
  page,
  site,
}) => {
  await page.goto(site.labUrl);
  await waitForResult(page);
  const historyLength = await page.evaluate(() => history.length);
  await getField(page, "Seed").fill("7");
  await openTools(page);
  await toggleDisclosure(page, "More settings");
  await getField(page, "Ranks").fill("1, 8");
  await expect(page).toHaveURL(`${site.labUrl}#v=2&lab=adaptation&seed=7&ranks=1,8&end`);
  expect(await page.evaluate(() => history.length)).toBe(historyLength);
  await toggleDisclosure(page, "Share");
  expect(await clickAndCopy(page, "Copy link")).toBe(page.url());

  await page.goto(`${site.labUrl}#lab=quantization&bits=8,4`);
  await expect(getTable(page, "levels")).toBeVisible();
  expect((await waitForResult(page)).settings).toMatchObject({ bits: [8, 4], seed: 20260218 });
});

test("a link's valid entries are applied, and its invalid ones are listed as escaped text", async ({ page, site }) => {
  await page.goto(
    `${site.labUrl}#seed=7&width=1e9&<img src=x onerror=alert(1)>=1&__proto__=1&show=methods,nope&lang=xx&ranks=`,
  );
  expect((await waitForResult(page)).settings.seed).toBe(7);
  for (const entry of ["width=", "<img src=x", "__proto__=1", "show=nope", "lang=xx", "ranks="])
    await expect(page.locator(".notice")).toContainText(entry);
  await expect(page.locator("img")).toHaveCount(0);
});

test("a link with a newer format version shows a notice", async ({ page, site }) => {
  await page.goto(`${site.labUrl}#v=3&seed=7`);
  await expect(page.getByText("comes from a newer weightlab")).toBeVisible();
  expect((await waitForResult(page)).settings.seed).toBe(7);
});

test("a link to a long computation shows its settings and waits for confirmation", async ({ page, site }) => {
  await page.goto(`${site.labUrl}#runs=10000&width=512`);
  await expect(page.getByText(/may take about/)).toBeVisible();
  await expect(page.getByText("Runs = 10000 · Width = 512")).toBeVisible();
  await expect(page.locator("progress, [data-table]")).toHaveCount(0);
  await pauseWorkers(page);
  await clickButton(page, "Start");
  await clickButton(page, "Cancel");
  await expect(page.getByRole("button", { name: "Start" })).toBeVisible();
});

// Users store links and saved copies for years, so these fixtures are append-only.
const releasedCases = [1, 2].flatMap((format) =>
  readJsonFixture(`format-${format}.json`).map((releasedCase, index) => ({ format, index, ...releasedCase })),
);

// These results were wrong when they were recorded; the changelog lists them.
const removeIntervals = ({ low, high, fieldLow, fieldHigh, verdict, ...row }) => row;
const removeTrainingTotals = ({ total, fits, weights, ...row }) => (row.method === "qlora" ? row : { ...row, weights });
function removeCorrectedColumns(rows, tableId, format) {
  if (tableId === "training") return rows.map(removeTrainingTotals);
  return format === 1 ? rows.map(removeIntervals) : rows;
}

for (const { format, index, hash, saved, tables } of releasedCases) {
  test(`format ${format} reproduces its recorded tables: ${hash ?? `saved copy ${index}`}`, async ({ page, site }) => {
    const savedState = `<script type="application/json" id="weightlab-saved">${JSON.stringify(saved)}</script>`;
    await page.goto(
      saved
        ? site.addPage(readFileSync("dist/weightlab.html", "utf8").replace("<body>", `<body>${savedState}`))
        : `${site.labUrl}#${hash}`,
    );
    const result = await waitForResult(page);
    for (const [id, rows] of Object.entries(tables))
      assertClose(result.tables[id], removeCorrectedColumns(rows, id, format), id);
    await expect(page.locator(".notice")).toHaveCount(0);
  });
}
