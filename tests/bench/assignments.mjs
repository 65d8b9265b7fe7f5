import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { strToU8, zipSync } from "fflate";
import { runWeightlab } from "../support/answer-key.mjs";
import { formatSubmission, getAssignmentKey } from "../support/assignment.mjs";
import { launchChromium } from "../support/chromium.mjs";
import { labFileUrl } from "../support/site.mjs";
import { formatMilliseconds, measureMilliseconds, printResult } from "./measure.mjs";

const directory = "build/bench-assignment";
const [assignmentPath, archivePath] = [`${directory}/assignment.json`, `${directory}/submissions.zip`];

const measureCommand = async (commandLine, input) =>
  formatMilliseconds(await measureMilliseconds(() => runWeightlab(["assignment", ...commandLine.split(" ")], input)));

/** Writes a platform's archive, with one online text for each student. */
function writeSubmissions() {
  const { id } = JSON.parse(readFileSync(assignmentPath, "utf8"));
  const entries = getAssignmentKey(assignmentPath).map((entry) => [
    `${entry.student}/onlinetext.html`,
    strToU8(`<p>${formatSubmission(id, entry)}</p>`),
  ]);
  writeFileSync(archivePath, zipSync(Object.fromEntries(entries)));
}

/** Measures from the choice of the archive to the paint of the grade table. */
async function measurePageGrading(studentCount) {
  await using browser = await launchChromium();
  const page = await browser.newPage();
  await page.goto(`${labFileUrl}#lang=en`);
  await page.locator(".teacher-tools > summary").click();
  await page.getByText("Assignment…").click();
  await page.getByLabel("Open assignment.json").setInputFiles(assignmentPath);
  await page.getByLabel("Choose hand-ins").waitFor();
  return await measureMilliseconds(async () => {
    await page.getByLabel("Choose hand-ins").setInputFiles(archivePath);
    await page.locator("[role=status]", { hasText: `Graded: ${studentCount}` }).waitFor();
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  });
}

export async function measureAssignments() {
  for (const studentCount of [200, 1000]) {
    rmSync(directory, { recursive: true, force: true });
    const roster = Array.from({ length: studentCount }, (_, index) => 20231101000 + index).join("\n");
    const printStep = (step, value, target) => printResult(`${studentCount} students: ${step}`, value, target);
    const createCommand = `create adaptation --roster - --output-directory ${directory}`;
    printStep("creating the adaptation assignment", await measureCommand(createCommand, roster));
    writeSubmissions();
    printStep("grading a zip", await measureCommand(`grade ${assignmentPath} ${archivePath}`), "a few seconds");
    printStep("grading it in the page", formatMilliseconds(await measurePageGrading(studentCount)), "a few seconds");
    const feedbackCommand = `feedback ${assignmentPath} ${archivePath} --output-directory ${directory}/feedback`;
    printStep("writing feedback", await measureCommand(feedbackCommand));
  }
}
