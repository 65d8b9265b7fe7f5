// One step of a guided lesson: a question, a short text, a task with its controls, a figure, and what happened.
import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import type { MessageCatalog, StepMessages } from "#wasm/locales";
import { renderControl } from "../../components/controls.ts";
import { renderDisclosure } from "../../components/disclosure.ts";
import { highlightSymbol } from "../../components/formula.ts";
import type { RenderContext } from "../../components/render-context.ts";
import type { ResultView } from "../../components/result-view.ts";
import { createViewSlot } from "../../components/view-state.ts";
import { renderButton } from "../../components/widgets.ts";
import type { StepDefinition } from "../../labs/shared/definition.ts";
import { renderLabLink } from "../../labs/shared/lab-link.ts";
import { hasProgress } from "../../state/runner.ts";
import type { Contents, Step, StepId } from "../../state/section.ts";
import { renderFigureBlock, renderTextEquivalent } from "../figure.ts";
import { getCaption, hasAllTables, isLessonResult, renderCaption, renderSection } from "../section.ts";
import { renderTableBlock } from "../table.ts";
import { hasSheetTab, navigateToSheet } from "../toolbar.ts";

/** The steps whose task the reader has done, the most recent last. */
const triedStepsSlot = createViewSlot<readonly StepId[]>([]);

export const getStepNumber = ({ store }: RenderContext, { id }: Step): number =>
  (store.config.steps ?? []).findIndex((step) => step.id === id) + 1;

export const formatStepTitle = ({ id }: Step, stepNumber: number, messages: MessageCatalog): string =>
  `${stepNumber}. ${messages.steps[id].question}`;

const withOutcome = (step: Step): Contents => ({
  ...step,
  captionFindings: [...step.outcomeFindings, ...(step.captionFindings ?? [])],
});

/** Returns the step that the reader tried last, with its outcome as its caption. */
export function getLastTriedStep({ store, viewState }: RenderContext): Contents | undefined {
  const step = store.outline.steps.find(({ id }) => id === viewState.get(triedStepsSlot).at(-1));
  return step && store.outline.showsSteps(store.state.part) ? withOutcome(step) : undefined;
}

function markTried({ viewState }: RenderContext, id: StepId): void {
  viewState.set(triedStepsSlot, [...viewState.get(triedStepsSlot).filter((other) => other !== id), id]);
}

function renderText({ store, messages }: RenderContext, step: Step): unknown {
  const { text, customDatasetText }: StepMessages = messages.steps[step.id];
  const parts = ((store.plan.dataset && customDatasetText) || text).split("*");
  return html`<p>${parts.map((part, index) => (index % 2 ? html`<dfn>${part}</dfn>` : part))}</p>`;
}

function renderTask(
  context: RenderContext,
  step: StepDefinition,
  view: ResultView | undefined,
  isTried: boolean,
): unknown {
  const { store, viewState, messages } = context;
  const handleUse = ({ type, target }: Event) => {
    if (step.isTried || (type === "click" && !(target as Element).closest("button"))) return;
    markTried(context, step.id);
    viewState.requestRender();
  };
  const names = (step.controls ?? []).filter(store.outline.isControlAllowed);
  return html`<div class="step-task ${isTried ? "tried" : ""}">
    <p><b>${isTried ? messages.lesson.tried : messages.lesson.try}</b> ${messages.steps[step.id].task}</p>
    <div class="controls" @input=${handleUse} @click=${handleUse}>${names.map((name) => renderControl(name, context))}${step.renderControls?.(context, view)}</div>
  </div>`;
}

function renderBlocks(
  context: RenderContext,
  step: StepDefinition,
  view: ResultView | undefined,
  isStale: boolean,
): unknown {
  const { figures = [], tables = [], id, showsGeneralAccuracy } = step;
  const { store, messages } = context;
  const formula = view && step.renderFormula?.(view);
  return html`${formula ? html`<div class="formulas" ?inert=${isStale}>${formula}</div>` : nothing}
    ${figures.map((figure) => renderFigureBlock(context, view, step, figure, isStale))}
    <div class="tables" ?inert=${isStale}>${view ? tables.map((tableId) => renderTableBlock(context, view, tableId, id, isLessonResult(view))) : nothing}</div>
    ${showsGeneralAccuracy && !store.plan.dataset ? html`<p class="note">${messages.status.trainingRecordsNote}</p>` : nothing}`;
}

/** The numbers behind the step's figure, and its `moreSection`. A section with the same figure has those numbers itself. */
function renderDetails(context: RenderContext, step: StepDefinition, view: ResultView, isStale: boolean): unknown {
  const { store, viewState, messages } = context;
  const section = store.outline.sections.find(({ id }) => id === step.moreSection);
  const sectionFigureIds = (section ? (section.figures ?? []) : []).map(([id]) => id);
  const numbers = (step.figures ?? [])
    .filter(([id]) => !sectionFigureIds.includes(id))
    .map((figure) => renderTextEquivalent(context, view, step, figure, isStale));
  if (!section) return numbers;
  const sectionContext = { ...context, isInStep: false, idPrefix: `${section.id}-more-` };
  const summary = `${messages.lesson.more}: ${messages.sections[section.id][0]}`;
  // The steps display the lesson's tables.
  const renderContents = () => renderSection({ ...section, tables: [] }, view, sectionContext, isStale);
  return [numbers, renderDisclosure(viewState, `${step.id}-more`, "collapsible", summary, renderContents)];
}

function renderOnwardLinks(context: RenderContext): unknown {
  const { lesson } = context.messages;
  if (!hasSheetTab(context)) return nothing;
  return html`<div class="actions onward">
    ${renderButton(`${lesson.openExercises} →`, () => navigateToSheet(context), "primary")}
    ${renderLabLink(context, "sizing", lesson.openSizing)}${renderLabLink(context, "weights", lesson.openWeights)}
  </div>`;
}

interface StepOptions {
  /** The newest result and, during a computation, the previous one. */
  views: ResultView[];
  isStale: boolean;
  /** Set for the page's copy of a step while the slides are open. */
  isBehindSlides?: boolean;
  /** Receives the root element after each render. */
  onRender?(element: Element | undefined): void;
}

export function renderStep(labContext: RenderContext, step: StepDefinition, options: StepOptions): TemplateResult {
  const context = { ...labContext, isInStep: true };
  const { store, viewState, messages, isPresentation } = context;
  const view = options.views.find((candidate) => hasAllTables(step, candidate));
  const isStale = view === options.views[0] ? options.isStale : hasProgress(store.status);
  const hasTried = () => viewState.get(triedStepsSlot).includes(step.id);
  if (!hasTried() && view && step.isTried?.(view)) markTried(context, step.id);
  const isTried = hasTried();
  const stepNumber = getStepNumber(context, step);
  const stepCount = store.config.steps?.length ?? 0;
  const outcome = renderCaption(getCaption(withOutcome(step), view), isStale);
  // A handout has no controls, so it states the outcome of the current settings.
  const caption = isTried
    ? outcome
    : html`<div class="screen-only">${renderCaption(getCaption(step, view), isStale)}</div><div class="print-only">${outcome}</div>`;
  return html`<section class="step" data-step=${options.isBehindSlides ? nothing : stepNumber} tabindex="-1" ${ref(options.onRender)}
      @pointerover=${highlightSymbol} @pointerleave=${highlightSymbol} @focusin=${highlightSymbol} @focusout=${highlightSymbol}>
    <div class="step-text">
      <p class="step-number">${messages.lesson.position(stepNumber, stepCount)}</p>
      <h2>${messages.steps[step.id].question}</h2>${renderText(context, step)}
    </div>
    ${renderTask(context, step, view, isTried)}
    <div class="step-figure">${renderBlocks(context, step, view, isStale)}</div>
    <div class="step-outcome">${caption}${view && step.renderActions?.(view, context)}${stepNumber === stepCount ? renderOnwardLinks(context) : nothing}</div>
    ${view && !isPresentation ? html`<div class="step-details">${renderDetails(context, step, view, isStale)}</div>` : nothing}
  </section>`;
}
