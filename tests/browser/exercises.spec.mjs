import { getAnswerKey, runWeightlab } from "../support/answer-key.mjs";
import { waitForResult } from "../support/chromium.mjs";
import { createCustomSheet } from "../support/custom-sheet.mjs";
import { expect, phoneOptions, test } from "../support/fixtures.mjs";
import {
  clickAndCopy,
  clickAndDownload,
  clickButton,
  expectNoAxeViolations,
  getField,
  getRowCells,
  getRows,
  openTeacherTool,
  toggleDisclosure,
  uploadFile,
  waitUntilIdle,
} from "../support/page-actions.mjs";
import { labFileUrl } from "../support/site.mjs";
import { answerQuestions, finishQuestion, startAttempt, submitAnswer } from "../support/student.mjs";

for (const lab of ["adaptation", "quantization"]) {
  test(`the Exercises tab is above the fold on a phone, and the submission matches the answer key: ${lab}`, async ({
    openLab,
  }) => {
    const answerKey = getAnswerKey(lab, "020231001");
    const page = await openLab(`lab=${lab}`, phoneOptions);
    const tab = page.getByRole("button", { name: "Exercises", exact: true });
    expect((await tab.boundingBox()).y).toBeLessThan(300);
    await tab.click();
    await startAttempt(page, "020231001");
    const workspace = page.locator(".workspace");
    for (const { prompt, answer, options } of answerKey) {
      await expect(page.getByText(prompt, { exact: true })).toBeVisible();
      await expect(page.locator("svg, table")).toHaveCount(0);
      await submitAnswer(page, options[0] ?? 3);
      await expect(workspace.locator("svg, table").first()).toBeVisible();
      await waitUntilIdle(workspace);
      await expect(workspace.locator(".caption, .note, .notice, .selected, [data-change]")).toHaveCount(0);
      await expect(page.locator("html")).toHaveJSProperty("scrollWidth", 360);
      await finishQuestion(page, answer);
    }
    const [header, ...entries] = (await clickAndCopy(page, "Copy the hand-in")).split("\n\n");
    expect(header).toMatch(new RegExp(`\nStudent: 020231001\nScore: ${answerKey.length} / ${answerKey.length}$`));
    expect(entries.map((entry) => entry.replace(/(?<=Answer: [\d,]+),/g, ""))).toEqual(
      answerKey.map(({ prompt, answer }, index) => `${index + 1}. ${prompt}\nAnswer: ${answer} (points: 1)`),
    );
    await page.goBack();
    await waitForResult(page);
  });
}

test("following a prompt yields its answer, and a known mistake gets a specific hint", async ({ page }) => {
  await page.goto(`${labFileUrl}#sheet=adaptation`);
  await startAttempt(page, "B231210002");
  await submitAnswer(page, 50);
  const accuracyReadout = page.locator("text.text-large").nth(1);
  await expect(accuracyReadout).toBeVisible();
  await waitUntilIdle(page);
  const fullUpdateAccuracy = await accuracyReadout.textContent();
  await submitAnswer(page, "half");
  await expect(page.getByText("Type one number")).toBeVisible();
  await submitAnswer(page, fullUpdateAccuracy);
  await expect(page.getByText("That is the full update's accuracy")).toBeVisible();
  await submitAnswer(page, fullUpdateAccuracy);
  await expectNoAxeViolations(page);
  await clickButton(page, "Frozen layers");
  await expect(accuracyReadout).not.toHaveText(fullUpdateAccuracy);
  await waitUntilIdle(page);
  await submitAnswer(page, (await accuracyReadout.textContent()).replace(".", ","));
  await expect(page.getByText("Points: 0.5.")).toBeVisible();
  await clickButton(page, "Hand-in");
  await expectNoAxeViolations(page);
});

test("an attempt persists across a reload and a new tab, and is separate for each student", async ({
  page,
  context,
  site,
}) => {
  const answerKey = getAnswerKey("quantization", "B12");
  const courseUrl = site.addPage('<script src="weightlab.js"></script><weight-lab sheet="quantization"></weight-lab>');
  await page.goto(courseUrl);
  await startAttempt(page, "B12");
  await answerQuestions(page, answerKey.slice(0, 2));
  await page.reload();
  await expect(page.getByText(answerKey[2].prompt)).toBeVisible();

  const newTab = await context.newPage();
  const correctSteps = newTab.locator(".stepper .is-right");
  await newTab.goto(courseUrl);
  await expect(newTab.locator("#student")).toHaveValue("");
  await startAttempt(newTab, "B13");
  await expect(correctSteps).toHaveCount(0);
  await clickButton(newTab, "Not you?");
  await startAttempt(newTab, "b12");
  await expect(correctSteps).toHaveCount(2);
  await clickButton(newTab, "Hand-in");
  await toggleDisclosure(newTab, "On a shared computer?");
  await clickButton(newTab, "Erase my answers");
  await startAttempt(newTab, "B12");
  await expect(correctSteps).toHaveCount(0);
});

test("a frame without storage shows a warning, and its attempt persists across a reload", async ({ page, site }) => {
  await page.goto(
    site.addPage(
      `<iframe sandbox="allow-scripts" width="700" height="900" src="${site.labUrl}#sheet=quantization"></iframe>`,
    ),
  );
  const frame = page.frameLocator("iframe");
  await startAttempt(frame, "7");
  await answerQuestions(frame, getAnswerKey("quantization", "7").slice(0, 1));
  await expect(frame.getByText("This browser stores nothing here")).toBeVisible();
  // The marker distinguishes the old document from the reloaded one.
  await frame.locator("body").evaluate((body) => {
    body.dataset.beforeReload = "";
    setTimeout(() => location.reload());
  });
  await expect(frame.locator("body:not([data-before-reload])")).toBeVisible();
  await expect(frame.getByRole("button", { name: "Question 1: right" })).toBeVisible();
});

test("a teacher selects a cell, edits and previews the question, and saves a copy for students", async ({
  page,
  openPage,
}) => {
  const prompt = "Rank 8 in run B? <img src=x> </script>";
  const dialog = page.getByRole("dialog");
  const openSheetDialog = async () => {
    await waitForResult(page);
    await openTeacherTool(page, "Write a sheet…");
  };
  const fillField = async (label, text) => {
    await dialog.getByRole("textbox", { name: label }).fill(text);
  };
  await page.goto(`${labFileUrl}#ranks=2,8`);
  await openSheetDialog();
  await clickButton(page, "Add: pick a cell");
  await getRows(page, "methods").last().getByRole("button").nth(3).click();
  await expect(dialog.getByRole("button", { name: "LoRA r=8, Target B" })).toBeVisible();
  await fillField("Question", prompt);
  await fillField("Tolerance", "-1");
  await expect(dialog.getByText(/tolerance must be/)).toBeVisible();
  await fillField("Tolerance", "1,5");
  await fillField("Preview as student", "B77");
  const sheetFile = await clickAndDownload(page, "Download the sheet", dialog);
  const [{ answer }] = getAnswerKey(sheetFile.path, "B77");
  await expect(dialog.getByText(`The answer: ${answer}.`)).toBeVisible();
  await expectNoAxeViolations(page);

  await page.reload();
  await openSheetDialog();
  await uploadFile(dialog, "a.json", JSON.stringify(createCustomSheet()), "application/json");
  await expect(dialog.locator(".question-drafts > li")).toHaveCount(4);
  const studentPage = await openPage((await clickAndDownload(page, "Download a copy for students", dialog)).url);
  await startAttempt(studentPage, "B77");
  await expect(studentPage.getByText(prompt, { exact: true })).toBeVisible();
  await submitAnswer(studentPage, 1);
  await expect(studentPage.locator("table")).toBeVisible();
  await waitUntilIdle(studentPage);
  expect(Math.round(100 * (await getRowCells(studentPage, "methods", -1).nth(4).textContent()))).toBe(answer);
  await submitAnswer(studentPage, answer + 1);
  await expect(studentPage.locator(".answer-feedback.correct")).toBeVisible();
  await toggleDisclosure(studentPage, "Share");
  await expect(studentPage.locator(".share > .disclosure-content")).toBeVisible();
  await expect(studentPage.locator("img, nav")).toHaveCount(0);
  await expect(studentPage.getByText("For teachers")).toHaveCount(0);
});

test("an alphanumeric student id maps to the same seed as in the command", async ({ openLab }) => {
  const page = await openLab("lab=quantization");
  await getField(page, "Seed").fill("B1234");
  await clickButton(page, "It is my student id");
  const [expected] = JSON.parse(runWeightlab(["quantization", "--seeds", "B1234", "--format", "json"]));
  expect((await waitForResult(page)).tables.levels).toStrictEqual(expected.tables.levels);
});
