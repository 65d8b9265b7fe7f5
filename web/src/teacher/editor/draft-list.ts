import { html, nothing } from "lit";
import { type ExerciseSheet, resolveLocalizedText } from "#wasm/exercises";
import { formatExcerpt } from "#wasm/util";
import { renderDisclosure } from "../../components/disclosure.ts";
import { renderButton } from "../../components/widgets.ts";
import type { TeacherDialog } from "../dialog.ts";
import { listDrafts, replaceDraft } from "./draft-storage.ts";

/** Lists the drafts in this browser, each with a button to open it and, behind a disclosure, one to delete it. */
export function renderDraftList(
  { messages, viewState }: TeacherDialog,
  onOpen: (sheet: ExerciseSheet) => void,
): unknown {
  const { editor } = messages;
  const drafts = listDrafts();
  if (drafts.length === 0) return nothing;
  const formatName = ({ title, questions }: ExerciseSheet) =>
    editor.draftName(formatExcerpt(resolveLocalizedText(title, messages)), questions.length);
  const deleteDraft = (sheet: ExerciseSheet) => {
    replaceDraft(sheet, undefined);
    viewState.requestRender();
  };
  const renderDeleteButtons = () =>
    html`<div class="actions">${drafts.map((sheet) => renderButton(editor.deleteDraft(formatName(sheet)), () => deleteDraft(sheet)))}</div>`;
  return html`<div class="actions has-divider">${drafts.map((sheet) => renderButton(editor.openDraft(formatName(sheet)), () => onOpen(sheet)))}</div>
    ${renderDisclosure(viewState, "drafts", "collapsible", editor.deleteDrafts, renderDeleteButtons)}`;
}
