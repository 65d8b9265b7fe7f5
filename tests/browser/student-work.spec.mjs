import { readFileSync } from "node:fs";
import { buildSavedCopy } from "#wasm/schema";
import { getAnswerKey } from "../support/answer-key.mjs";
import { createCustomSheet } from "../support/custom-sheet.mjs";
import { expect, test } from "../support/fixtures.mjs";
import {
  clickAndDownload,
  clickButton,
  getChildFrame,
  toggleDisclosure,
  uploadFile,
} from "../support/page-actions.mjs";
import { answerQuestions, startAttempt, submitAnswer } from "../support/student.mjs";
import { readJsonFixture } from "../support/test-data.mjs";

const addHandout = (site, sheet, isScorm) =>
  site.addPage(buildSavedCopy(readFileSync("dist/weightlab.html", "utf8"), { link: "sheet=own", sheet, isScorm }));

const expectStep = (scope, name) => expect(scope.getByRole("button", { name, exact: true })).toBeVisible();

test("two tabs keep each other's answers, and signing out applies to every sheet and tab", async ({
  page,
  context,
  site,
}) => {
  const secondTab = await context.newPage();
  await page.goto(`${site.labUrl}#sheet=adaptation`);
  await startAttempt(page, "7");
  for (const tab of [page, secondTab]) {
    await tab.goto(`${site.labUrl}#sheet=quantization`);
    await startAttempt(tab, "7");
  }
  await secondTab.getByRole("button", { name: "Question 3:" }).click();
  await submitAnswer(page, 1);
  await submitAnswer(secondTab, 2);
  await page.reload();
  for (const tab of [page, secondTab])
    for (const number of [1, 3]) await expectStep(tab, `Question ${number}: started`);

  await clickButton(page, "Not you?");
  await expect(secondTab.locator("#student")).toBeVisible();
  await page.goto(`${site.labUrl}#sheet=adaptation`);
  await page.reload();
  await expect(page.locator("#student")).toBeVisible();
});

test("with full storage, work survives a change of student, and loads from a file elsewhere", async ({
  page,
  openPage,
  site,
}) => {
  const url = `${site.labUrl}#sheet=quantization`;
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Storage is full", "QuotaExceededError");
    };
  });
  await page.goto(url);
  await startAttempt(page, "7");
  await answerQuestions(page, getAnswerKey("quantization", "7").slice(0, 1));
  const { bytes } = await clickAndDownload(page, "Download my work");
  await clickButton(page, "Not you?");
  await startAttempt(page, "8");
  await toggleDisclosure(page, "Save or load your work");
  await uploadFile(page, "work.txt", bytes);
  await expect(page.getByText("belongs to another id: 7")).toBeVisible();
  await clickButton(page, "Not you?");
  await startAttempt(page, "7");
  await expectStep(page, "Question 1: right");

  const otherPage = await openPage(url);
  await toggleDisclosure(otherPage, "Load saved work");
  await uploadFile(otherPage, "work.txt", bytes.subarray(0, 50));
  await expect(otherPage.getByText("No whole saved work")).toBeVisible();
  await otherPage.getByLabel("Or paste your copied work").fill(String(bytes));
  await clickButton(otherPage, "Load");
  await expectStep(otherPage, "Question 1: right");
});

test("work from 0.1.0 follows a new tolerance, and a retitled resit does not inherit it", async ({ page, site }) => {
  const { storedState, student } = readJsonFixture("stored-attempts.json").find(
    ({ savedCopy }) => savedCopy === "handout",
  );
  await page.goto(site.addPage(""));
  await page.evaluate((items) => Object.assign(localStorage, items), storedState.localStorage);
  const lenientSheet = createCustomSheet();
  lenientSheet.questions[0].answer.tolerance = 0.1;
  for (const [sheet, expected] of [
    [createCustomSheet(), "right"],
    [lenientSheet, "right"],
    [{ ...createCustomSheet(), title: "Resit" }, "not started"],
  ]) {
    await page.evaluate(() => sessionStorage.clear());
    await page.goto(addHandout(site, sheet));
    await startAttempt(page, student);
    await expectStep(page, `Question 1: ${expected}`);
  }
});

/** Launches the custom sheet in an LMS mock. Its functions that `failing` names return "false"; `stored` is committed data. */
async function launchScorm({ page, site }, stored, failing = []) {
  const script = `stored = ${JSON.stringify(stored)}; failing = ${JSON.stringify(failing)}; pending = { ...stored };
    const succeed = (name, action) => (...args) => failing.includes(name) ? "false" : (action?.(...args), "true");
    API = {
      LMSInitialize: succeed("LMSInitialize"),
      LMSFinish: succeed("LMSFinish"),
      LMSGetValue: (name) => name in pending ? pending[name] : "",
      LMSSetValue: succeed("LMSSetValue", (name, value) => pending[name] = value),
      LMSCommit: succeed("LMSCommit", () => stored = { ...pending }),
    };`;
  const packageUrl = addHandout(site, createCustomSheet(), true);
  await page.goto(
    site.addPage(`<script>${script}</script><iframe src="${packageUrl}" width="700" height="700"></iframe>`),
  );
  return getChildFrame(page);
}

const readCommittedData = (page) => page.evaluate(() => window.stored);
const getFirstQuestion = (studentId) => getAnswerKey("-", studentId, JSON.stringify(createCustomSheet())).slice(0, 1);

test("a failed SCORM write is reported, and is made up for by a retry or the next launch", async ({ page, site }) => {
  const identity = { "cmi.core.student_id": "B77" };
  let frame = await launchScorm({ page, site }, identity, ["LMSCommit"]);
  await answerQuestions(frame, getFirstQuestion("B77"));
  await expect(frame.getByText("not reaching the course platform")).toBeVisible();
  expect(await readCommittedData(page)).toEqual(identity);

  frame = await launchScorm({ page, site }, identity, ["LMSSetValue"]);
  await expectStep(frame, "Question 1: right");
  await page.evaluate(() => window.failing.pop());
  await clickButton(frame, "Try again");
  await expect(frame.getByText("not reaching the course platform")).toHaveCount(0);
  expect(await readCommittedData(page)).toMatchObject({ "cmi.core.score.raw": "33.3" });
});

test("a failed LMSInitialize is reported before the student starts", async ({ page, site }) => {
  const frame = await launchScorm({ page, site }, {}, ["LMSInitialize"]);
  await expect(frame.getByText("no score is sent")).toBeVisible();
  await startAttempt(frame, "B77");
  await expect(frame.getByText("no score is sent")).toBeVisible();
});

for (const missingId of ["", null]) {
  test(`a SCORM student id of ${JSON.stringify(missingId)} is asked for, and remembered`, async ({ page, site }) => {
    let frame = await launchScorm({ page, site }, { "cmi.core.student_id": missingId });
    await startAttempt(frame, "B77");
    await answerQuestions(frame, getFirstQuestion("B77"));
    frame = await launchScorm({ page, site }, await readCommittedData(page));
    await expect(frame.getByText("Student: B77")).toBeVisible();
    await expectStep(frame, "Question 1: right");
  });
}
