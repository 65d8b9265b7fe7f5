/** Saves an attempt as a file or a text, and loads it again. It works where the browser or the LMS stores nothing. */

import { html, nothing, type TemplateResult } from "lit";
import { formatExcerpt } from "#wasm/util";
import { renderDisclosure } from "../../components/disclosure.ts";
import { copyWithFeedback, downloadWithFeedback, renderFeedback, showFeedback } from "../../components/feedback.ts";
import type { RenderContext } from "../../components/render-context.ts";
import { renderButton, renderEntryField, renderFilePicker, renderNotice } from "../../components/widgets.ts";
import { parseWorkText } from "../attempt-format.ts";
import type { ExerciseSession } from "../exercise-session.ts";

/** Saved work has under 6,000 characters, but may be pasted with the message around it. */
const maxWorkLength = 100_000;

function renderExportButtons(session: ExerciseSession, { viewState, messages }: RenderContext, regionId: string) {
  if (session.state.kind !== "active") return nothing;
  const labels = messages.exercise;
  const handleDownload = () =>
    downloadWithFeedback(viewState, regionId, "weightlab-work.txt", `${session.exportWork()}\n`, messages);
  const handleCopy = () => copyWithFeedback(viewState, regionId, { text: session.exportWork() }, messages);
  return [renderButton(labels.downloadWork, handleDownload), renderButton(labels.copyWork, handleCopy)];
}

export function renderStorageFailure(session: ExerciseSession, context: RenderContext): TemplateResult {
  const { failure } = session.storage;
  const labels = context.messages.exercise;
  const isRelevant = failure && (failure === "lmsConnection" || session.state.kind === "active");
  const retryButton = failure === "lmsWrite" ? renderButton(labels.retrySave, () => session.retrySave()) : nothing;
  const renderWarning = (text: string) => [
    renderNotice(
      session.storage.isLms ? "error" : "",
      text,
      retryButton,
      renderExportButtons(session, context, "work"),
    ),
    renderFeedback(context.viewState, "work"),
  ];
  return html`<div role="alert">${isRelevant ? renderWarning(labels.storageFailures[failure]) : nothing}</div>`;
}

export function renderSavedWorkPanel(session: ExerciseSession, context: RenderContext): TemplateResult {
  const { viewState, messages } = context;
  const labels = messages.exercise;
  const loadWork = (text: string) => {
    const record = parseWorkText(text);
    const outcome = record ? session.importWork(record) : "invalid";
    showFeedback(viewState, "savedWork", labels.loadOutcomes[outcome](formatExcerpt(record?.studentId ?? "")));
  };
  const handleFile = async (file: File) => loadWork(await file.slice(0, maxWorkLength).text().catch(String));
  const field = { id: "work", label: labels.pasteWork, action: labels.loadWork, maxLength: maxWorkLength };
  const renderContents = () =>
    html`<div class="actions">${renderExportButtons(session, context, "savedWork")}${renderFilePicker(labels.loadWorkFile, handleFile)}</div>
      ${renderEntryField({ ...field, mode: "text" }, loadWork)}`;
  const summary = session.state.kind === "active" ? labels.saveOrLoadWork : labels.loadSavedWork;
  return renderDisclosure(viewState, "savedWork", "collapsible saved-work", summary, renderContents);
}
