// Users keep attempts and saved copies across releases, so the fixtures, recorded from 0.1.0, are append-only.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { createCustomSheet } from "../support/custom-sheet.mjs";
import { expect, test } from "../support/fixtures.mjs";
import {
  clickAndDownload,
  clickButton,
  getChildFrame,
  openTeacherTool,
  toggleDisclosure,
  uploadFile,
} from "../support/page-actions.mjs";
import { startAttempt, submitAnswer } from "../support/student.mjs";
import { readJsonFixture } from "../support/test-data.mjs";

/** The text of the `weightlab-saved` element in three kinds of file, each of which contains the custom test sheet. */
const savedPayloads = readJsonFixture("saved-copies.json");

/** The built-in sheets' current wording of recorded phrases. Their prose is not stored, so it may change. */
const phrasesByRecordedPhrase = {
  "the field domain. Untrained on it": "the target domain (the lesson's “field”). Before fine-tuning",
  "Adapting trains on field records": "Fine-tuning trains on target records",
  "Adapter of rank 1": "LoRA of rank 1",
  "An adapter is": "A LoRA adapter is",
  "field and general": "target and general",
  "field accuracy": "target accuracy",
  "in the field.": "in the target domain.",
  "word pieces": "tokens (the lesson's “pieces”)",
  "request's state": "request's KV cache (the lesson's “state”)",
  "With one grid": "With a per-tensor scale, which is one grid",
};

const rewordPhrases = (value) =>
  JSON.parse(
    Object.entries(phrasesByRecordedPhrase).reduce((json, entry) => json.replaceAll(...entry), JSON.stringify(value)),
  );

/** In each case, `actions` turn `initialState` into `storedState`, for which the page shows `display`. */
const attemptCases = readJsonFixture("stored-attempts.json");

/** The current hash of each sheet that the fixtures store under its hash from 0.1.0. These are released too. */
const hashesByLegacyHash = {
  cf0ttq: "1xdo4je",
  bu0yb3: "1xdo4je",
  "1bfex97": "16ep1x9",
  "2bp90": "16ep1x9",
  "11ktzo4": "1wole28",
};

/** Returns the state that this release stores for a recorded one, except for the `variants` field of its attempt. */
const migrateState = (state) =>
  JSON.parse(JSON.stringify(state).replace(/\b\w+\b/g, (word) => hashesByLegacyHash[word] ?? word));

const omitVariants = (state) => JSON.parse(JSON.stringify(state).replace(/,\\"variants\\":\[[^\]]*\]/g, ""));

const payloadStartTag = '<script type="application/json" id="weightlab-saved">';
const extractPayload = (html) => String(html).split(payloadStartTag)[1].split("</script>")[0];
const embedPayload = (payload) =>
  readFileSync("dist/weightlab.html", "utf8").replace("<body>", () => `<body>${payloadStartTag}${payload}</script>`);

/** Returns the page in the SCORM package of a built-in sheet or, for "-", of the sheet whose JSON is `input`. */
function buildScormPage(sheetName, input) {
  const args = ["wasm/lib/command.js", "exercises", sheetName, "--format", "scorm"];
  return strFromU8(unzipSync(execFileSync(process.execPath, args, { input, maxBuffer: 1e8 }))["index.html"]);
}

function serveSheet(site, { backend, sheet, savedCopy }) {
  if (savedCopy) return site.addPage(embedPayload(savedPayloads[savedCopy]));
  return backend === "scorm" ? site.addPage(buildScormPage(sheet)) : `${site.labUrl}#sheet=${sheet}`;
}

async function openInFrame(page, attributes) {
  await page.evaluate(
    (entries) => {
      const iframe = document.createElement("iframe");
      for (const [name, value] of entries) iframe.setAttribute(name, value);
      return new Promise((resolve) => document.body.appendChild(iframe).addEventListener("load", resolve));
    },
    Object.entries({ width: 900, height: 700, ...attributes }),
  );
  return getChildFrame(page);
}

/**
 * `openSheet` loads `url` over a stored `state` from a blank page of the same origin, and returns the sheet's frame.
 * `readState` returns what is stored.
 */
const backends = {
  webStorage: {
    async openSheet(page, url, state = {}) {
      await page.evaluate((areas) => {
        for (const [area, items] of Object.entries(areas)) Object.assign(window[area], items);
      }, state);
      await page.goto(url);
      return page.mainFrame();
    },
    readState: (frame) =>
      frame.evaluate(() => ({ localStorage: { ...localStorage }, sessionStorage: { ...sessionStorage } })),
  },
  // The fallback in a sandboxed frame, where Web Storage throws.
  windowName: {
    openSheet: (page, url, state = {}) => openInFrame(page, { ...state, sandbox: "allow-scripts", src: url }),
    /** Formats the newest items as the three lines that 0.1.0 stored. */
    async readState(frame) {
      const items = Object.entries(JSON.parse((await frame.evaluate(() => window.name)).split("\n")[1]));
      const findItem = (prefix) => items.findLast(([key]) => key.startsWith(prefix));
      return { name: [...findItem("weightlab-student-"), findItem("weightlab-work-")[1]].join("\n") };
    },
  },
  scorm: {
    async openSheet(page, url, state) {
      await page.addScriptTag({ path: "node_modules/scorm-again/dist/scorm12.js" });
      await page.evaluate((cmi) => {
        window.API = new window.Scorm12API({ logLevel: 5 });
        window.API.loadFromJSON({ cmi });
      }, state);
      return openInFrame(page, { src: url });
    },
    async readState(frame) {
      const { suspend_data, core } = JSON.parse(await frame.evaluate(() => parent.API.renderCMIToJSONString())).cmi;
      const { student_id, score, lesson_status } = core;
      return { suspend_data, core: { student_id, score, lesson_status } };
    },
  },
};

async function openCase({ page, site }, attemptCase, state) {
  await page.goto(site.addPage(""));
  return backends[attemptCase.backend].openSheet(page, serveSheet(site, attemptCase), state);
}

/** Formats a number, or returns an option's label, as the page echoes it. */
const formatAnswer = (answer) => answer.toLocaleString("en", { maximumFractionDigits: 4 });

/** `action` is "restart", or `{ question, guess, answers }` with a 1-based question number and an optional guess. */
async function applyAction(frame, action) {
  if (action === "restart") {
    await clickButton(frame, "Hand-in");
    await clickButton(frame, "Again, with new numbers");
    return expect(frame.getByRole("button", { name: "Question 1: not started" })).toBeVisible();
  }
  const { question, guess, answers } = action;
  await frame.getByRole("button", { name: `Question ${question}:` }).click();
  await expect(frame.getByRole("heading", { name: new RegExp(`^${question}\\.`) })).toBeVisible();
  if (guess !== undefined) {
    await submitAnswer(frame, guess);
    await expect(frame.getByText(`Your guess: ${formatAnswer(guess)}`)).toBeVisible();
  }
  for (const answer of answers) {
    await submitAnswer(frame, answer);
    await expect(frame.locator(".answer-feedback")).toContainText(`right: ${formatAnswer(answer)}`, {
      ignoreCase: true,
    });
  }
}

for (const attemptCase of attemptCases) {
  const { name, backend, student, initialState, storedState } = attemptCase;
  const [actions, display] = rewordPhrases([attemptCase.actions, attemptCase.display]);

  test(`a stored attempt shows the recorded answers and score: ${name}, ${backend}`, async ({ page, site }) => {
    const frame = await openCase({ page, site }, attemptCase, storedState);
    for (const label of display.stages)
      await expect(frame.getByRole("button", { name: label, exact: true })).toBeVisible();
    for (const text of display.currentQuestion) await expect(frame.locator(".question")).toContainText(text);
    expect(omitVariants(await backends[backend].readState(frame))).toMatchObject(migrateState(storedState));
    await clickButton(frame, "Hand-in");
    await expect(frame.getByRole("heading", { name: display.score, exact: true })).toBeVisible();
    await expect(frame.getByRole("listitem")).toHaveText(display.submission);
  });

  test(`the recorded actions store the recorded attempt: ${name}, ${backend}`, async ({ page, site }) => {
    const frame = await openCase({ page, site }, attemptCase, initialState);
    if (student) await startAttempt(frame, student);
    for (const action of actions) await applyAction(frame, action);
    await expect
      .poll(() => backends[backend].readState(frame).then(omitVariants))
      .toMatchObject(migrateState(storedState));
  });
}

test("a custom sheet is saved as the recorded bytes in a handout and in a teacher's copy", async ({ openLab }) => {
  const page = await openLab("seed=7");
  await openTeacherTool(page, "Write a sheet…");
  await uploadFile(page.getByRole("dialog"), "sheet.json", JSON.stringify(createCustomSheet()), "application/json");
  const handout = await clickAndDownload(page, "Download a copy for students");
  expect(extractPayload(handout.bytes)).toBe(savedPayloads.handout);

  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await toggleDisclosure(page, "Share");
  expect(JSON.parse(extractPayload((await clickAndDownload(page, "Save a copy")).bytes))).not.toHaveProperty("sheet");
  const teacherCopy = await clickAndDownload(page, "Save a copy with my sheet");
  expect(extractPayload(teacherCopy.bytes)).toBe(savedPayloads.teacherCopy);
});

test("a custom sheet is saved as the recorded bytes in a SCORM package", () => {
  expect(extractPayload(buildScormPage("-", JSON.stringify(createCustomSheet())))).toBe(savedPayloads.scormPackage);
});

test("a teacher's recorded copy restores its settings and sheet, and saves them unchanged", async ({ page, site }) => {
  await page.goto(site.addPage(embedPayload(savedPayloads.teacherCopy)));
  await toggleDisclosure(page, "Share");
  const { bytes } = await clickAndDownload(page, "Save a copy with my sheet");
  expect(extractPayload(bytes)).toBe(savedPayloads.teacherCopy);
});

test("a saved copy with deeply nested state is rejected with its cause", async ({ page, site }) => {
  const nestedArray = "[".repeat(100_000) + "]".repeat(100_000);
  await page.goto(site.addPage(embedPayload(`{"v":2,"link":"","sheet":{"weightlabSheet":${nestedArray}}}`)));
  await expect(page.getByRole("alert")).toHaveText(/nested deeper than the limit of 64 levels/);
});
