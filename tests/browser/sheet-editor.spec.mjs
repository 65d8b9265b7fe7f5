import { waitForResult } from "../support/chromium.mjs";
import { createCustomSheet } from "../support/custom-sheet.mjs";
import { expect, test } from "../support/fixtures.mjs";
import {
  clickAndDownload,
  clickButton,
  expectNoAxeViolations,
  getRows,
  openTeacherTool,
  toggleDisclosure,
  uploadFile,
} from "../support/page-actions.mjs";
import { startAttempt, submitAnswer } from "../support/student.mjs";

async function openEditor(page, url) {
  await page.goto(url);
  await waitForResult(page);
  await openTeacherTool(page, "Write a sheet…");
  return page.getByRole("dialog");
}

async function pickCell(page, buttonName, tableId, rowIndex, cellIndex) {
  await clickButton(page, buttonName);
  await getRows(page, tableId).nth(rowIndex).getByRole("button").nth(cellIndex).click();
}

const getQuestionItems = (dialog) => dialog.locator(".question-drafts > li");

test("a teacher writes a goal and a choice, and a student answers them", async ({ page, openPage, site }) => {
  const dialog = await openEditor(page, `${site.labUrl}#lab=adaptation`);
  await pickCell(page, "Add: a goal", "methods", -1, 0);
  await dialog.getByLabel("Its values").fill("1; 2; 3; 4");
  await dialog.getByLabel("Target, {target}").fill("1");
  await expect(dialog.getByText("the goal holds from the start")).toBeVisible();
  await dialog.getByLabel("Target, {target}").fill("400");
  await expect(dialog.getByText("The answer: 2.")).toBeVisible();
  await expectNoAxeViolations(page);
  await pickCell(page, "Add: a choice", "methods", 1, 0);
  await dialog.getByLabel("The right option has").selectOption("lowest");
  await clickButton(dialog, "Remove option 1");
  await expect(dialog.getByText(/The answer: Frozen layers/)).toBeVisible();

  const studentPage = await openPage((await clickAndDownload(page, "Download a copy for students")).url);
  await startAttempt(studentPage, "B77");
  for (const answer of [1, 2]) await submitAnswer(studentPage, answer);
  await expect(studentPage.locator(".answer-feedback.correct")).toBeVisible();
  await clickButton(studentPage, "Next question →");
  await expect(studentPage.getByText("Which of these has the lowest value?")).toBeVisible();
});

test("typing loses neither characters nor the next click, and another cell gets a new prompt", async ({
  page,
  site,
}) => {
  const dialog = await openEditor(page, `${site.labUrl}#lab=adaptation`);
  const prompt = dialog.getByRole("textbox", { name: "Question", exact: true });
  await pickCell(page, "Add: pick a cell", "methods", -1, 3);
  await dialog.getByLabel("Tolerance").pressSequentially("0,05");
  await expect(dialog.getByLabel("Tolerance")).toHaveValue("0,05");
  await prompt.fill("Mine?");
  await dialog.getByRole("button", { name: "Pick another cell" }).click({ delay: 100 });
  await getRows(page, "methods").nth(1).getByRole("button").nth(4).click();
  await expect(prompt).toHaveValue(/“Full update, General A” \(run A\)/);
  await expect(dialog.getByLabel("Your earlier wording")).toHaveValue("Mine?");
  await clickButton(dialog, "Undo");
  await expect(prompt).toHaveValue("Mine?");
});

test("a draft outlives its tab, a removal can be undone, and a handout can be reopened", async ({
  page,
  context,
  site,
}) => {
  let dialog = await openEditor(page, site.labUrl);
  await uploadFile(dialog, "sheet.json", JSON.stringify(createCustomSheet()));
  await dialog.getByLabel("The sheet's title").fill("Week 5");
  await clickButton(dialog, "=1+1");
  await clickButton(dialog, "Remove");
  await expect(getQuestionItems(dialog)).toHaveCount(2);
  await clickButton(dialog, "Undo");
  const handout = await clickAndDownload(page, "Download a copy for students");
  const sheetFile = await clickAndDownload(page, "Download the sheet");
  await page.close();

  const newTab = await context.newPage();
  dialog = await openEditor(newTab, site.labUrl);
  await clickButton(dialog, "Continue “Week 5” (questions: 3)");
  await expect(getQuestionItems(dialog)).toHaveCount(3);
  await clickButton(dialog, "Another sheet");
  await toggleDisclosure(dialog, "Delete a draft");
  await clickButton(dialog, "Delete “Week 5” (questions: 3) for good");
  await expect(dialog.getByText("Week 5")).toHaveCount(0);
  await uploadFile(dialog, "copy.html", handout.bytes);
  expect((await clickAndDownload(newTab, "Download the sheet")).bytes).toEqual(sheetFile.bytes);
});

test("a bad question is flagged when its sheet is loaded, and blocks the handout", async ({ page, site }) => {
  const sheet = createCustomSheet();
  sheet.questions[2].answer.among.push(99);
  const dialog = await openEditor(page, site.labUrl);
  await uploadFile(dialog, "sheet.json", JSON.stringify(sheet));
  await expect(getQuestionItems(dialog).nth(2)).toContainText('Question "goal":');
  await clickButton(dialog, "Download a copy for students");
  await expect(dialog.locator(".feedback").last()).toContainText('Question "goal":');
});
