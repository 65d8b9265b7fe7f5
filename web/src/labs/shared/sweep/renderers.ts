import { html, nothing } from "lit";
import { formatRunScope } from "#wasm/formatting";
import { findSetting, type LabWithRuns, type RawSettings, type SettingName } from "#wasm/schema";
import { renderControl } from "../../../components/controls.ts";
import { type RenderContext, setSettings } from "../../../components/render-context.ts";
import { renderButton, renderSelect, renderToggle } from "../../../components/widgets.ts";
import { isControlEffective, isSameValue } from "../../../state/settings.ts";
import { createSweepSettings, getSweepPresets } from "../../../state/sweeps.ts";
import type { FigureRenderer } from "../renderers.ts";
import { drawSweep, type SweepView } from "./figure.ts";

/** Sets the swept setting to `value`, selects the series `seriesId` and navigates to the lab's first part. */
function openPoint(view: SweepView, value: number, seriesId?: string): void {
  const { store, viewState, settings, outline } = view;
  const { lab } = store.state;
  if (!outline.isControlAllowed(settings.sweep)) return;
  const isList = (findSetting(lab, settings.sweep)?.maxItems ?? 0) > 0;
  viewState.shouldScrollToTop = outline.parts.length > 0;
  store.dispatch({ type: "navigate", lab });
  setSettings(view, { [settings.sweep]: isList ? [value] : value });
  if (seriesId) view.selectSeries(seriesId);
}

function renderSweepControls(context: RenderContext): unknown {
  const { store, messages } = context;
  const { plan, outline } = store;
  const settings = plan.settings as RawSettings;
  const isSelected = ({ sweep, sweepValues }: RawSettings) =>
    sweep === settings.sweep && isSameValue(sweepValues, settings.sweepValues);
  const presetButtons = getSweepPresets(plan, store.config).map(([id, presetSettings]) =>
    renderToggle(messages.sweep.questions[id], isSelected(presetSettings), () => setSettings(context, presetSettings)),
  );
  const sweepable = plan.declarations.filter(
    ({ name, role }) =>
      isControlEffective(plan, name) && role !== "runCount" && findSetting(plan.lab, "sweep")?.choices.includes(name),
  );
  const options: [string, string][] = [
    ["", messages.sweep.noSetting],
    ...sweepable.map(({ name }): [string, string] => [name, messages.settings[name][0]]),
  ];
  const settingSelect = renderSelect(messages.settings.sweep[0], options, String(settings.sweep), (name) =>
    setSettings(context, createSweepSettings(plan, name as SettingName, store.config)),
  );
  return html`${outline.isControlAllowed("sweep") ? html`<div class="toggle-group sweep-presets">${presetButtons}</div>` : nothing}
    <div class="controls">
      ${outline.isControlAllowed("sweep") ? html`<div class="control select-control">${settingSelect}</div>` : nothing}
      ${settings.sweep ? (["sweepValues", "runs"] as const).filter(outline.isControlAllowed).map((name) => renderControl(name, { ...context, idPrefix: `${context.idPrefix ?? ""}sweep-` })) : nothing}
    </div>`;
}

/** Keyboard alternative to clicking the figure's points. */
function renderPointButtons(view: SweepView): unknown {
  const values = [...new Set(view.tables.sweep.map(({ value }) => value))];
  if (values.length === 0 || !view.outline.isControlAllowed(view.settings.sweep)) return nothing;
  return html`<div class="toggle-group sweep-points" role="group" aria-label=${view.messages.sweep.open}><small>${view.messages.sweep.open}</small>
    ${values.map((value) => renderButton(view.formatCount(value), () => openPoint(view, value)))}</div>`;
}

export const sweepFigure: FigureRenderer<LabWithRuns> = {
  draw: (view, width) => drawSweep(view, width, (row) => openPoint(view, row.value, row.series)),
  formatSubject({ tables, messages }) {
    const [row] = tables.sweep;
    return row ? formatRunScope(row.finished + row.diverged, row.varied, messages) : "";
  },
  renderInputs: renderSweepControls,
  renderBelow: renderPointButtons,
};
