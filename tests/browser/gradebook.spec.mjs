import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { getAnswerKey, runWeightlab } from "../support/answer-key.mjs";
import { waitForResult } from "../support/chromium.mjs";
import { createCustomSheet } from "../support/custom-sheet.mjs";
import { expect, test } from "../support/fixtures.mjs";
import { clickAndDownload, clickButton, getChildFrame, openTeacherTool } from "../support/page-actions.mjs";
import { labFileUrl, startSite } from "../support/site.mjs";
import { answerQuestions, submitAnswer } from "../support/student.mjs";

const rosterPath = "tests/data/inputs/roster.tsv";
const runExercisesCommand = (commandLine, input) => runWeightlab(["exercises", ...commandLine.split(" ")], input);

/** Runs in the browser. Parses a question bank in the order of Moodle's importer: XML, Cloze fields, then entities. */
function parseQuestionBank(xml) {
  const parseDocument = (text, type) => new DOMParser().parseFromString(text, type);
  const decodeEntities = (text) => parseDocument(text, "text/html").body.textContent;
  const bank = parseDocument(xml, "text/xml");
  if (bank.querySelector("parsererror")) throw new Error("The question bank is not well-formed XML.");
  return [...bank.querySelectorAll("quiz > question")].map((question) => {
    const text = question.querySelector("questiontext > text")?.textContent ?? "";
    const fields = [...text.matchAll(/\{\d*:([A-Z_]+):(.*?)(?<!\\)\}/gs)].map(([, kind, body]) => ({
      kind,
      options: body.split("~").map((option) => {
        const [, credit, answer] = /^(=|%-?\d+%)?(.+?)(?:(?<!\\|&|&amp;)#|$)/s.exec(option);
        return { isCorrect: credit === "=", answer: decodeEntities(decodeEntities(answer)) };
      }),
    }));
    const html = parseDocument(text, "text/html");
    return {
      type: question.getAttribute("type"),
      name: question.querySelector("name > text, category > text").textContent,
      fileCount: question.querySelectorAll("file").length,
      links: [...html.querySelectorAll("a")].map((link) => link.getAttribute("href")),
      injectedElementCount: html.querySelectorAll("img, script, i, b").length,
      fields,
      text,
    };
  });
}

test("a Moodle bank has one variant per student, whose links reproduce its answers", async ({ page, site }) => {
  const sheetJson = JSON.stringify(createCustomSheet());
  const xml = runExercisesCommand(`- --seeds-file ${rosterPath} --format moodle --address ${site.origin}`, sheetJson);
  const [category, ...variants] = await page.evaluate(parseQuestionBank, String(xml));
  expect(category.name).toBe("$course$/top/weightlab Week 3//4 <b>&<//b> ]]>");
  expect(variants.map(({ name }) => name.replace(/.*: /, ""))).toEqual([
    "020231001 Öğrenci Bir",
    "B231210002 Öğrenci İki",
    "20231101042 Öğrenci Üç",
  ]);
  for (const variant of variants)
    expect(variant).toMatchObject({ type: "cloze", fileCount: 0, injectedElementCount: 0 });

  const [{ fields, links, text }] = variants;
  const getCorrectAnswers = ({ options }) => options.filter(({ isCorrect }) => isCorrect).map(({ answer }) => answer);
  expect(fields.map(({ kind }) => kind)).toEqual(["NUMERICAL", "MULTICHOICE", "MULTICHOICE"]);
  expect(fields[1].options.map(({ answer }) => answer)).toEqual(["=topic ~ #1 } <i> \\", "%50% urgency"]);
  // The variants come from a discarded secret, so the key is recomputed from the seeds in the links.
  const { questions, ...sheet } = createCustomSheet();
  const seededQuestions = questions.map((question, index) => ({
    ...question,
    settings: { ...question.settings, seed: Number(/seed=(\d+)/.exec(links[index])[1]) },
    ...(question.draw && { draw: { bits: [Number(/better at (\d) bits/.exec(text)[1])] } }),
  }));
  const answerKey = getAnswerKey("-", "1", JSON.stringify({ ...sheet, questions: seededQuestions }));
  expect(fields.slice(1).map(getCorrectAnswers)).toEqual([[answerKey[1].answer], [String(answerKey[2].answer)]]);
  expect(links.filter((link) => !link.startsWith(`${site.labUrl}#`) || /sheet|020231001/.test(link))).toEqual([]);
  await page.goto(links[0]);
  const accuracy = (await waitForResult(page)).tables.methods[3].field[0];
  expect(getCorrectAnswers(fields[0])).toEqual([`${Number(accuracy.toPrecision(12))}:0.005`]);
  await expect(page.locator(".caption, .notice")).toHaveCount(0);
});

test("a Moodle bank without --address embeds the page once", async ({ page }) => {
  const xml = runExercisesCommand(`quantization --seeds-file ${rosterPath} --format moodle`);
  const questions = await page.evaluate(parseQuestionBank, String(xml));
  expect(questions.map(({ fileCount }) => fileCount)).toEqual([0, 1, 0, 0, 0]);
  expect(questions[1].links).toHaveLength(3 * 8);
});

test("the page exports the same files as the command, and discards them when the roster changes", async ({ page }) => {
  await page.goto(`${labFileUrl}#lab=quantization`);
  await openTeacherTool(page, "Marks for a class…");
  const dialog = page.getByRole("dialog");
  await dialog.locator("input[type=file]").setInputFiles(rosterPath);
  await expect(dialog.getByText("Students: 3.")).toBeVisible();
  await dialog.getByLabel("Public address").fill("https://okul.example");
  const exportBank = async () => String((await clickAndDownload(page, "Moodle questions", dialog)).bytes);
  const banks = [
    await exportBank(),
    await exportBank(),
    String(
      runExercisesCommand(`quantization --seeds-file ${rosterPath} --format moodle --address https://okul.example`),
    ),
  ];
  const practiceSeed = String(getAnswerKey("quantization", "020231001")[0].settings.seed);
  expect(new Set([practiceSeed, ...banks.map((bank) => /seed=(\d+)/.exec(bank)[1])]).size).toBe(4);
  const listQuestions = async (bank) =>
    (await page.evaluate(parseQuestionBank, bank)).map(({ name, links }) => [
      name,
      links.map((link) => link.split("&show")[0]),
    ]);
  expect(await listQuestions(banks[0])).toEqual(await listQuestions(banks[2]));
  const csvKey = String((await clickAndDownload(page, "CSV key", dialog)).bytes);
  expect(csvKey).toBe(String(runExercisesCommand(`quantization --seeds-file ${rosterPath}`)));
  expect(csvKey).toMatch(/^\ufeffStudent,Name,1\. What rounding erases,.*\r\n020231001,Öğrenci Bir,\d+,/);

  const copyButton = dialog.getByRole("button", { name: "Copy" });
  await expect(copyButton).toHaveCount(1);
  await dialog.getByLabel("Class list").fill("1\n2");
  await expect(copyButton).toHaveCount(0);
  const readEntries = (zip) => Object.entries(unzipSync(zip)).map(([name, bytes]) => [name, bytes.toBase64()]);
  const scormPackage = await clickAndDownload(page, "SCORM package", dialog);
  expect(readEntries(scormPackage.bytes)).toEqual(readEntries(runExercisesCommand("quantization --format scorm")));
});

test("the SCORM package uses the LMS's student id, resumes, reports interactions and keeps the best score", async ({
  openPage,
}, testInfo) => {
  const packageDirectory = testInfo.outputPath("scorm");
  const files = unzipSync(runExercisesCommand("quantization --format scorm"));
  mkdirSync(packageDirectory);
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(packageDirectory, name), bytes);
  copyFileSync("node_modules/scorm-again/dist/scorm12.js", join(packageDirectory, "runtime.js"));
  using lmsSite = await startSite(packageDirectory);
  const manifest = Buffer.from(files["imsmanifest.xml"]);
  const [, launchPath] = /<resource [^>]*adlcp:scormtype="sco" href="([^"]+)"/.exec(manifest);

  /** Opens the package in a SCORM 1.2 player whose data model is initialized from `cmi`. */
  async function startSession(cmi) {
    const page = await openPage(
      lmsSite.addPage(`<script src="runtime.js"></script><script>
        API = new Scorm12API({ logLevel: 5 });
        API.loadFromJSON(${JSON.stringify({ cmi })});
        setValueCalls = [];
        const setValue = API.LMSSetValue.bind(API);
        API.LMSSetValue = (name, value) => {
          const result = setValue(name, value);
          setValueCalls.push([name, value, API.LMSGetLastError()]);
          return result;
        };
      </script><iframe src="${launchPath}" width="640" height="640"></iframe>`),
    );
    const frame = await getChildFrame(page);
    await expect(frame.getByText("Student: ayse.y")).toBeVisible();
    return frame;
  }

  /** Unloads the package, validates its LMSSetValue calls, and returns the player's data model. */
  async function terminateSession(frame) {
    const page = frame.page();
    expect(await frame.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
    await frame.goto("about:blank");
    await expect.poll(() => page.evaluate(() => window.API.isTerminated())).toBe(true);
    // The strictest LMSs enforce these limits, and scorm-again does not.
    for (const [name, value, errorCode] of await page.evaluate(() => window.setValueCalls)) {
      expect(errorCode, name).toBe("0");
      expect(value.length, name).toBeLessThanOrEqual(name === "cmi.suspend_data" ? 4096 : 255);
      expect(value, name).toMatch(name.endsWith(".result") ? /^(correct|wrong)$/ : /^[ -~]+$/);
    }
    return JSON.parse(await page.evaluate(() => window.API.renderCMIToJSONString())).cmi;
  }

  async function failQuestion(frame) {
    for (const answer of [1, 998, 999]) await submitAnswer(frame, answer);
  }

  const roster = "No\tAd\n1\tx\nayse.y\tx\n";
  const answerKey = JSON.parse(runExercisesCommand("quantization --seeds-file - --format json", roster))[1].questions;
  const firstFrame = await startSession({ core: { student_id: "ayse.y" } });
  await expect(firstFrame.getByRole("button", { name: "Not you?" })).toHaveCount(0);
  await failQuestion(firstFrame);
  await clickButton(firstFrame, "Next question →");
  await answerQuestions(firstFrame, answerKey.slice(1, 3));
  const { core, interactions, suspend_data } = await terminateSession(firstFrame);
  expect(core).toMatchObject({ score: { raw: "25.0" }, lesson_status: "incomplete", exit: "suspend" });
  expect(Object.values(interactions).map(({ id, result, student_response }) => [id, result, student_response])).toEqual(
    [["erased", "wrong", "999"], ...answerKey.slice(1, 3).map(({ id, answer }) => [id, "correct", String(answer)])],
  );

  const { student_id, score, lesson_status } = core;
  const secondFrame = await startSession({ suspend_data, core: { student_id, score, lesson_status } });
  await answerQuestions(secondFrame, answerKey.slice(3));
  await expect(secondFrame.getByText("Score: 7 / 8")).toBeVisible();
  await clickButton(secondFrame, "Again, with new numbers");
  await failQuestion(secondFrame);
  expect((await terminateSession(secondFrame)).core).toMatchObject({
    score: { raw: "87.5" },
    lesson_status: "completed",
  });
});
