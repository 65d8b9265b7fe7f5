// What leaves the page in an export or a print, and where file errors appear.
import { expect, phoneOptions, test } from "../support/fixtures.mjs";
import {
  clickAndDownload,
  clickButton,
  getFigure,
  getTable,
  openTools,
  toggleDisclosure,
  uploadFile,
} from "../support/page-actions.mjs";

const downloadText = async (page, buttonName) => String((await clickAndDownload(page, buttonName)).bytes);

test("a file error appears in the viewport, beside the control that caused it", async ({ openLab }) => {
  const page = await openLab("show=base", phoneOptions);
  const expectErrorBelow = async (control) => {
    const error = page.locator(".panel .notice.error");
    await expect(error).toBeInViewport({ ratio: 0.99 });
    const [controlBox, errorBox] = [await control.boundingBox(), await error.boundingBox()];
    expect(errorBox.y - controlBox.y).toBeGreaterThan(0);
    expect(errorBox.y - controlBox.y - controlBox.height).toBeLessThan(100);
  };
  await page.locator(".panel summary").last().click();
  await uploadFile(page, "one-label.csv", "text,label\na b,x\nc d,x\ne f,x\ng h,x\ni j,x\n");
  await expectErrorBelow(page.locator(".panel label.button"));
  await page.getByLabel("Encoding").selectOption("windows-1254");
  await expect(page.locator(".parse-options + [role=status] .error")).toBeVisible();
  await expectErrorBelow(page.getByLabel("Encoding"));
  await page.locator(".panel textarea").fill("text,label\na b,x\n");
  const pasteButton = page.locator(".panel label:has(textarea) + .actions button");
  await pasteButton.click();
  await expect(page.locator(".parse-options + [role=status] .error")).toHaveCount(0);
  await expectErrorBelow(pasteButton);
});

test("a pin links to the tables that differ, and exports their differences", async ({ openLab }) => {
  const page = await openLab("seed=5");
  await openTools(page);
  await clickButton(page, "Pin this result");
  await page.getByRole("textbox", { name: "Domains" }).fill("9");
  await expect(getTable(page, "storage").locator('[data-change="+2,292"]')).toBeVisible();
  const cellCount = await getTable(page, "storage").locator("[data-change]").count();
  const link = page.locator(".changed-tables button");
  await expect(link).toHaveText([new RegExp(`\\(${cellCount}\\)$`)]);
  await link.click();
  await expect(getTable(page, "storage")).toBeInViewport();
  await page.locator('[data-table-block="storage"] summary').click();
  const csv = await downloadText(page, "Download CSV");
  expect(csv).toMatch(/\(change from pinned\).*,2292[,\r].*Compared with the pinned result \(Seed = 5/s);
  const { settings, pinned } = JSON.parse(await downloadText(page, "Download JSON"));
  expect([settings.domains, pinned.settings.seed, pinned.settings.domains === 9]).toEqual([9, 5, false]);
});

test("a figure is exported in the same light colors from either theme", async ({ page, site, hostSite }) => {
  await page.goto(
    hostSite.addPage(`<style>[theme=dark] { --weightlab-text: #eee; --weightlab-background: #111 }</style>
      <weight-lab show="methodsFigure" theme="light" style="--weightlab-font: serif"></weight-lab>
      <script src="${site.origin}/weightlab.js"></script>`),
  );
  await toggleDisclosure(getFigure(page, "methodsFigure"), "Export");
  const lightSvg = await downloadText(page, "Download SVG");
  await page.locator("weight-lab").evaluate((element) => element.setAttribute("theme", "dark"));
  await expect(page.locator(".root")).toHaveCSS("color", "rgb(238, 238, 238)");
  expect(await downloadText(page, "Download SVG")).toBe(lightSvg);
  await expect(page.locator(".root")).toHaveCSS("color", "rgb(238, 238, 238)");
});

for (const hash of ["seed=7", "lab=compression&seed=7", "lab=sizing"]) {
  test(`a print has no controls, and states the settings: ${hash}`, async ({ openLab }) => {
    const page = await openLab(hash);
    await openTools(page);
    await page.locator(".panel summary").last().click();
    await page.emulateMedia({ media: "print" });
    const controls = page.locator("input, select, textarea, summary, .button, button:not([aria-current])");
    await expect(controls.filter({ visible: true })).toHaveCount(0);
    const note = await page.locator(".lab-header").evaluate((header) => getComputedStyle(header, "::after").content);
    expect(note).toContain(hash.includes("seed") ? "Seed = 7" : "No setting was changed.");
  });
}
