import { strToU8, zipSync } from "fflate";
import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import {
  buildFeedbackFiles,
  describeReadError,
  formatGradesCsv,
  formatStatusCounts,
  type ReceivedSubmission,
  readSubmissionFile,
  readSubmissionText,
} from "#wasm/assignments";
import { checkFileSize } from "#wasm/datasets";
import { downloadWithFeedback, renderFeedback } from "../components/feedback.ts";
import { createViewSlot } from "../components/view-state.ts";
import { renderButton } from "../components/widgets.ts";
import type { TeacherDialog } from "./dialog.ts";
import { renderGradeTables } from "./grade-tables.ts";
import type { GradingSession } from "./grading-session.ts";

const feedbackId = "grading";
/** From 0 to 1; undefined while no files are being read. */
const progressSlot = createViewSlot<number | undefined>(undefined);
const filesPerBatch = 50;

async function readFile(file: File): Promise<ReceivedSubmission[]> {
  try {
    checkFileSize(file.size);
    return readSubmissionFile(file.name, new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    return [describeReadError(file.name, error)];
  }
}

export async function gradeFiles({ viewState }: TeacherDialog, session: GradingSession, files: File[]): Promise<void> {
  const received: ReceivedSubmission[][] = [];
  for (let start = 0; start < files.length; start += filesPerBatch) {
    viewState.update(progressSlot, start / files.length);
    received.push(...(await Promise.all(files.slice(start, start + filesPerBatch).map(readFile))));
  }
  session.addSubmissions(received.flat());
  viewState.update(progressSlot, undefined);
}

function renderResults({ viewState, messages }: TeacherDialog, session: GradingSession): TemplateResult {
  const { assignment, grades } = session;
  const labels = messages.assignment;
  const downloadReport = (suffix: string, contents: BlobPart) =>
    downloadWithFeedback(viewState, feedbackId, `weightlab-${assignment.id}-${suffix}`, contents, messages);
  const exportGrades = () => downloadReport("grades.csv", formatGradesCsv(assignment, grades, messages));
  const exportFeedback = () => {
    const entries = [...buildFeedbackFiles(assignment, grades, messages)].map(([name, text]) => [name, strToU8(text)]);
    downloadReport("feedback.zip", zipSync(Object.fromEntries(entries)) as BlobPart);
  };
  const clearSubmissions = () => {
    session.clearSubmissions();
    viewState.requestRender();
  };
  const hasGrades = grades.students.some(({ accepted }) => accepted);
  return html`<div class="actions">${renderButton(labels.exportGrades, exportGrades, "primary")}
      ${hasGrades ? renderButton(labels.exportFeedback, exportFeedback) : nothing}${renderButton(labels.clearSubmissions, clearSubmissions, "link")}</div>
    ${renderFeedback(viewState, feedbackId)}${guard([grades], () => renderGradeTables(session, messages, viewState.requestRender))}`;
}

export function renderGradingPanel(dialog: TeacherDialog, session: GradingSession): TemplateResult {
  const { viewState, messages } = dialog;
  const labels = messages.assignment;
  const progress = viewState.get(progressSlot);
  const handleFiles = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    void gradeFiles(dialog, session, Array.from(input.files ?? []));
    input.value = "";
  };
  const gradePastedText = () => {
    const field = dialog.element.querySelector("#pasted-submissions") as HTMLTextAreaElement;
    if (!field.value.trim()) return field.focus();
    session.addSubmissions(readSubmissionText(labels.pastedText(++session.pasteCount), field.value));
    field.value = "";
    viewState.requestRender();
  };
  return html`<h3 class="has-divider">${labels.submissions}</h3>
    <div class="drop-zone"><span>${labels.submissionsHint}</span>
      <label class="button">${labels.chooseFiles}<input type="file" multiple class="visually-hidden" @change=${handleFiles}></label></div>
    <label class="control full-width"><span>${labels.pasteLabel}</span><textarea id="pasted-submissions" rows="2" spellcheck="false"></textarea></label>
    <div class="actions">${renderButton(labels.gradePasted, gradePastedText)}
      ${progress === undefined ? nothing : html`<progress aria-label=${messages.status.loading} .value=${progress}></progress>`}</div>
    <p role="status"><b>${session.hasSubmissions ? formatStatusCounts(session.grades, messages) : nothing}</b></p>
    ${session.hasSubmissions ? renderResults(dialog, session) : nothing}`;
}
