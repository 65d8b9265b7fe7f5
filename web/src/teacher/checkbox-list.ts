import { html, type TemplateResult } from "lit";
import { formatTableName } from "#wasm/formatting";
import type { MessageCatalog } from "#wasm/locales";
import type { FigureId, LabName, SettingName, TableId } from "#wasm/schema";
import { renderCheckbox } from "../components/widgets.ts";

/** `id` is that of a figure, an annotation or a table. */
export function formatBlockName(lab: LabName, id: string, messages: MessageCatalog): string {
  if (id in messages.figures)
    return (id.endsWith("Figure") ? `${messages.embed.figure}: ` : "") + messages.figures[id as FigureId];
  return id in messages.embed.explanationLabels
    ? messages.embed.explanationLabels[id as "captions"]
    : `${messages.embed.table}: ${formatTableName(lab, id as TableId, messages)}`;
}

export const formatControlName = (id: string, messages: MessageCatalog): string =>
  id === "data" ? messages.data.title : messages.settings[id as SettingName][0];

export function renderCheckboxList(
  legend: string,
  ids: readonly string[],
  checkedIds: readonly string[],
  formatLabel: (id: string) => string,
  onChange: (checkedIds: string[], addedId: string | undefined) => void,
): TemplateResult {
  const renderItem = (id: string) =>
    renderCheckbox(formatLabel(id), checkedIds.includes(id), (isChecked) =>
      onChange(
        isChecked ? [...checkedIds, id] : checkedIds.filter((checkedId) => checkedId !== id),
        isChecked ? id : undefined,
      ),
    );
  return html`<fieldset><legend>${legend}</legend><div>${ids.map(renderItem)}</div></fieldset>`;
}
