import { html, nothing, type TemplateResult } from "lit";
import type { FigureId } from "#wasm/schema";
import { serializeSvg, toPng } from "../charts/export.ts";
import { renderDisclosure } from "../components/disclosure.ts";
import { flushLazyBlock, renderLazyBlock } from "../components/lazy-block.ts";
import { formatProvenance } from "../components/provenance.ts";
import type { RenderContext } from "../components/render-context.ts";
import type { ResultView } from "../components/result-view.ts";
import { createViewSlot } from "../components/view-state.ts";
import { getLab } from "../labs/index.ts";
import type { StepDefinition } from "../labs/shared/definition.ts";
import type { FigureRenderer } from "../labs/shared/renderers.ts";
import { hasProgress } from "../state/runner.ts";
import type { Section, SectionFigure } from "../state/section.ts";
import { type ExportFormat, renderExportMenu } from "./export-menu.ts";
import { renderTableBlock } from "./table.ts";
import { getFigureTableIds } from "./table-format.ts";

/** The figure in the full-screen presentation, and the button that opened it. */
export const presentedFigureSlot = createViewSlot<{ figureId: FigureId; opener: Element } | undefined>(undefined);

/** A presented figure is laid out at this width at most, and then scaled up, text included. */
const maxPresentationWidth = 700;
/** A slide's figure shares the screen with text, so it is scaled up from a smaller width. */
const maxSlideWidth = 580;

/** The section or step that displays a figure. */
type FigureOwner = Pick<Section, "tables" | "isInteractive"> & Pick<StepDefinition, "figureRenderer">;

const getRenderer = ({ store }: RenderContext, owner: FigureOwner, id: FigureId) =>
  owner.figureRenderer ?? (getLab(store.state.lab).figures[id] as FigureRenderer);

function renderFigureExport(context: RenderContext, figureId: FigureId, subject: string): TemplateResult {
  const title = context.messages.figures[figureId];
  const getSvg = (button: Element) => {
    const container = button.closest("[data-figure], .step")?.querySelector(".plot") as HTMLElement;
    flushLazyBlock(container);
    return serializeSvg(container, title, [subject, formatProvenance(context)]);
  };
  const formats: ExportFormat[] = [
    { label: "SVG", extension: "svg", getText: getSvg },
    { label: "PNG", extension: "png", getImage: (button) => toPng(getSvg(button)) },
  ];
  return renderExportMenu(context, figureId, figureId, title, formats);
}

function renderFigureActions(context: RenderContext, figureId: FigureId, subject: string): TemplateResult {
  const { viewState, messages } = context;
  const title = messages.figures[figureId];
  const openPresentation = (event: Event) =>
    viewState.update(presentedFigureSlot, { figureId, opener: event.currentTarget as Element });
  return html`<span class="header-actions"><button type="button" class="fullscreen-button" title=${messages.share.fullscreen} aria-label="${messages.share.fullscreen}: ${title}" @click=${openPresentation}></button>
    ${renderFigureExport(context, figureId, subject)}</span>`;
}

/** Renders a disclosure with the figure's tables, except those that `section` displays. In a step, it has the export menu too. */
export function renderTextEquivalent(
  context: RenderContext,
  view: ResultView,
  section: FigureOwner,
  figure: SectionFigure,
  isStale: boolean,
): unknown {
  const { viewState, messages, isPresentation } = context;
  const [figureId] = figure;
  const tableIds = getFigureTableIds([figure], view.result, view.outline).filter((id) => !section.tables?.includes(id));
  if (isPresentation || tableIds.length === 0) return nothing;
  const summary = html`${messages.share.showNumbers}<span class="visually-hidden">: ${messages.figures[figureId]}</span>`;
  const renderer = getRenderer(context, section, figureId);
  const renderExport = () =>
    context.isInStep && "draw" in renderer
      ? html`<div class="title-bar"><p class="title">${messages.figures[figureId]}</p>${renderFigureExport(context, figureId, renderer.formatSubject(view))}</div>`
      : nothing;
  const renderTables = () =>
    html`<div ?inert=${isStale}>${renderExport()}${tableIds.map((id) => renderTableBlock(context, view, id, figureId))}</div>`;
  return renderDisclosure(viewState, figureId, "collapsible", summary, renderTables);
}

function renderFigure(
  context: RenderContext,
  view: ResultView,
  section: FigureOwner,
  figure: SectionFigure,
  isStale: boolean,
): TemplateResult {
  const { viewState, messages, store, isPresentation, isInQuestion, isInStep } = context;
  const [id] = figure;
  const renderer = getRenderer(context, section, id);
  const isTransient = hasProgress(store.status);
  const textEquivalent = isInStep ? nothing : renderTextEquivalent(context, view, section, figure, isStale);
  const dependencies = [view, id, ...[renderer.stateSlot ?? []].flat().map((slot) => viewState.get(slot))];
  if ("renderList" in renderer) {
    const list = renderLazyBlock("", dependencies, isTransient, () => renderer.renderList(view));
    return html`<div ?inert=${isStale}>${list}</div>${textEquivalent}`;
  }

  const title = messages.figures[id];
  const subject = renderer.formatSubject(view);
  const renderPlot = (availableWidth: number) => {
    const width = isPresentation
      ? Math.min(availableWidth, isInStep ? maxSlideWidth : maxPresentationWidth)
      : availableWidth;
    const { height, marks } = renderer.draw(view, width);
    return html`<svg viewBox="0 0 ${width} ${height}" role="img" aria-label=${subject ? `${title} (${subject})` : title}>${marks}</svg>`;
  };
  const actions = isPresentation || isInQuestion || isInStep ? nothing : renderFigureActions(context, id, subject);
  const titleBar = html`<div class="figure-title"><div class="title-bar"><p class="title">${title}</p>${actions}</div><small class="subtitle">${subject}</small></div>`;
  return html`${renderer.renderAbove?.(view, context)}${section.isInteractive ? nothing : titleBar}
    <div class="plot-frame" ?inert=${isStale}>${renderLazyBlock("plot", dependencies, isTransient, renderPlot)}</div>
    ${renderer.renderBelow?.(view, context)}${section.isInteractive ? titleBar : nothing}${textEquivalent}`;
}

/** Without `view`, renders only the figure's controls that need no result. */
export function renderFigureBlock(
  context: RenderContext,
  view: ResultView | undefined,
  section: FigureOwner,
  figure: SectionFigure,
  isStale: boolean,
): unknown {
  const [id] = figure;
  const inputs = getRenderer(context, section, id)?.renderInputs?.(context);
  if (!view && !inputs) return nothing;
  return html`<div class="block" data-figure=${id}>${inputs}${view && renderFigure(context, view, section, figure, isStale)}</div>`;
}
