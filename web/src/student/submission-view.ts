import { html, nothing, type TemplateResult } from "lit";
import { formatNumber } from "#wasm/util";
import { renderDisclosure } from "../components/disclosure.ts";
import { copyWithFeedback, renderFeedback, showFeedback } from "../components/feedback.ts";
import { downloadFile, isFramed } from "../components/transfer.ts";
import { renderButton, renderEntryField, renderFilePicker, renderNotice } from "../components/widgets.ts";
import { toResponse } from "./attempt.ts";
import { type AttemptContext, getQuestion } from "./context.ts";

/** A sandboxed frame blocks downloads silently, so in any frame the text is also shown. */
export function downloadSubmission({ session, attempt, viewState, messages }: AttemptContext, regionId: string): void {
  const text = attempt.exportSubmission();
  const fileName = `weightlab-${session.handout.assignmentId}-${attempt.studentId}.txt`;
  downloadFile(fileName, `${text}\n`);
  if (isFramed()) showFeedback(viewState, regionId, messages.share.downloadHint, text);
  else showFeedback(viewState, regionId, messages.share.downloaded(fileName));
}

function renderAnswerItem(context: AttemptContext, index: number): TemplateResult {
  const { attempt, messages } = context;
  const question = getQuestion(context, index);
  const answer = attempt.getAnswer(question).trim();
  const response = toResponse(question, answer);
  const text =
    response === undefined
      ? answer && messages.studentPage.notANumber(answer)
      : (question.options[question.optionResponses.indexOf(response)] ?? formatNumber(Number(response), messages));
  return html`<li>${question.prompt}<br><b>${text || messages.exercise.unanswered}</b></li>`;
}

function renderImportForm({ attempt, viewState, messages }: AttemptContext): TemplateResult {
  const labels = messages.studentPage;
  const importText = (text: string) => {
    const counts = attempt.importSubmission(text);
    const message = counts && labels.loaded(String(counts.loadedCount), String(counts.keptCount));
    showFeedback(viewState, "load", message ?? labels.nothingToLoad);
  };
  const maxLength = 100_000;
  const field = { id: "load", label: labels.loadLabel, action: labels.loadAction, mode: "text", maxLength } as const;
  return html`${renderEntryField(field, importText)}
    <div class="actions">${renderFilePicker(messages.data.chooseFile, async (file) => importText(await file.slice(0, maxLength).text()))}</div>`;
}

export function renderSubmission(context: AttemptContext): TemplateResult {
  const { session, attempt, variants, viewState, messages } = context;
  const { exercise, studentPage: labels } = messages;
  const unansweredCount = variants.length - attempt.responses.size;
  const handleCopy = () => {
    attempt.isLocked = true;
    const text = attempt.exportSubmission();
    return copyWithFeedback(viewState, "submission", { text }, messages, messages.share.copied, true);
  };
  const handleDownload = () => {
    attempt.isLocked = true;
    downloadSubmission(context, "submission");
  };
  const handleErase = () => {
    attempt.eraseAnswers();
    session.signOut();
  };
  const renderEraseConfirmation = () =>
    html`<p class="note">${labels.eraseWarning}</p>${renderButton(exercise.confirmErase, handleErase)}`;
  return html`<div class="submission" tabindex="-1"><h3>${exercise.submission}</h3>
    ${unansweredCount > 0 ? renderNotice("", labels.unansweredCount(String(unansweredCount))) : nothing}
    <p class="note">${labels.submissionHint}</p>
    <div class="actions">${renderButton(exercise.copySubmission, handleCopy, "primary")}${renderButton(labels.download, handleDownload)}</div>
    ${renderFeedback(viewState, "submission")}
    <ol>${variants.map((_, index) => renderAnswerItem(context, index))}</ol>
    ${attempt.isLocked ? nothing : renderDisclosure(viewState, "load", "collapsible", labels.load, () => renderImportForm(context))}
    ${renderDisclosure(viewState, "erase", "collapsible", exercise.erase, renderEraseConfirmation)}
  </div>`;
}
