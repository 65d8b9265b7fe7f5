import { waitForResult } from "../support/chromium.mjs";
import { expect, test } from "../support/fixtures.mjs";
import { clickButton, expectNoAxeViolations, getField, openTools, toggleDisclosure } from "../support/page-actions.mjs";
import { labFileUrl } from "../support/site.mjs";

/** Opens each part of the lab, asserts that it renders no invalid value, and calls `checkPart`. */
async function checkEachPart(page, checkPart) {
  const tabs = await page.locator(".part-tabs button", { hasNotText: /Exercises|Alıştırma/ }).all();
  for (const tab of tabs.length > 0 ? tabs : [undefined]) {
    await tab?.click();
    await waitForResult(page);
    const markup = await page.locator("weight-lab").evaluate((element) => element.shadowRoot.innerHTML);
    expect(markup, page.url()).not.toMatch(/NaN|undefined|Infinity/);
    await checkPart?.();
  }
}

for (const hash of [
  "lab=adaptation&sentence=ariza+xyz&runs=12&sweep=replay&sweepValues=0,12",
  "lab=quantization&sentence=ariza&runs=12",
  "lab=compression&runs=6",
  "lab=sizing",
  "lab=weights",
]) {
  for (const [lang, colorScheme, width] of [
    ["en", "light", 1280],
    ["tr", "dark", 1280],
    ["tr", "light", 320],
    ["en", "dark", 320],
  ]) {
    test(`no axe violation or horizontal overflow: ${hash}, ${lang}, ${colorScheme}, ${width} px`, async ({
      openLab,
    }) => {
      const page = await openLab(`${hash}&lang=${lang}`, { colorScheme, viewport: { width, height: 700 } });
      await openTools(page);
      const panel = page.locator("details.panel, .model-files > details").first();
      await panel.locator("summary").first().click();
      await expect(panel.locator(".disclosure-content").first()).toBeVisible();
      await checkEachPart(page, async () => {
        await expectNoAxeViolations(page);
        await expect(page.locator("html")).toHaveJSProperty("scrollWidth", width);
      });
    });
  }
}

test("no axe violation in the data panel, a validation error or the dialogs", async ({ openLab }) => {
  const page = await openLab();
  await openTools(page);
  await toggleDisclosure(page, "Your own data");
  await toggleDisclosure(page, "More settings");
  await getField(page, "Ranks").fill("0");
  await expect(page.getByText("needs fixing")).toBeVisible();
  await expectNoAxeViolations(page);
  await clickButton(page, "Undo");
  await toggleDisclosure(page, "For teachers");
  for (const buttonName of ["Embed…", "Answer key…", "Marks for a class…", "Write a sheet…"]) {
    await clickButton(page, buttonName);
    if (buttonName === "Embed…") await waitForResult(page, "dialog weight-lab");
    await expectNoAxeViolations(page);
    await page.keyboard.press("Escape");
    await expect(page.getByRole("dialog")).toHaveCount(0);
  }
});

test("arrow keys move the slider, and a live region announces the new result", async ({ openLab }) => {
  const page = await openLab("lab=quantization");
  await page.getByRole("slider").first().press("ArrowLeft");
  await expect(page.locator(".caption", { hasText: "At 3 bits, rounding erases 53 of the 121 rows" })).toBeVisible();
  await expect(page.getByRole("status").getByText("Results updated")).toBeAttached();
});

for (const hash of [
  "width=1&ranks=9&runs=1&adaptEpochs=0&pretrainEpochs=0&domains=1&scaleWidths=1",
  "pretrainRate=100&adaptRate=100&runs=7&sentence=ariza",
  "lab=quantization&bits=32&requests=1&gridBits=16&rangeLow=5&rangeHigh=6&budget=0",
  "lab=compression&quantizers=f32&width=1&blockLayer=body&outlier=100&runs=1",
  "lab=compression&pretrainRate=100",
  "lab=weights&quantizers=f32&blockQuantizer=q2_k&blockPage=9999999&tensor=none",
  "lab=sizing&layers=1&hidden=1&heads=1&kvHeads=1&intermediate=1&vocabulary=1&budget=0",
]) {
  test(`figures render with extreme settings: ${hash}`, async ({ page }) => {
    await page.goto(`${labFileUrl}#${hash}`);
    await waitForResult(page);
    await checkEachPart(page);
  });
}
