import { waitForResult } from "../support/chromium.mjs";
import { expect, phoneOptions, test } from "../support/fixtures.mjs";
import {
  clickAndDownload,
  clickButton,
  getField,
  getFigure,
  getTable,
  openTools,
  toggleDisclosure,
} from "../support/page-actions.mjs";
import { tickets, toCsv } from "../support/tickets.mjs";

test("a view setting without a visible control is listed as changed, and is reset", async ({ openLab }) => {
  const page = await openLab("measure=general");
  await expect(page.locator(".changed-settings")).toContainText(/= general/i);
  await clickButton(page, "Back to the lesson");
  expect((await waitForResult(page)).settings.measure).toBe("field");
  await expect(page.locator(".changed-settings")).toHaveCount(0);
});

test("the lesson's badge, the viewed epoch and the records checkbox follow the settings", async ({ openLab }) => {
  const page = await openLab();
  const badge = page.getByText("Lesson's table").first();
  await expect(badge).toBeVisible();
  await expect(page.getByLabel("Keep the same records")).toHaveCount(0);
  await page.locator("#epoch").fill("3");
  await getField(page, "Seed").fill("5");
  await expect(badge).toHaveCount(0);
  await expect(page.locator("#epoch")).toHaveValue("25");
});

test("a sweep that waits for confirmation keeps its controls, and their focus", async ({ page, site }) => {
  await page.goto(`${site.labUrl}#part=experiments&runs=10000&sweep=replay&sweepValues=0,3,6,12,24,48`);
  await expect(page.getByRole("button", { name: "Start", exact: true })).toBeVisible();
  await page.locator("#sweep-runs").fill("2");
  expect((await waitForResult(page)).tables.sweep).not.toHaveLength(0);
  await expect(page.locator("#sweep-runs")).toBeFocused();
});

test("presentation mode stays closed after a navigation removes it, or a render follows its closing", async ({
  openLab,
}) => {
  const page = await openLab("lab=quantization&part=experiments");
  const dialog = page.locator("dialog");
  await page.locator(".part-tabs button").nth(1).click();
  await clickButton(page, "Fill the screen: Requests by their margin");
  await expect(dialog).toBeVisible();
  await page.goBack();
  await expect(dialog).toHaveCount(0);
  await page.goForward();
  await expect(getFigure(page, "marginsFigure")).toBeVisible();
  await expect(dialog).toHaveCount(0);

  await clickButton(page, "Fill the screen: Requests by their margin");
  const isReopened = await dialog.evaluate(async (element) => {
    const { host } = element.getRootNode();
    element.close();
    host.requestUpdate();
    await host.updateComplete;
    return element.open;
  });
  expect(isReopened).toBe(false);
  await expect(dialog).toHaveCount(0);
});

test("a compression cell shows the pass rate for the typed minimum", async ({ openLab }) => {
  const page = await openLab("lab=compression&quantizers=f32&ranks=2");
  await page.getByRole("textbox", { name: "General accuracy at least" }).fill("0.755");
  const { settings, tables } = await waitForResult(page);
  expect(settings.minGeneral).toBe(0.755);
  const figure = getFigure(page, "tradeoffFigure");
  await expect(figure.locator(".cell text:last-of-type")).toHaveText(
    tables.summary.map(({ passes, passing }) => `${passes ? "✓" : ""}${passing * 100}%`),
  );
  await expect(figure).toContainText("Passes (≥ 90%)");
});

test("pasted rows survive a reload before and after use, and a saved copy retains them and the pin", async ({
  openLab,
  openPage,
}) => {
  const page = await openLab("seed=5");
  const csv = toCsv(
    tickets.map((row) => row.slice(0, 2)),
    { header: ["text", "label"] },
  ).replaceAll("\r", "");
  await openTools(page);
  await clickButton(page, "Pin this result");
  await toggleDisclosure(page, "Your own data");
  await page.getByLabel("Or paste rows").fill(csv);
  await expect(page.getByText("a saved copy leaves them out")).toBeVisible();
  await page.reload();
  await expect(page.getByLabel("Or paste rows")).toHaveValue(csv);
  await clickButton(page, "Use the pasted rows");
  await expect(getTable(page, "data")).toBeVisible();
  await expect(page.locator(".list-chips")).toHaveCount(0);
  await clickButton(page, "Fine-tuning");
  await page.reload();
  await expect(page.getByText("the lesson's records, not the pasted rows")).toBeVisible();

  await toggleDisclosure(page, "Share");
  const copyPage = await openPage((await clickAndDownload(page, "Save a copy with my data")).url);
  await expect(copyPage.getByText(/pinned result \(Seed = 5/)).toBeVisible();
  await clickButton(copyPage, "Compression");
  await expect(getTable(copyPage, "data")).toBeVisible();
});

test("on a phone, the values of a card are aligned when a run diverged", async ({ openLab }) => {
  const page = await openLab("seed=20260223&dataSeed=20260218&show=methods,baseline", phoneOptions);
  await expect(page.locator(".cards [data-change]").first()).toBeVisible();
  const misalignedRows = await getTable(page, "methods")
    .locator("tbody tr")
    .evaluateAll((rows) =>
      rows.flatMap((row) => {
        const cells = [...row.querySelectorAll("td")];
        const valueBottoms = cells.map((cell) => {
          const range = new Range();
          range.selectNodeContents(cell);
          return Math.round(range.getBoundingClientRect().bottom);
        });
        const lineCount = Math.ceil(cells.length / getComputedStyle(row).getPropertyValue("--column-count"));
        return new Set(valueBottoms).size > lineCount ? [row.textContent] : [];
      }),
    );
  expect(misalignedRows).toEqual([]);
});
