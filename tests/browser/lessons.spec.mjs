import { run } from "weightlab";
import { getCatalog, languages } from "#wasm/locales";
import { waitForResult } from "../support/chromium.mjs";
import { expect, phoneOptions, test } from "../support/fixtures.mjs";
import {
  clickAndCopy,
  clickAndDownload,
  clickButton,
  expectNoAxeViolations,
  getField,
  getTable,
  openTeacherTool,
  toggleDisclosure,
  waitForUrlPart,
  waitUntilIdle,
} from "../support/page-actions.mjs";

const labs = Object.keys(getCatalog("en").lessons);
const laptopOptions = { viewport: { width: 1280, height: 800 } };
const controlSelector = ':is(a[href], button, input, select, textarea, summary, [tabindex="0"]):visible';

const getStep = (scope, stepNumber) => scope.locator(`[data-step="${stepNumber}"]`);
const getOutcome = (step) => step.locator(".caption:visible");
const getBox = (locator) => locator.evaluate((element) => element.getBoundingClientRect().toJSON());

/** Marks each step that has no condition of its own as tried, so that it displays its outcome. */
const tryAllSteps = (page) =>
  page
    .locator(".step-task .controls")
    .evaluateAll((groups) => groups.map((group) => group.dispatchEvent(new Event("input"))));

/** Returns the names of the slide's boxes whose contents do not fit, after the next paint. */
const findOverflows = (page) =>
  page.locator("dialog.slides").evaluate(async (dialog) => {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const boxes = dialog.querySelectorAll(".presentation-content, .step, .step-figure, .table-scroller");
    return [document.documentElement, dialog, ...boxes]
      .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
      .map((box) => box.className || box.tagName);
  });

for (const lab of labs) {
  for (const lang of languages) {
    const { lesson } = getCatalog(lang);

    test(`the first screen has a figure and at most 20 controls: ${lab}, ${lang}`, async ({ openLab }) => {
      const page = await openLab(`lab=${lab}&lang=${lang}`, laptopOptions);
      await expect(page.locator(".lesson-header")).toBeInViewport({ ratio: 1 });
      await expect(page.locator("input[name=seed]")).toBeInViewport({ ratio: 1 });
      await expect(getStep(page, 1).locator(".step-task")).toBeInViewport({ ratio: 1 });
      await expect(getStep(page, 1).locator("svg")).toBeInViewport({ ratio: 1 });
      const names = await page
        .locator(controlSelector)
        .evaluateAll((controls) =>
          controls
            .filter((control) => control.getBoundingClientRect().top < innerHeight && !control.closest("math"))
            .map((control) => control.name || control.textContent),
        );
      expect(names.length, names.join(", ")).toBeLessThanOrEqual(20);
    });

    test(`each step is short, and on a phone its controls adjoin its result: ${lab}, ${lang}`, async ({ openLab }) => {
      const page = await openLab(`lab=${lab}&lang=${lang}`, phoneOptions);
      const steps = await page.locator("[data-step]").all();
      expect(steps.length).toBeGreaterThanOrEqual(7);
      expect(steps.length).toBeLessThanOrEqual(10);
      const toolbarHeight = (await getBox(page.locator(".toolbar"))).height;
      for (const step of steps) {
        const question = await step.locator("h2").innerText();
        expect(question).toMatch(/\?$/);
        const prose = await step.locator(".step-text, .step-task > p").allInnerTexts();
        expect(prose.join(" ").split(/\s+/).length, question).toBeLessThan(100);
        const controls = step.locator(".step-task .controls");
        expect([1, 2], question).toContain(await controls.locator("> :not(small)").count());
        const [{ top }, { bottom }] = [await getBox(controls), await getBox(step.locator(".step-figure"))];
        expect(bottom - top + toolbarHeight, question).toBeLessThanOrEqual(phoneOptions.viewport.height);
      }
    });

    for (const [width, height, colorScheme] of [
      [1280, 720, "light"],
      [1920, 1080, "dark"],
    ]) {
      test(`no slide scrolls: ${lab}, ${lang}, ${width} × ${height}`, async ({ openLab }) => {
        const page = await openLab(`lab=${lab}&lang=${lang}`, { viewport: { width, height }, colorScheme });
        const stepCount = await page.locator("[data-step]").count();
        await tryAllSteps(page);
        await clickButton(page, lesson.slides);
        for (let stepNumber = 1; stepNumber <= stepCount; stepNumber++) {
          const slide = getStep(page.getByRole("dialog"), stepNumber);
          await expect(slide.locator("svg, table").first()).toBeVisible();
          expect(await findOverflows(page), `step ${stepNumber}`).toEqual([]);
          const fontSize = await slide.locator(".step-task").evaluate((task) => getComputedStyle(task).fontSize);
          expect(Number.parseFloat(fontSize), `step ${stepNumber}`).toBeGreaterThan(height / 45);
          if (lang === "en" && width === 1280) await expectNoAxeViolations(page);
          await page.keyboard.press("PageDown");
        }
      });
    }
  }

  test(`every step can be embedded alone: ${lab}`, async ({ openLab }) => {
    const page = await openLab(`lab=${lab}`);
    const questions = await page.locator("[data-step] h2").allInnerTexts();
    await page.locator("main").evaluate((main, labName) => {
      main.innerHTML = `<weight-lab lab="${labName}" step="1"></weight-lab>`;
    }, lab);
    for (const [index, question] of questions.entries()) {
      await page.locator("weight-lab").evaluate((element, step) => element.setAttribute("step", step), index + 1);
      await expect(page.locator("section h2")).toHaveText([question]);
      await waitForResult(page);
      await expect(
        getStep(page, index + 1)
          .locator("svg, table")
          .first(),
      ).toBeVisible();
      await expect(page.locator(".part-tabs, .panels, .lesson-actions, .notice")).toHaveCount(0);
    }
  });
}

test("a step answers only after the reader has tried it, with the numbers of that try", async ({ openLab }) => {
  const page = await openLab("seed=7");
  await expect(page.locator(".caption:visible")).toHaveCount(0);
  await getStep(page, 1).getByRole("slider").fill("3");
  const { methods } = (await run("adaptation", { seed: 7, ranks: [3] })).tables;
  await expect(getOutcome(getStep(page, 1))).toContainText(
    `from ${methods[0].field[0].toFixed(4)} to ${methods[3].field[0].toFixed(4)}`,
  );
  await expect(page.locator(".caption:visible")).toHaveCount(1);
});

test("a half-typed entry is not a try", async ({ openLab }) => {
  const page = await openLab("lab=quantization");
  await getField(page, "Model size").fill("8");
  await waitForUrlPart(page, "parameters=8");
  await waitUntilIdle(page);
  await expect(getOutcome(getStep(page, 6))).toHaveCount(0);
  await getField(page, "Model size").fill("8B");
  await expect(getOutcome(getStep(page, 6))).toHaveCount(1);
});

test("a reload returns to the step that was on screen", async ({ openLab }) => {
  const page = await openLab("seed=7", laptopOptions);
  await getStep(page, 6).evaluate((step) => step.scrollIntoView());
  await expect(getStep(page, 6).locator("svg").first()).toBeVisible();
  await page.reload();
  await waitUntilIdle(page);
  await expect(page.locator("html")).toHaveCSS("min-height", "0px");
  await expect(getStep(page, 6)).toBeInViewport();
});

test("on a phone, the first step's slider stays in place while it moves", async ({ openLab }) => {
  const page = await openLab("lang=tr", phoneOptions);
  const slider = getStep(page, 1).getByRole("slider");
  const { top } = await getBox(slider);
  await slider.fill("8");
  await waitForResult(page);
  expect((await getBox(slider)).top).toBe(top);
});

test("halving rank 1's learning rate closes most of its gap, and leaves the lesson's tables alone", async ({
  openLab,
}) => {
  const page = await openLab();
  await getStep(page, 6).getByRole("slider").press("ArrowLeft");
  await expect(getOutcome(getStep(page, 6))).toContainText(/rose from 0\.6\d+ to 0\.8\d+.*closed [5-9]\d/s);
  await expect(page.getByText("Equal to the source lesson's printed tables")).toBeVisible();
});

test("frozen layers forget, and a step about LoRA offers the way back", async ({ openLab }) => {
  const page = await openLab();
  await clickButton(getStep(page, 7), "Frozen layers");
  await expect(getOutcome(getStep(page, 7))).toContainText("fell from 1.0000 to 0.5133");
  await clickButton(getStep(page, 3), "Switch back to LoRA");
  await expect(getStep(page, 3).locator("math")).toHaveCount(2);
});

test("a symbol highlights its part of the figure on hover, focus and tap", async ({ openLab }) => {
  const page = await openLab("step=3&show=step", { hasTouch: true });
  const getSymbol = (symbol) => page.locator(`math [data-symbol="${symbol}"]`).first();
  for (const [symbol, action] of [
    ["B", "hover"],
    ["W", "focus"],
    ["A", "tap"],
  ]) {
    await getSymbol(symbol).evaluate((element) => element.scrollIntoView());
    await getSymbol(symbol)[action]();
    await expect(page.locator('svg [data-highlight="on"]')).toHaveAttribute("data-symbol", symbol);
  }
  await page.getByRole("slider").fill("0");
  await expect(page.locator("math").last()).toHaveText(/^(\S+)≈\1\+22·0\.00$/);
});

test("a step's address survives Back, a reload and a saved copy", async ({ openLab, openPage }) => {
  const page = await openLab("step=5", laptopOptions);
  const expectAtStep = (scope, stepNumber) => expect(getStep(scope, stepNumber).locator("h2")).toBeInViewport();
  await expectAtStep(page, 5);
  await toggleDisclosure(page, "Steps");
  await clickButton(page, "8. What if you serve many domains?");
  await expectAtStep(page, 8);
  await waitForUrlPart(page, "step=8");
  await page.reload();
  await expectAtStep(page, 8);
  await page.goBack();
  await expectAtStep(page, 5);
  await toggleDisclosure(page, "Share");
  expect(await clickAndCopy(page, "Copy link")).toContain("step=5");
  await expectAtStep(await openPage((await clickAndDownload(page, "Save a copy")).url), 5);
});

test("the last step leads to the exercises, to sizing and to real weights", async ({ openLab }) => {
  const page = await openLab("step=9");
  for (const [label, urlPart] of [
    ["Test yourself →", "sheet=adaptation"],
    ["Size a real model →", "lab=sizing"],
    ["Open real weights →", "lab=weights"],
  ]) {
    await clickButton(getStep(page, 9), label);
    await waitForUrlPart(page, urlPart);
    await page.goBack();
    await expect(getStep(page, 9).locator("h2")).toBeInViewport();
  }
});

test("a step that the lesson lacks is reported with the range", async ({ openLab }) => {
  const page = await openLab("step=12");
  await expect(page.getByText("step=12. This lesson has steps 1 to 9.")).toBeVisible();
  await expect(getStep(page, 1)).toBeInViewport();
});

test("the embed dialog offers the open step", async ({ openLab }) => {
  const page = await openLab("step=4");
  await openTeacherTool(page, "Embed…");
  await expect(page.getByRole("dialog").locator("[data-step]:visible").first()).toHaveAttribute("data-step", "4");
  await getField(page, "Public address of weightlab.html").fill("https://example.org/weightlab.html");
  expect(await clickAndCopy(page, "Copy iframe")).toMatch(/show=step.*step=4/);
});

test("on a slide, a focused slider retains the arrows but not a clicker's keys", async ({ openLab }) => {
  const page = await openLab("step=4");
  await expect(getStep(page, 4).locator("h2")).toBeInViewport();
  await clickButton(page, "Slides");
  const dialog = page.getByRole("dialog");
  await expect(getStep(dialog, 4)).toBeVisible();
  await page.keyboard.press("ArrowRight");
  await getStep(dialog, 5).getByRole("slider").press("ArrowRight");
  await expect(getTable(dialog, "methods").locator("tr[aria-current]")).toContainText("r=3");
  await page.keyboard.press("PageDown");
  await expect(getStep(dialog, 6)).toBeVisible();
  await page.keyboard.press("ArrowRight");
  await expect(getStep(dialog, 7)).toBeVisible();
  await clickButton(dialog, "Close");
  await expect(getStep(page, 7).locator("h2")).toBeInViewport();
  expect((await waitForResult(page)).settings.liveRank).toBe(3);
});

test("the handout has every step with its outcome, and no controls", async ({ openLab }) => {
  const page = await openLab();
  await waitUntilIdle(page);
  await page.emulateMedia({ media: "print" });
  for (const step of await page.locator("[data-step]").all()) await expect(getOutcome(step)).toHaveCount(1);
  await expect(page.locator(".lesson :is(button, input, select, summary):visible")).toHaveCount(0);
});
