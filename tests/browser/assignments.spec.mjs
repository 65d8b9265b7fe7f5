import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { runWeightlab } from "../support/answer-key.mjs";
import { formatSubmission, getAssignmentKey } from "../support/assignment.mjs";
import { expect, phoneOptions, test } from "../support/fixtures.mjs";
import {
  clickAndDownload,
  clickButton,
  expectNoAxeViolations,
  getChildFrame,
  getRowCells,
  getTable,
  openTeacherTool,
  toggleDisclosure,
  waitUntilIdle,
} from "../support/page-actions.mjs";
import { labFileUrl, startSite } from "../support/site.mjs";
import { startAttempt, submitAnswer } from "../support/student.mjs";
import { readJsonFixture } from "../support/test-data.mjs";

const rosterPath = "tests/data/inputs/roster.tsv";

async function openAssignmentDialog(page, url) {
  await page.goto(url);
  await openTeacherTool(page, "Assignment…");
  return page.getByRole("dialog");
}

/** Types or selects each of `answers`, starting at the open question. Undefined skips a question. */
async function enterAnswers(scope, questions, answers) {
  const form = scope.locator(".answer-form");
  for (const [index, answer] of answers.entries()) {
    await expect(scope.locator(".prompt")).toHaveText(questions[index].prompt);
    if (answer !== undefined && questions[index].options.length > 0) await clickButton(form, String(answer));
    else if (answer !== undefined) await form.locator("#answer").fill(String(answer));
    await form.locator(".primary").click();
  }
}

const openStep = (scope, index) => scope.locator(".stepper button").nth(index).click();

/** Writes the stored assignment's files with the command, and returns their directory and the key. */
function writeStoredAssignment() {
  const [source, directory] = [test.info().outputPath("stored.json"), test.info().outputPath("files")];
  const { assignment } = readJsonFixture("assignment-1.json");
  writeFileSync(source, JSON.stringify(assignment));
  runWeightlab(["assignment", "add", source, "--roster", rosterPath, "--output-directory", directory]);
  return { id: assignment.id, directory, key: getAssignmentKey(source) };
}

test("a roster becomes an assignment, three students answer it, and the teacher grades it offline", async ({
  page,
  openPage,
}) => {
  let dialog = await openAssignmentDialog(page, `${labFileUrl}#lab=quantization`);
  await dialog.getByLabel("Class list").fill(readFileSync(rosterPath, "utf8"));
  const teacherFile = await clickAndDownload(page, "Create the assignment", dialog);
  const studentFile = await clickAndDownload(page, "student.html", dialog);
  const key = getAssignmentKey(teacherFile.path);
  const [firstAnswers, secondAnswers, thirdAnswers] = key.map(({ questions }) => questions.map(({ answer }) => answer));

  // The first student corrects an answer, and downloads the submission.
  const first = await openPage(studentFile.url);
  await startAttempt(first, "20231001");
  await enterAnswers(first, key[0].questions, firstAnswers.with(0, 12345));
  await openStep(first, 0);
  await first.locator("#answer").fill(String(firstAnswers[0]));
  await clickButton(first, "Hand-in");
  const firstSubmission = await clickAndDownload(first, "Download the hand-in");

  // The second works in Turkish on a phone, gets one question wrong, and pastes into a platform's online text.
  const second = await openPage(`${studentFile.url}#lang=tr`, phoneOptions);
  const turkishQuestions = getAssignmentKey(teacherFile.path, "tr")[1].questions;
  await startAttempt(second, "b231210002");
  await enterAnswers(second, turkishQuestions, turkishQuestions.map(({ answer }) => answer).with(0, "12.345"));
  await clickButton(second, "Teslim metnini kopyala");
  const secondText = await second.locator(".feedback textarea").inputValue();

  // The third leaves two questions unanswered, and sends the text by mail.
  const third = await openPage(studentFile.url);
  await startAttempt(third, key[2].student);
  await enterAnswers(third, key[2].questions, thirdAnswers.with(1, undefined).with(2, undefined));
  await expect(third.getByText("Questions without an answer: 2.")).toBeVisible();
  await clickButton(third, "Copy the hand-in");
  const thirdText = await third.locator(".feedback textarea").inputValue();

  dialog = await openAssignmentDialog(await page.context().newPage(), labFileUrl);
  await dialog.getByLabel("Open assignment.json").setInputFiles(teacherFile.path);
  const archive = zipSync({ "Öğrenci İki/onlinetext.html": strToU8(`<p>${secondText.replaceAll(" ", "&nbsp;")}</p>`) });
  await dialog.getByLabel("Choose hand-ins").setInputFiles([
    { name: "first.txt", mimeType: "text/plain", buffer: firstSubmission.bytes },
    { name: "course.zip", mimeType: "application/zip", buffer: Buffer.from(archive) },
  ]);
  await expect(getRowCells(dialog, "grades", 2).nth(2)).toHaveText("Missing");
  await dialog.getByLabel("Or paste hand-ins").fill(`Hello,\n> ${thirdText.replaceAll(" ", "\n> ")}`);
  await clickButton(dialog, "Grade the pasted text");
  await expect(dialog.getByText("Graded: 3 · Missing: 0 · Waiting for your choice: 0 · Not accepted: 0")).toBeVisible();
  await expect(getRowCells(dialog, "grades", 1).nth(4)).toHaveText(`✕ 12345 (${secondAnswers[0]})`);
  await expect(getRowCells(dialog, "questions", 0)).toHaveText(["1. What rounding erases", "2", "1", "0", ""]);

  const csv = String((await clickAndDownload(dialog.page(), "Grades as CSV", dialog)).bytes);
  expect(
    csv
      .split("\r\n")
      .slice(1, 4)
      .map((line) => line.split(",", 5).join()),
  ).toEqual([
    "020231001,Öğrenci Bir,Graded,8,8",
    "B231210002,Öğrenci İki,Graded,7,8",
    "20231101042,Öğrenci Üç,Graded,6,8",
  ]);
  const feedback = unzipSync((await clickAndDownload(dialog.page(), "Feedback for students", dialog)).bytes);
  expect(strFromU8(feedback["B231210002.html"])).toContain(`Not right: 12345. The answer: ${secondAnswers[0]}.`);
});

test("the teacher resolves a conflict and adds a late student, from a saved copy", async ({ page }) => {
  const { id, directory, key } = writeStoredAssignment();
  await page.goto(labFileUrl);
  await toggleDisclosure(page, "Share");
  const dialog = await openAssignmentDialog(page, (await clickAndDownload(page, "Save a copy")).url);
  await dialog.getByLabel("Open assignment.json").setInputFiles(rosterPath);
  await expect(dialog.getByText("This is not a whole assignment.json.")).toBeVisible();
  await dialog.getByLabel("Open assignment.json").setInputFiles(`${directory}/assignment.json`);
  const studentFile = await clickAndDownload(page, "student.html", dialog);
  expect(studentFile.bytes.equals(readFileSync(`${directory}/student.html`))).toBe(true);

  async function dropText(name, text) {
    const dataTransfer = await page.evaluateHandle(
      (file) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([file.text], file.name));
        return transfer;
      },
      { name, text },
    );
    await dialog.dispatchEvent("drop", { dataTransfer });
  }
  await dropText("a.txt", formatSubmission(id, key[0]));
  await dropText("b.txt", formatSubmission(id, key[0], { count: "1" }));
  await dropText("late.txt", formatSubmission(id, { student: "777", questions: [] }));
  await expect(dialog.locator(".rejections")).toHaveText(/late\.txt: The student is not in .* Student: 777/);
  const [statusCell, pointsCell] = [2, 3].map((column) => getRowCells(dialog, "grades", 0).nth(column));
  await expect(pointsCell).toHaveText("");
  await dialog.getByLabel("b.txt (points: 4)").check();
  await expect(pointsCell).toHaveText("4");
  await expectNoAxeViolations(page);
  await dropText("c.txt", formatSubmission(id, key[0], { count: "2" }));
  await expect(statusCell).toHaveText("Waiting for your choice");

  await clickButton(dialog, "Close");
  await openTeacherTool(page, "Assignment…");
  await toggleDisclosure(dialog, "Add late students");
  await dialog.getByLabel("Class list").fill("777");
  const extendedKey = getAssignmentKey((await clickAndDownload(page, "Add to the assignment", dialog)).path);
  expect(extendedKey.slice(0, 3)).toEqual(key);
  await expect(getRowCells(dialog, "grades", 3).nth(2)).toHaveText("Graded");
  await expect(dialog.locator(".rejections")).toHaveCount(0);
});

test("student.html shows the practice sheet's figure and nothing else, at any address", async ({
  page,
  openPage,
  site,
}) => {
  const { directory, key } = writeStoredAssignment();
  await page.goto(`${pathToFileURL(`${directory}/student.html`)}#v=2&lab=adaptation&sheet=adaptation&show=methods&end`);
  await page.locator("#student").fill("20231002");
  await clickButton(page, "Start");
  await expect(page.getByText("This id is not in the assignment's class list.")).toBeVisible();
  await expect(page.getByRole("button")).toHaveText(["Türkçe", "", "Start"]);

  await startAttempt(page, key[0].student);
  const practice = await openPage(`${site.labUrl}#sheet=adaptation`);
  await startAttempt(practice, key[0].student);
  await submitAnswer(practice, 1);
  const listParts = async (scope) => {
    await expect(scope.locator(".workspace [data-figure] svg").first()).toBeVisible();
    await waitUntilIdle(scope);
    const parts = scope.locator(".workspace").locator("[data-figure], table, .caption, .control, summary, a");
    return parts.evaluateAll((nodes) =>
      nodes.map((node) => `${node.localName} ${node.dataset.figure ?? node.className}`),
    );
  };
  expect(await listParts(page)).toEqual(await listParts(practice));
  await expectNoAxeViolations(page);

  // Trying a goal's candidate changes the figure, and not the answer.
  await openStep(page, 3);
  await clickButton(page.locator(".workspace"), "4");
  await expect(page.locator(".workspace fieldset").first().locator('[aria-pressed="true"]')).toHaveText("4");
  await expect(page.locator('.answer-form [aria-pressed="true"]')).toHaveCount(0);

  await openStep(page, 4);
  await expect(getTable(page, "methods")).toContainText(key[0].questions[4].answer.toFixed(4));
});

test("answers survive a second tab and a reload, and are hidden from the next student", async ({ page, context }) => {
  const { id, directory, key } = writeStoredAssignment();
  using site = await startSite(directory);
  const secondTab = await context.newPage();
  for (const tab of [page, secondTab]) {
    await tab.goto(`${site.origin}/student.html`);
    await startAttempt(tab, key[0].student);
  }
  await openStep(secondTab, 2);
  await page.locator("#answer").fill("61 %");
  await secondTab.locator("#answer").fill("5,520");
  await secondTab.reload();
  await expect(secondTab.locator("#answer")).toHaveValue("5,520");
  await clickButton(page, "Hand-in");
  await clickButton(page, "Copy the hand-in");
  await expect(page.locator(".feedback textarea")).toHaveValue(
    `[weightlab-submission v=1 assignment=${id} student=020231001 q.frozen=61 q.count=5520]`,
  );
  await expect(secondTab.locator("#answer")).toBeDisabled();
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("20231001");

  await clickButton(page, "Not you?");
  await expect(secondTab.locator("#student")).toBeVisible();
  await startAttempt(page, key[1].student);
  await expect(page.locator("#answer")).toHaveValue("");
  await clickButton(page, "Hand-in");
  await expect(page.locator(".feedback textarea")).toHaveCount(0);

  await startAttempt(secondTab, key[0].student);
  await clickButton(secondTab, "Change my answers");
  await expect(secondTab.locator("#answer")).toHaveValue("61 %");
  await expect(secondTab.locator("#answer")).toBeEnabled();
  await clickButton(secondTab, "Hand-in");
  await toggleDisclosure(secondTab, "On a shared computer?");
  await clickButton(secondTab, "Erase my answers");
  expect(await secondTab.evaluate(() => Object.keys(localStorage))).toEqual(["weightlab-sign-out"]);
});

test("signing out of a practice sheet or an assignment signs out of the other", async ({ page, context }) => {
  const { directory, key } = writeStoredAssignment();
  copyFileSync("dist/weightlab.html", `${directory}/weightlab.html`);
  using site = await startSite(directory);
  const practice = await context.newPage();
  await practice.goto(`${site.labUrl}#sheet=quantization`);
  await page.goto(`${site.origin}/student.html`);
  for (const tabs of [
    [page, practice],
    [practice, page],
  ]) {
    for (const tab of tabs) await startAttempt(tab, key[0].student);
    await clickButton(tabs[0], "Not you?");
    await expect(tabs[1].locator("#student")).toBeVisible();
  }
});

test("with storage blocked, answers survive a reload and move to another browser as text", async ({
  page,
  openPage,
}) => {
  const { directory, key } = writeStoredAssignment();
  using site = await startSite(directory);
  await page.goto(
    site.addPage('<iframe sandbox="allow-scripts" src="student.html" width="800" height="800"></iframe>'),
  );
  const frame = await getChildFrame(page);
  await startAttempt(frame, key[0].student);
  await frame.locator("#answer").fill("61");
  await openStep(frame, 2);
  await frame.locator("#answer").fill("5520");
  await frame.goto(frame.url());
  await expect(frame.locator("#answer")).toHaveValue("5520");
  await clickButton(frame, "Save my work");
  const savedText = await frame.locator(".feedback textarea").inputValue();

  const other = await openPage(`${site.origin}/student.html`);
  await startAttempt(other, key[0].student);
  await other.locator("#answer").fill("62");
  await clickButton(other, "Hand-in");
  await toggleDisclosure(other, "Load saved work");
  for (const [text, message] of [
    [savedText.replace("020231001", key[1].student), "no whole hand-in of yours"],
    [savedText, /Answers loaded: 1\..* kept: 1\./],
  ]) {
    await other.locator("#load").fill(text);
    await clickButton(other, "Load");
    await expect(other.getByText(message)).toBeVisible();
  }
  await expect(other.locator(".submission li b")).toHaveText(["62", "Not answered", "5,520", /Not/, /Not/]);
});
