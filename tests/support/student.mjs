// A student's actions on an exercise sheet. A `scope` is a page, a frame or a frame locator.
import { expect } from "@playwright/test";
import { clickButton } from "./page-actions.mjs";

export async function startAttempt(scope, studentId) {
  await scope.locator("#student").fill(studentId);
  await scope.locator("#student").press("Enter");
  await expect(scope.locator(".stepper")).toBeVisible();
}

/** Submits a prediction or an answer: typed if the form has a text field, and otherwise selected by its label. */
export async function submitAnswer(scope, answer) {
  const form = scope.locator(".answer-form");
  await expect(form).toBeVisible();
  if (await form.locator("#answer").count()) await form.locator("#answer").fill(String(answer));
  else await clickButton(form, String(answer));
  await form.locator(".primary").first().click();
}

/** Submits the correct `answer` and moves to the next question. */
export async function finishQuestion(scope, answer) {
  await submitAnswer(scope, answer);
  await expect(scope.locator(".answer-feedback.correct")).toBeVisible();
  await scope.locator(".answer-form > .primary").click();
}

/** Predicts and answers each of an answer key's `questions` correctly. The first must be the open question. */
export async function answerQuestions(scope, questions) {
  for (const { prompt, answer } of questions) {
    await expect(scope.getByText(prompt, { exact: true })).toBeVisible();
    await submitAnswer(scope, answer);
    await finishQuestion(scope, answer);
  }
}
