import { html, type TemplateResult } from "lit";
import { resolveLocalizedText } from "#wasm/exercises";
import { getSettings } from "#wasm/schema";
import { renderDisclosure } from "../../components/disclosure.ts";
import type { ViewState } from "../../components/view-state.ts";
import { getLab } from "../../labs/index.ts";
import { updateLocalizedText } from "../../state/draft.ts";
import { getLabBlockIds } from "../../state/lab-config.ts";
import { formatBlockName, formatControlName, renderCheckboxList } from "../checkbox-list.ts";
import { type QuestionFormProps, renderAnswerFields } from "./answer-fields.ts";
import { renderTextField } from "./text-field.ts";

/** Edits a question's texts, its answer, and the blocks and controls that students see. */
export function renderQuestionForm(props: QuestionFormProps, viewState: ViewState): TemplateResult {
  const { question, messages, onChange } = props;
  const { teacher } = messages;
  const { lab, show, controls = [] } = question;
  const renderLocalizedField = (name: "title" | "prompt" | "task" | "hint" | "explanation", rowCount: number) =>
    renderTextField(
      teacher.fields[name],
      resolveLocalizedText(question[name], messages),
      (input) => onChange({ ...question, [name]: updateLocalizedText(question[name], messages.locale, input) }),
      rowCount,
    );

  const renderVisibilityFields = () =>
    html`<div class="option-list">
      ${renderCheckboxList(
        messages.embed.parts,
        [...new Set([...show, ...getLabBlockIds(getLab(lab))])].sort(),
        show,
        (id) => formatBlockName(lab, id, messages),
        (ids) => onChange({ ...question, show: ids }),
      )}
      ${renderCheckboxList(
        messages.embed.controls,
        getSettings(lab).map(({ name }) => name),
        controls,
        (id) => formatControlName(id, messages),
        (ids) => onChange({ ...question, controls: ids }),
      )}
    </div>`;
  const renderOptionalFields = () => [
    renderLocalizedField("title", 1),
    renderLocalizedField("task", 2),
    renderLocalizedField("hint", 2),
    renderLocalizedField("explanation", 3),
    renderVisibilityFields(),
  ];
  return html`<div class="form-fields">${renderLocalizedField("prompt", 3)}${renderAnswerFields(props)}${renderDisclosure(viewState, "more", "form-fields", teacher.moreFields, renderOptionalFields)}</div>`;
}
