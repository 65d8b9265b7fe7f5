// The controls above the sections: the toolbar, the part tabs and the collapsible panels.
import { html, nothing, type TemplateResult } from "lit";
import { findBuiltInSheet } from "#wasm/exercises";
import { formatRunName } from "#wasm/formatting";
import { getSettings, type SettingName, supportsDataset } from "#wasm/schema";
import { renderControl, renderListChips } from "../components/controls.ts";
import { renderDisclosure } from "../components/disclosure.ts";
import type { RenderContext } from "../components/render-context.ts";
import { createViewSlot } from "../components/view-state.ts";
import { renderButton, renderNotice } from "../components/widgets.ts";
import { getLab } from "../labs/index.ts";
import { navigateBackToRuns } from "../labs/shared/variance/runs.ts";
import { getSectionControls } from "../state/lab-config.ts";
import { getRunCount } from "../state/outline.ts";
import type { Contents, Part } from "../state/section.ts";
import { isControlEffective } from "../state/settings.ts";
import { isAwaitingFile, isStepAlone } from "../state/state.ts";
import { renderPinButton } from "./comparison.ts";
import { renderDataPanel } from "./data-panel.ts";

/** If at most this many controls are outside the sections, all of them go in the toolbar. */
const maxPromotedControls = 4;

/** Splits the controls that no visible section has between the toolbar and the "more settings" panel. */
function partitionControls(
  { store, isInQuestion }: RenderContext,
  visibleSections: Contents[],
): { toolbar: SettingName[]; panel: SettingName[] } {
  const { outline, state, plan } = store;
  if (isAwaitingFile(state)) return { toolbar: [], panel: [] };
  const visibleControls = visibleSections.flatMap(getSectionControls);
  const sectionControls = outline.sections.flatMap(getSectionControls);
  // A control of a section that is not visible appears only if `controls` lists it.
  const names = getSettings(state.lab)
    .map(({ name }) => name)
    .filter(
      (name) => outline.isControlAllowed(name) && isControlEffective(plan, name) && !visibleControls.includes(name),
    )
    .filter((name) => !sectionControls.includes(name) || state.display.controls?.includes(name));
  // A step that is embedded alone has the seed, and whatever `controls` lists.
  if (isStepAlone(state))
    return { toolbar: names.filter((name) => name === "seed" || state.display.controls?.includes(name)), panel: [] };
  const isInToolbar = (name: SettingName) =>
    isInQuestion || names.length <= maxPromotedControls || outline.toolbarControls.includes(name);
  return { toolbar: names.filter(isInToolbar), panel: names.filter((name) => !isInToolbar(name)) };
}

function renderRunBanner(context: RenderContext): unknown {
  const { store, messages } = context;
  const { run } = store.state;
  if (run === undefined) return nothing;
  const runCountLabel = messages.formatRunCount(getRunCount(store.plan.settings));
  const button = renderButton(messages.status.backToRuns, () => navigateBackToRuns(context));
  return renderNotice("run", messages.status.singleRunNotice(formatRunName(run), runCountLabel), button);
}

/** Whether the expert's tools are displayed in a lesson. Undefined until the user or a file decides. */
const areToolsOpenSlot = createViewSlot<boolean | undefined>(undefined);

/** A lesson hides all settings but the seed, the data panel and the pin, unless they are in use or were asked for. */
export function areToolsShown({ store, viewState, isPresentation }: RenderContext): boolean {
  const { outline, state } = store;
  if (!outline.showsSteps(state.part) || isStepAlone(state)) return true;
  const needsInput = state.isLoadingFile || state.pendingFile || isAwaitingFile(state);
  const isInUse = store.pin || state.pastedDraft || state.recentFiles.length > 0;
  if (needsInput || (isInUse && viewState.get(areToolsOpenSlot) === undefined)) viewState.set(areToolsOpenSlot, true);
  return !isPresentation && viewState.get(areToolsOpenSlot) === true;
}

function renderToolsButton(context: RenderContext): unknown {
  const { store, viewState, messages } = context;
  if (!store.outline.showsSteps(store.state.part)) return nothing;
  const isOpen = areToolsShown(context);
  return html`<button type="button" class="link tools-button" aria-expanded=${isOpen} @click=${() => viewState.update(areToolsOpenSlot, !isOpen)}>${messages.lesson.tools}</button>`;
}

/** `actions` follow the controls. */
export function renderToolbar(
  context: RenderContext,
  sections: Contents[],
  actions: unknown = nothing,
): TemplateResult {
  const names = partitionControls(context, sections).toolbar.filter(
    (name) => name === "seed" || areToolsShown(context),
  );
  return html`<div class="toolbar">
    <div class="controls">${names.map((name) => renderControl(name, context))}${names.map((name) => renderListChips(name, context))}${actions}</div>
    ${renderRunBanner(context)}
  </div>`;
}

export function navigateToPart({ store, viewState }: RenderContext, part: Part, shouldScrollToTop: boolean): void {
  const { lab, run } = store.state;
  viewState.shouldScrollToTop = shouldScrollToTop;
  store.dispatch({
    type: "navigate",
    lab,
    part: part === store.outline.parts[0] ? undefined : part,
    // The "luck" part compares runs, so it closes an open run.
    run: part === "luck" ? undefined : run,
  });
}

export const hasSheetTab = ({ store }: RenderContext): boolean =>
  store.outline.parts.length > 0 && findBuiltInSheet(store.state.lab) !== undefined;

export function navigateToSheet({ store, viewState }: RenderContext): void {
  viewState.shouldScrollToTop = true;
  store.dispatch({ type: "navigate", lab: store.state.lab, sheet: store.state.lab });
}

export function renderPartTabs(context: RenderContext): unknown {
  const { store, messages } = context;
  const { outline, state } = store;
  if (outline.parts.length < 2) return nothing;
  const currentPart = state.sheet ? undefined : outline.resolvePart(state.part);
  const renderTab = (label: string, isCurrent: boolean, handleClick: () => void) =>
    html`<button type="button" aria-current=${isCurrent ? "step" : nothing} @click=${handleClick}>${label}</button>`;
  const partTabs = outline.parts.map((part) =>
    renderTab(messages.parts[part], part === currentPart, () => navigateToPart(context, part, false)),
  );
  const sheetTab = renderTab(messages.exercise.tab, state.sheet === state.lab, () => navigateToSheet(context));
  return html`<div class="part-tabs" role="group" aria-label=${messages.page.parts}>${partTabs}${hasSheetTab(context) ? sheetTab : nothing}</div>`;
}

export function renderPanels(context: RenderContext, sections: Contents[]): unknown {
  const { store, viewState, messages } = context;
  if (isStepAlone(store.state)) return isAwaitingFile(store.state) ? renderDataPanel(context) : nothing;
  const names = partitionControls(context, sections).panel;
  const renderSettings = () =>
    html`<div class="controls all-settings">${names.map((name) => renderControl(name, context, true))}</div>`;
  const renderTools =
    () => html`${names.length > 0 ? renderDisclosure(viewState, "more", "panel", messages.controls.moreSettings, renderSettings) : nothing}
    ${supportsDataset(store.state.lab) ? renderDataPanel(context) : nothing}${getLab(store.state.lab).fileInput?.renderPanel(context)}${renderPinButton(context)}`;
  return html`<div class="panels">${renderToolsButton(context)}${areToolsShown(context) ? renderTools() : nothing}</div>`;
}
