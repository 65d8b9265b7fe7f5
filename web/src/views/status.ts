import { html, nothing, type TemplateResult } from "lit";
import { formatProblem } from "#wasm/locales";
import type { SettingName } from "#wasm/schema";
import { formatExcerpt } from "#wasm/util";
import { isSupportedLanguage } from "../components/locale.ts";
import { formatDuration, progressAnchorSlot, renderProgress } from "../components/progress.ts";
import { createLabelFormatter, type RenderContext, setSettings } from "../components/render-context.ts";
import { isFramed } from "../components/transfer.ts";
import { renderButton, renderNotice } from "../components/widgets.ts";
import { getInvalidFieldNames } from "../state/state.ts";
import { cellPickerSlot } from "./table.ts";

const maxListedEntries = 12;

export const getSettledInvalidFields = ({ store: { state } }: RenderContext): string[] =>
  getInvalidFieldNames(state).filter((name) => state.fieldEdits[name]?.isSettled);

function renderTruncationNotice({ store, messages }: RenderContext): unknown {
  if (!store.state.isLinkTruncated) return nothing;
  const button = renderButton(messages.status.openAnyway, () => store.dispatch({ type: "openTruncatedLink" }));
  return renderNotice("error", messages.status.truncatedLink, button);
}

function renderIgnoredEntriesNotice({ store, messages }: RenderContext): unknown {
  const { ignoredEntries, display } = store.state;
  const entries = [...ignoredEntries, ...store.outline.unknownEntries];
  if (display.lang && !isSupportedLanguage(display.lang)) entries.push(["lang", display.lang]);
  if (entries.length === 0) return nothing;
  const items = entries.slice(0, maxListedEntries).map(([key, text]) => `${formatExcerpt(key)}=${formatExcerpt(text)}`);
  if (entries.length > maxListedEntries) items.push("…");
  const stepCount = store.config.steps?.length ?? 0;
  const stepNote = entries.some(([key]) => key === "step") ? `. ${messages.lesson.stepRange(stepCount)}` : "";
  const dismissButton = renderButton(messages.status.dismiss, () => store.dispatch({ type: "clearIgnoredEntries" }));
  return renderNotice(
    "",
    `${messages.status.ignoredValues(items.join(", "))}${stepNote}`,
    ignoredEntries.length > 0 ? dismissButton : nothing,
  );
}

function renderReplacedShapeNotice(context: RenderContext): unknown {
  const { store, messages } = context;
  const { replacedShape } = store.state;
  if (!replacedShape || !store.config.presetSetting) return nothing;
  const button = renderButton(messages.sizing.restoreShape, () => setSettings(context, replacedShape));
  return renderNotice("", messages.sizing.shapeReplaced, button);
}

function renderWaitingNotice(context: RenderContext): unknown {
  const { store, messages } = context;
  if (store.status.kind !== "waiting") return nothing;
  const text = messages.status.estimatedDuration(formatDuration(store.status.estimatedSeconds, context));
  const button = renderButton(messages.status.start, () => store.startComputation(), "primary");
  return renderNotice("", text, button);
}

function renderFailureNotice({ store, messages }: RenderContext): unknown {
  if (store.status.kind !== "failed") return nothing;
  const button = renderButton(messages.status.retry, () => store.startComputation());
  return renderNotice("error", formatProblem(store.status.problem, messages, createLabelFormatter(messages)), button);
}

/** Renders the warnings about the link, and the reason why no computation is running. */
export function renderNotices(context: RenderContext): TemplateResult {
  const { newerVersion } = context.store.state;
  return html`<div role="status" tabindex="-1">${[
    renderTruncationNotice(context),
    newerVersion ? renderNotice("", context.messages.status.newerLinkVersion(newerVersion)) : nothing,
    renderIgnoredEntriesNotice(context),
    renderReplacedShapeNotice(context),
    renderWaitingNotice(context),
    renderFailureNotice(context),
  ]}</div>`;
}

function renderCellPickerNotice({ viewState, messages }: RenderContext): unknown {
  const pickCell = viewState.get(cellPickerSlot);
  if (!pickCell) return nothing;
  const button = renderButton(messages.teacher.cancelPicking, () => pickCell());
  return renderNotice("", messages.teacher.pickingHint, button);
}

function renderInvalidFieldsNotice(context: RenderContext): unknown {
  const { store, messages } = context;
  const labels = getSettledInvalidFields(context).map((name) => messages.settings[name as SettingName][0]);
  if (labels.length === 0) return nothing;
  const button = renderButton(messages.status.undo, () => store.dispatch({ type: "discardEdits" }));
  return renderNotice("error", messages.status.invalidSettings(labels.join(", ")), button);
}

/** Renders progress and invalid fields in a sticky bar, because their cause may be scrolled out of view. */
export function renderStatusBar(context: RenderContext): TemplateResult {
  const isProgressAnchored = isFramed() && context.viewState.get(progressAnchorSlot) !== undefined;
  return html`<div class="status-bar" tabindex="-1">
    ${isProgressAnchored ? nothing : renderProgress(context)}
    ${renderCellPickerNotice(context)}
    ${renderInvalidFieldsNotice(context)}
  </div>`;
}
