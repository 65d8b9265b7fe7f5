import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import {
  addStudents,
  buildAssignmentKeyJson,
  buildFeedbackFiles,
  buildGradesJson,
  buildStudentPage,
  createAssignment,
  formatGradesCsv,
  gradeSubmissions,
  parseAssignment,
  readSubmissionText,
  serializeAssignment,
} from "#wasm/assignments";
import { builtInSheets, createKeyedSampler, generateVariants, validateSheet } from "#wasm/exercises";
import { getCatalog } from "#wasm/locales";
import { getRuntime } from "#wasm/runtime";
import { resolvePageUrl } from "#wasm/schema";
import { formatSubmission, getAssignmentKey } from "../support/assignment.mjs";
import { createCustomSheet } from "../support/custom-sheet.mjs";
import { assertClose, readJsonFixture } from "../support/test-data.mjs";

const runtime = await getRuntime();
const messages = getCatalog("en");
const fixture = readJsonFixture("assignment-1.json");
const stored = parseAssignment(JSON.stringify(fixture.assignment));
const storedKey = buildAssignmentKeyJson(stored, messages);
const directory = mkdtempSync(join(tmpdir(), "weightlab-"));
after(() => rmSync(directory, { recursive: true }));

const commandPath = resolve("wasm/lib/command.js");
const runCommand = (commandLine, input) =>
  spawnSync(process.execPath, [commandPath, ...commandLine.split(" ")], { cwd: directory, input, encoding: "utf8" });
const readText = (path) => readFileSync(join(directory, path), "utf8");

const gradeTexts = (assignment, texts, choices) =>
  gradeSubmissions(
    assignment,
    texts.flatMap((text, index) => readSubmissionText(`file${index + 1}`, text)),
    choices,
  );
const summarizeGrades = ({ students }) => students.map(({ student, status, points }) => [student, status, points]);

test("an assignment of format 1 keeps its bytes, its grades and its late students' variants", async () => {
  assert.deepEqual(JSON.parse(serializeAssignment(stored)).students, fixture.assignment.students);
  const { students } = buildGradesJson(stored, gradeTexts(stored, fixture.submissions), messages);
  assert.deepEqual(
    students.map(({ answers }) => answers),
    fixture.answers,
  );

  const extended = await addStudents(runtime, { ...stored, students: stored.students.slice(0, 1) }, stored.students);
  assert.equal(extended.students[0], stored.students[0]);
  assertClose(JSON.parse(serializeAssignment(extended)).students, fixture.assignment.students);
});

test("variants differ between assignments and from practice, and ignore the order of draw's keys", async () => {
  const sheet = validateSheet(createCustomSheet());
  const roster = [{ id: "7", name: "" }];
  const createVariants = async () => (await createAssignment(runtime, sheet, roster)).students[0].variants;
  const variantLists = [
    await createVariants(),
    await createVariants(),
    ...(await generateVariants(runtime, sheet, ["7"])),
  ];
  assert.equal(new Set(variantLists.map(([{ settings }]) => settings.seed)).size, 3);

  const sampleVariant = createKeyedSampler(stored.secret);
  const [first, second] = [
    [1, 2, 3],
    [4, 5, 6, 7],
  ];
  const combinations = Array.from({ length: 100 }, (_, index) => {
    const sample = sampleVariant({ id: "q", draw: { first, second } }, `b${index}`, 0);
    assert.deepEqual(sampleVariant({ id: "q", draw: { second, first } }, ` B${index}`, 0), sample);
    return JSON.stringify(sample.variables);
  });
  assert.equal(new Set(combinations).size, first.length * second.length);
});

test("student.html has no secret, roster, answer rule, hint, explanation or teacher's tool", () => {
  const page = buildStudentPage(readFileSync("dist/student-template.html", "utf8"), stored);
  const sheetTexts = [];
  JSON.stringify([builtInSheets, stored.sheet], (key, value) => {
    if (["hint", "explanation", "short", "beyond"].includes(key))
      sheetTexts.push(...(typeof value === "string" ? [value] : Object.values(value)));
    return value;
  });
  const fragments = sheetTexts.flatMap((text) => text.split(/\{.*?\}/)).filter(({ length }) => length > 40);
  assert.ok(fragments.length > 100);
  const roster = stored.students.flatMap(({ id, name }) => [id.replace(/^0/, ""), name]);
  const teacherCode = ["weightlabAssignment", "MULTICHOICE", "imsmanifest", "pasted-submissions"];
  assert.deepEqual(
    [stored.secret, ...roster, ...fragments, ...teacherCode].filter((text) => page.includes(text)),
    [],
  );

  const handout = JSON.parse(/id="weightlab-handout">(.*?)<\/script>/.exec(page)[1]);
  const listKeys = (objects) => [...new Set(objects.flatMap(Object.keys))].sort().join();
  assert.equal(listKeys([handout]), "assignmentId,questions,texts,title,variants");
  assert.equal(listKeys(handout.questions), "controls,goalSetting,id,isInteger,lab,optionResponses,show");
  assert.equal(listKeys(handout.texts.flatMap(Object.values)), "options,prompt,task,title");
});

test("the student page's data does not depend on the answers", () => {
  const alterVariant = (variant) => ({ ...variant, answer: variant.question.answer.kind === "number" ? -1 : 0 });
  const students = stored.students.map((student) => ({ ...student, variants: student.variants.map(alterVariant) }));
  assert.equal(
    buildStudentPage("<body>", { ...stored, students: students.reverse() }),
    buildStudentPage("<body>", stored),
  );
});

test("a key's responses are the same in both languages, and are correct under any tolerance", () => {
  const listResponses = (key) => key.map(({ questions }) => questions.map(({ response }) => response));
  assert.deepEqual(listResponses(buildAssignmentKeyJson(stored, getCatalog("tr"))), listResponses(storedKey));
  const data = structuredClone(fixture.assignment);
  for (const { answer } of data.sheet.questions) if (answer.kind === "number") answer.tolerance = 0;
  const exact = parseAssignment(JSON.stringify(data));
  const texts = buildAssignmentKeyJson(exact, messages).map((entry) => formatSubmission(exact.id, entry));
  for (const { accepted } of gradeTexts(exact, texts).students)
    assert.equal(accepted.points, exact.sheet.questions.length);
});

test("copies count once, differing submissions wait for a choice, and the rest is rejected with a reason", () => {
  const [first, second, third] = storedKey;
  const maxPoints = first.questions.length;
  const texts = [
    formatSubmission(stored.id, first),
    formatSubmission(stored.id, { student: "20231001", questions: first.questions.toReversed() }),
    formatSubmission(stored.id, second),
    formatSubmission(stored.id, second, { count: "1" }),
    formatSubmission(stored.id, third).slice(0, -2),
    formatSubmission("ffffffffffff", third),
    formatSubmission(stored.id, { ...third, student: "999" }),
    formatSubmission(stored.id, third, { nosuch: "1" }),
    "Sorry, I forgot.",
  ];
  const grades = buildGradesJson(stored, gradeTexts(stored, texts), messages);
  assert.deepEqual(summarizeGrades(grades), [
    ["020231001", "graded", maxPoints],
    ["B231210002", "conflict", null],
    ["20231101042", "missing", null],
  ]);
  assert.deepEqual(
    grades.rejected.map(({ file, code }) => `${file} ${code}`),
    ["file5 truncated", "file6 otherAssignment", "file7 unknownStudent", "file8 malformed", "file9 noSubmission"],
  );
  assert.match(grades.rejected[0].reason, /cut off.*20231101042$/);
  const { accepted } = gradeTexts(stored, texts, new Map([["b231210002", 1]])).students[1];
  assert.deepEqual([accepted.points, accepted.files], [maxPoints - 1, ["file4"]]);
});

test("statistics count the mistakes that the sheet names, and feedback explains them", () => {
  const countIndex = stored.sheet.questions.findIndex(({ id }) => id === "count");
  const getVariable = (studentIndex, name) => stored.students[studentIndex].variants[countIndex].variableSets[0][name];
  const grades = gradeTexts(stored, [
    formatSubmission(stored.id, storedKey[0], { count: getVariable(0, "total"), rank: 1, frozen: undefined }),
    formatSubmission(stored.id, storedKey[1], { count: getVariable(1, "headless") }),
    formatSubmission(stored.id, storedKey[2], { count: getVariable(2, "headless"), frozen: "<img>" }),
  ]);
  const statistics = Object.groupBy(buildGradesJson(stored, grades, messages).questions, ({ id }) => id);
  assert.deepEqual(statistics.count[0].mistakes, [
    { description: "That is the adapter alone. The head is trained too.", count: 2 },
    { description: "That is the whole model. Count what the adapter and the head train.", count: 1 },
  ]);
  assert.deepEqual(statistics.rank[0].mistakes, [{ description: "Stopped before the goal was reached", count: 1 }]);
  const { right, wrong, unanswered, mistakes } = statistics.frozen[0];
  assert.deepEqual([right, wrong, unanswered, mistakes], [1, 1, 1, []]);

  const feedback = buildFeedbackFiles(stored, grades, messages).get("20231101042.html");
  for (const text of [`The answer: ${getVariable(2, "count")}.`, "That is the adapter alone.", "Each rank adds"])
    assert.ok(feedback.includes(text), text);
  assert.doesNotMatch(feedback, /<img|020231001/);
});

test("exports keep ids as typed, run no formulas, and give no zero to a missing student", () => {
  const students = stored.students.with(1, { ...stored.students[1], id: "../1", name: "=cmd()" });
  const assignment = { ...stored, students };
  const grades = gradeTexts(assignment, [
    formatSubmission(stored.id, { student: "../1", questions: [] }, { frozen: "=1+1" }),
  ]);
  const [, missingRow, gradedRow] = formatGradesCsv(assignment, grades, messages).split("\r\n");
  assert.match(missingRow, /^020231001,Öğrenci Bir,Missing,,\d+,,\d+,,/);
  assert.match(gradedRow, /^\.\.\/1,"'=cmd\(\)",Graded,0,\d+,"'=1\+1",\d+,0,/);
  assert.deepEqual([...buildFeedbackFiles(assignment, grades, messages).keys()], ["_._1~2.html"]);
});

test("the command creates, extends and grades an assignment, and overwrites nothing", () => {
  writeFileSync(join(directory, "sheet.json"), JSON.stringify(createCustomSheet()));
  const createWeek = () =>
    runCommand(
      "assignment create sheet.json --roster - --id-column 1 --output-directory week",
      "No,Name\n01,A\nB2,B\n",
    );
  assert.equal(createWeek().status, 0);
  const original = readText("week/assignment.json");
  const addLateStudent = (output) =>
    runCommand(`assignment add week/assignment.json --roster - --output-directory ${output}`, "No,Name\n3,C\nb2,B\n");
  for (const { status, stderr } of [createWeek(), addLateStudent("week")]) {
    assert.equal(status, 2);
    assert.match(stderr, /assignment\.json exists, and is never overwritten/);
  }
  assert.equal(addLateStudent("late").status, 0);
  assert.equal(readText("week/assignment.json"), original);
  assert.deepEqual(readdirSync(join(directory, "late")), ["assignment.json", "student.html"]);
  const key = getAssignmentKey(join(directory, "late/assignment.json"));
  assert.deepEqual(key.slice(0, 2), getAssignmentKey(join(directory, "week/assignment.json")));
  assert.match(runCommand("assignment key late/assignment.json").stdout, /\r\n01,A,.*\r\nB2,B,.*\r\n3,C,/);

  const { id } = JSON.parse(original);
  mkdirSync(join(directory, "inbox/nested"), { recursive: true });
  writeFileSync(join(directory, "inbox/a.txt"), formatSubmission(id, key[0]) + formatSubmission(id, key[2]));
  writeFileSync(join(directory, "inbox/nested/b.txt"), formatSubmission(id, key[2], { goal: undefined }));
  const runGrade = (flags) => runCommand(`assignment grade late/assignment.json inbox - ${flags}`, "nothing");
  assert.deepEqual(summarizeGrades(JSON.parse(runGrade("--format json --choose 3=2").stdout)), [
    ["01", "graded", 3],
    ["B2", "missing", null],
    ["3", "graded", 2],
  ]);
  assert.match(
    runGrade("--lang en").stdout,
    /\n-: There is no hand-in.*\n--choose 3=1 .*a\.txt \(points: 3\)\n--choose 3=2 /,
  );
  const { stdout, stderr } = runGrade("--format csv --lang tr");
  assert.match(stdout, /\r\n01;A;Notlandırıldı;3;3;/);
  assert.match(stderr, /-: Bu metinde teslim bulunamadı/);
  assert.match(runGrade("--choose 3=3").stderr, /"3=3" names no hand-in/);
  assert.match(runCommand("assignment grade late/assignment.json nosuch.txt").stderr, /nosuch\.txt/);
  runCommand("assignment feedback late/assignment.json inbox --output-directory feedback");
  assert.deepEqual(readdirSync(join(directory, "feedback")), ["01.html"]);
});

test("each Moodle bank has fresh variants, which are not the practice sheet's", () => {
  const runExercises = (flags) =>
    runCommand(`exercises - --seeds 7 ${flags}`, JSON.stringify(createCustomSheet())).stdout;
  const exportBankSeed = () => /seed=(\d+)/.exec(runExercises("--format moodle --address https://a.example"))[1];
  const practiceSeed = String(JSON.parse(runExercises("--format json"))[0].questions[0].settings.seed);
  assert.equal(new Set([exportBankSeed(), exportBankSeed(), practiceSeed]).size, 3);
});

test("a Moodle address must be the file's own", () => {
  const fileUrl = "https://a.example/pluginfile.php/7/mod_resource/content/1/weightlab.html";
  assert.equal(resolvePageUrl(`${fileUrl}?forcedownload=1`), fileUrl);
  assert.equal(resolvePageUrl("https://a.example/mod/resource/view.php?id=7"), undefined);
});
