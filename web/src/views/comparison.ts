// The changed settings, the reference that results are compared with, and the pin and reset buttons.
import { html, nothing } from "lit";
import type { RawSettings, Setting } from "#wasm/schema";
import { renderFeedback, showFeedback } from "../components/feedback.ts";
import { formatChangedSettings, formatFileName, formatPinComparison } from "../components/provenance.ts";
import type { RenderContext } from "../components/render-context.ts";
import { renderButton } from "../components/widgets.ts";
import { getSectionControls } from "../state/lab-config.ts";
import type { LabStore } from "../state/lab-store.ts";
import { modelLab } from "../state/link.ts";
import { getAlignedNames } from "../state/linked-settings.ts";
import { matchesPublishedTables } from "../state/published-tables.ts";
import type { Contents } from "../state/section.ts";
import { isSameValue } from "../state/settings.ts";
import { getRawSettings, isAwaitingFile, isSelection } from "../state/state.ts";

export function renderPinButton({ store, viewState, messages }: RenderContext): unknown {
  // No setting of `modelLab` changes a measured value, so there is nothing to compare.
  if (!store.outline.isShown("baseline") || isAwaitingFile(store.state) || store.state.lab === modelLab) return nothing;
  const togglePin = () => {
    if (store.pin || store.currentReport) store.dispatch({ type: store.pin ? "unpin" : "pin" });
    showFeedback(viewState, "pin", store.pin || store.currentReport ? "" : messages.share.notReady);
  };
  return html`${renderButton(store.pin ? messages.status.unpin : messages.status.pin, togglePin, "link")}${renderFeedback(viewState, "pin")}`;
}

function canReset({ state, outline, plan }: LabStore, hasChanges: boolean): boolean {
  if (!isSelection(state)) return hasChanges;
  const getInitialValue = (name: string) =>
    state.selectionSettings[name] ?? plan.declarations.find((setting) => setting.name === name)?.defaultValue;
  const names = Object.keys({ ...getRawSettings(state), ...state.selectionSettings });
  return (
    outline.isShown("baseline") &&
    names.some((name) => !isSameValue((plan.settings as RawSettings)[name], getInitialValue(name)))
  );
}

function renderResetButton({ store, messages }: RenderContext, hasChanges: boolean): unknown {
  if (!canReset(store, hasChanges)) return nothing;
  const label =
    store.comparesWithLesson && !isSelection(store.state) ? messages.status.backToLesson : messages.status.backToStart;
  return renderButton(label, () => store.dispatch({ type: "resetSettings" }), "link");
}

function renderPinNote({ store, messages }: RenderContext): unknown {
  const { pin, referenceStatus } = store;
  if (!pin) return nothing;
  if (!pin.plan) {
    const datasetName = pin.fileName ? formatFileName(pin.fileName, messages) : messages.data.lessonRecords;
    return messages.status.pinnedDatasetMismatch(datasetName);
  }
  const startButton = renderButton(messages.status.recompute, () => store.startReferenceComputation(), "link");
  return [formatPinComparison(pin.plan, messages), " ", referenceStatus.kind === "waiting" ? startButton : nothing];
}

/** Lists every changed setting, except the view settings whose values `visibleSections` already display. */
export function renderComparison(context: RenderContext, visibleSections: Contents[]): unknown {
  const { store, messages } = context;
  if (isAwaitingFile(store.state)) return nothing;
  const { currentReport } = store;
  // A leader is listed in place of its followers.
  const visibleNames = visibleSections
    .flatMap(getSectionControls)
    .filter((name) => name !== store.outline.settingLink?.leader);
  // A text is quoted by each figure that uses it.
  const isHidden = ({ name, type }: Setting) => type !== "text" && !visibleNames.includes(name);
  const changes = formatChangedSettings(store.plan, messages, isHidden, getAlignedNames(store.outline, store.plan));
  const hasLessonSettings =
    store.comparesWithLesson && store.changedSettingNames.length === 0 && store.state.run === undefined;
  const isMatch = hasLessonSettings && currentReport ? matchesPublishedTables(currentReport, store.config) : undefined;
  return html`<div class="comparison">
    ${isMatch === undefined ? nothing : html`<span class=${isMatch ? "success-text" : "error-text"}>${isMatch ? messages.status.matchesLesson : messages.status.differsFromLesson}</span>`}
    ${changes ? html`<span class="changed-settings"><b>${messages.status.changed}</b> ${changes}</span>` : nothing}
    ${renderResetButton(context, changes !== "")}<span class="pin-note">${renderPinNote(context)}</span>
  </div>`;
}
