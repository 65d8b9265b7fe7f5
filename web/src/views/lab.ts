import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { MessageCatalog } from "#wasm/locales";
import type { Report } from "#wasm/runtime";
import { hasRuns, supportsDataset } from "#wasm/schema";
import { renderFeedback } from "../components/feedback.ts";
import { keyed } from "../components/keyed.ts";
import { formatProvenance } from "../components/provenance.ts";
import type { RenderContext } from "../components/render-context.ts";
import { ResultView } from "../components/result-view.ts";
import { isFramed } from "../components/transfer.ts";
import { createViewSlot } from "../components/view-state.ts";
import { renderButton } from "../components/widgets.ts";
import { getLab } from "../labs/index.ts";
import { modelLab } from "../state/link.ts";
import { getRunCount } from "../state/outline.ts";
import { type ComputationStatus, hasProgress, isFirstRunPartial } from "../state/runner.ts";
import type { Section } from "../state/section.ts";
import { getActiveFile, isAwaitingFile } from "../state/state.ts";
import { renderChangedTables } from "./changed-tables.ts";
import { renderComparison } from "./comparison.ts";
import { handleFileDrop, renderDataSummary } from "./data-panel.ts";
import { renderLesson } from "./lesson/lesson.ts";
import { renderLessonActions } from "./lesson/navigation.ts";
import { renderSlides } from "./lesson/slides.ts";
import { getLastTriedStep } from "./lesson/step.ts";
import { renderPresentation } from "./presentation.ts";
import { getCaption, hasAllTables, renderSection } from "./section.ts";
import { renderShareButtons, shareRegionId } from "./share.ts";
import { getSettledInvalidFields, renderNotices, renderStatusBar } from "./status.ts";
import {
  areToolsShown,
  hasSheetTab,
  navigateToPart,
  navigateToSheet,
  renderPanels,
  renderPartTabs,
  renderToolbar,
} from "./toolbar.ts";

/** The views of the last render. Blocks re-render when their view's identity changes, so equal views are reused. */
const resultViewsSlot = createViewSlot<ResultView[]>([]);

/** Whether the last render had controls but no result. They remain while the computation that they start is running. */
const hasOnlyControlsSlot = createViewSlot(false, ({ state }) => state.lab);

function getReports(status: ComputationStatus): (Report | undefined)[] {
  if (status.kind === "running") return [status.partialReport ?? status.previousReport, status.previousReport];
  if (status.kind === "done") return [status.report];
  return status.kind === "idle" ? [] : [status.partialReport];
}

/** Returns a view of the newest report and, during a computation, one of the previous report, to prevent layout shifts. */
function getResultViews(context: RenderContext): ResultView[] {
  const cachedViews = context.viewState.get(resultViewsSlot);
  const views = getReports(context.store.status)
    .flatMap((report) => (report ? [new ResultView(context, report)] : []))
    .map((view) => cachedViews.find((cachedView) => cachedView.hasSameInputs(view)) ?? view);
  context.viewState.set(resultViewsSlot, views);
  return views;
}

function selectRenderedSections(
  { store, viewState }: RenderContext,
  sections: Section[],
  hasResult: boolean,
): Section[] {
  const { status, outline, state } = store;
  const isStopped = status.kind === "waiting" || status.kind === "failed";
  const hasOnlyControls = isStopped || (status.kind === "running" && !hasResult && viewState.get(hasOnlyControlsSlot));
  viewState.set(hasOnlyControlsSlot, hasOnlyControls);
  if (!hasResult) {
    // Sections with controls remain, so that the user can change the settings that block the result.
    const hasControls = ({ controls = [], figures = [] }: Section) =>
      controls.some(outline.isControlAllowed) || figures.some(([id]) => getLab(state.lab).figures[id]?.renderInputs);
    return hasOnlyControls ? sections.filter(hasControls) : [];
  }
  if (!viewState.isInitialRender) return sections;
  const firstTableIndex = sections.findIndex(({ tables }) => tables?.length);
  return sections.slice(0, Math.max(firstTableIndex, 0) + 1);
}

function renderSections(
  context: RenderContext,
  sections: Section[],
  [view, previousView]: ResultView[],
  isStale: boolean,
): unknown {
  const { state, status } = context.store;
  const renderItem = (section: Section, index: number) => {
    const isRepeatedControl = (name: string) =>
      sections.slice(0, index).some(({ controls }) => controls?.some((other) => other === name));
    const sectionContext = section.controls?.some(isRepeatedControl)
      ? { ...context, idPrefix: `${section.id}-` }
      : context;
    return view && previousView && !hasAllTables(section, view)
      ? renderSection(section, previousView, sectionContext, hasProgress(status))
      : renderSection(section, view, sectionContext, isStale);
  };
  return keyed(
    state.lab,
    repeat(sections, ({ id }) => id, renderItem),
  );
}

function renderNextButton(context: RenderContext): unknown {
  const { store, messages } = context;
  const { parts } = store.outline;
  const currentPart = store.outline.resolvePart(store.state.part);
  const nextPart = currentPart && parts[parts.indexOf(currentPart) + 1];
  const renderNext = (label: string, handleClick: () => void) =>
    renderButton(`${messages.page.next}: ${label} →`, handleClick, "next-button");
  if (nextPart) return renderNext(messages.parts[nextPart], () => navigateToPart(context, nextPart, true));
  return hasSheetTab(context) ? renderNext(messages.exercise.tab, () => navigateToSheet(context)) : nothing;
}

/** Returns the text that announces a new result to screen readers. */
function formatAnnouncement(context: RenderContext, sections: Section[], view: ResultView | undefined): string {
  const { store, viewState, messages } = context;
  if (!store.currentReport || !viewState.hasUserInteracted) return "";
  const captionedSection = getLastTriedStep(context) ?? sections.find(({ captionFindings }) => captionFindings);
  return `${messages.status.updated} ${getCaption(captionedSection, view)?.sentences.join(" ") ?? ""}`;
}

export function renderCredit(messages: MessageCatalog): unknown {
  return html`<small>${messages.credit.beforeCourseLink}<a href="https://academia.sh/tr/kurslar/model-apileri" target="_blank" rel="noreferrer" lang="tr">Model API'leri ile Uygulama Geliştirme</a>${messages.credit.afterCourseLink}
    <a href="https://creativecommons.org/licenses/by-sa/4.0/" target="_blank" rel="noreferrer">CC BY-SA 4.0</a>.</small>`;
}

/** Says where the results come from, unless that is the lesson. */
function getSourceNote({ store: { state }, messages: { credit } }: RenderContext): string | undefined {
  if (state.lab === modelLab) return state.modelFile && credit.modelFiles;
  if (!hasRuns(state.lab)) return credit.sizing;
  return getActiveFile(state) || isAwaitingFile(state) ? credit.customDataset : undefined;
}

function renderFooter(context: RenderContext): unknown {
  const { viewState, messages, isStandalone } = context;
  const sourceNote = getSourceNote(context);
  return html`<div class="footer">
    ${isStandalone ? nothing : html`<div class="actions">${renderShareButtons(context)}</div>${renderFeedback(viewState, shareRegionId)}`}
    ${sourceNote ? html`<small>${sourceNote}</small>` : renderCredit(messages)}
  </div>`;
}

export function renderLab(context: RenderContext): TemplateResult {
  const { store, messages, isInQuestion } = context;
  const { state, status, outline } = store;
  context.viewState.discardOutdatedValues(store);
  if (state.isLinkTruncated) return html`<div class="lab" tabindex="-1">${renderNotices(context)}</div>`;
  const { plan } = store;
  const views = getResultViews(context);
  const [view] = views;
  const isRunning = status.kind === "running";
  const isStale =
    getSettledInvalidFields(context).length > 0 || (isRunning && hasProgress(status) && !status.partialReport);
  const runCount = view && !isFirstRunPartial(status) ? view.runCount : getRunCount(plan.settings);
  const sections = outline.getSections(runCount, state.part, plan.dataset !== undefined);
  const steps = outline.getSteps(runCount, state.part);
  const contents = [...steps, ...sections];
  const isBlocked = status.kind === "waiting" || status.kind === "failed";
  const handleDrag = (event: DragEvent) => isInQuestion || handleFileDrop(store, context.viewState, event);
  // A frame may be as tall as its contents, so a sticky bar has no effect there and the status bar goes at the top.
  return html`<div class="lab" tabindex="-1" @dragover=${handleDrag} @drop=${handleDrag}>
    ${renderToolbar(context, contents, renderLessonActions(context))}${isFramed() ? renderStatusBar(context) : nothing}
    ${isInQuestion ? nothing : html`<div class="lab-header ${areToolsShown(context) ? "" : "collapsed"}" data-provenance=${formatProvenance(context)}>${renderPartTabs(context)}${renderPanels(context, contents)}${renderComparison(context, view || isRunning ? contents : [])}${renderChangedTables(view, contents)}</div>`}
    ${renderNotices(context)}${supportsDataset(state.lab) ? renderDataSummary(context, isStale ? undefined : view) : nothing}
    <div class="results ${isStale ? "stale" : ""}" aria-busy=${isRunning} tabindex="-1">
      ${steps.length > 0 && (view || isBlocked || !context.viewState.isInitialRender) ? renderLesson(context, steps, views, isStale) : nothing}
      ${renderSections(context, selectRenderedSections(context, sections, view !== undefined), views, isStale)}
      ${!view && isRunning ? html`<p class="placeholder">${messages.status.loading}</p>` : nothing}
      ${view ? renderNextButton(context) : nothing}
    </div>
    <p class="visually-hidden" role="status">${formatAnnouncement(context, sections, view)}</p>
    ${isFramed() ? nothing : renderStatusBar(context)}
    ${isInQuestion ? nothing : renderFooter(context)}
    ${renderPresentation(context, steps.length > 0 ? outline.sections : sections, view, isStale)}${renderSlides(context, steps, views, isStale)}
  </div>`;
}
