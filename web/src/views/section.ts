import { html, nothing, type TemplateResult } from "lit";
import { formatTableName } from "#wasm/formatting";
import { renderControl } from "../components/controls.ts";
import { renderDisclosure } from "../components/disclosure.ts";
import { keyed } from "../components/keyed.ts";
import type { RenderContext } from "../components/render-context.ts";
import type { Caption, ResultView } from "../components/result-view.ts";
import { getLab } from "../labs/index.ts";
import type { Contents, GlossaryTerm, Section } from "../state/section.ts";
import { getChangedSettingNames } from "../state/settings.ts";
import { renderFigureBlock } from "./figure.ts";
import { cellPickerSlot, renderTableBlock } from "./table.ts";

const hasRequiredTables = ({ requiredTables }: Contents, view: ResultView) =>
  requiredTables.every((id) => id in view.tables);

export const hasAllTables = (section: Contents, view: ResultView): boolean =>
  hasRequiredTables(section, view) && (section.tables ?? []).every((id) => id in view.tables);

export function getCaption(section: Contents | undefined, view: ResultView | undefined): Caption | undefined {
  if (!section || !view?.outline.isShown("captions") || !hasRequiredTables(section, view)) return undefined;
  return view.buildCaption(section.captionFindings ?? [], section.isFirstRunOnly);
}

export function renderCaption(caption: Caption | undefined, isStale: boolean): unknown {
  if (!caption) return nothing;
  const { sentences, source } = caption;
  // A page translation can move words between a paragraph's nodes, so a changed caption is replaced whole.
  return keyed(
    [...sentences, source].join(),
    html`<p class="caption" ?inert=${isStale}>${sentences.map((sentence) => html`<span>${sentence} </span>`)}<small>${source}</small></p>`,
  );
}

/** Returns what the section shows and how to read it, the first figure's own explanation first. */
function getNotes(section: Section, view: ResultView | undefined, context: RenderContext): string[] {
  const { store, messages } = context;
  if (!store.outline.isShown("notes")) return [];
  const { dataset } = store.plan;
  const [figure] = section.figures ?? [];
  const renderer = figure && getLab(store.state.lab).figures[figure[0]];
  const explanation = view && renderer && "draw" in renderer ? renderer.getExplanation?.(view) : undefined;
  const note = (dataset && section.getCustomDatasetNote?.(messages)) ?? messages.sections[section.id][1];
  const caveat = section.showsGeneralAccuracy && !dataset ? messages.status.trainingRecordsNote : "";
  return [explanation ?? "", note, caveat].filter(Boolean);
}

function renderNotes({ id, glossaryTerms = [] }: Section, notes: string[], context: RenderContext): unknown {
  const { store, viewState, messages, isPresentation } = context;
  if (isPresentation || !store.outline.isShown("notes") || notes.length + glossaryTerms.length === 0) return nothing;
  const renderTerm = (term: GlossaryTerm) =>
    html`<dt>${messages.glossary[term][0]}</dt><dd>${messages.glossary[term][1]}</dd>`;
  const paragraph = notes.length > 0 ? html`<p class="note">${notes.join(" ")}</p>` : nothing;
  // A selection that displays notes was made to display them, so only its glossary is collapsed.
  const isNoteCollapsed = store.outline.parts.length > 0;
  const renderContents = () => [
    isNoteCollapsed ? paragraph : nothing,
    glossaryTerms.length > 0 ? html`<dl class="note glossary">${glossaryTerms.map(renderTerm)}</dl>` : nothing,
  ];
  const summary = html`${messages.page.notes}<span class="visually-hidden">: ${messages.sections[id][0]}</span>`;
  return [
    isNoteCollapsed ? nothing : paragraph,
    isNoteCollapsed || glossaryTerms.length > 0
      ? renderDisclosure(viewState, `${id}-notes`, "collapsible", summary, renderContents)
      : nothing,
  ];
}

function renderControls(section: Section, view: ResultView | undefined, context: RenderContext): TemplateResult {
  const { outline, state } = context.store;
  const { id, figures = [], controls = [], showsControlHints } = section;
  const hasActions = view && (figures.length > 0 || outline.parts.length > 0);
  return html`<div class="controls">${controls.filter(outline.isControlAllowed).map((name) => renderControl(name, context, showsControlHints))}
    ${hasActions ? getLab(state.lab).actions[id]?.(view, context) : nothing}</div>`;
}

export const isLessonResult = ({ store: { plan }, settings }: ResultView): boolean =>
  !plan.dataset && getChangedSettingNames({ declarations: plan.declarations, settings }).length === 0;

function renderTables(
  { id, part, tables = [], foldsTables }: Section,
  view: ResultView,
  context: RenderContext,
): unknown {
  const { store, viewState, messages } = context;
  const hasParts = store.outline.parts.length > 0;
  const showsLessonBadge = part === "lesson" && hasParts && isLessonResult(view);
  const renderBlocks = () => tables.map((tableId) => renderTableBlock(context, view, tableId, id, showsLessonBadge));
  // Comparing with a pin and picking a cell both need the tables on screen.
  if (!foldsTables || !hasParts || store.pin || viewState.get(cellPickerSlot)) return renderBlocks();
  const summary = messages.formatList(tables.map((tableId) => formatTableName(view.result.lab, tableId, messages)));
  return renderDisclosure(viewState, `${id}-tables`, "collapsible", summary, renderBlocks);
}

/** `isStale` means that `view` is not the result of the displayed settings. Its values are then faded and inert. */
export function renderSection(
  section: Section,
  view: ResultView | undefined,
  context: RenderContext,
  isStale: boolean,
): TemplateResult {
  const { messages, isInQuestion } = context;
  const { id, figures = [], isInteractive } = section;
  const readyView = view && hasRequiredTables(section, view) ? view : undefined;
  const controls = renderControls(section, readyView, context);
  // A section displays one paragraph: its findings if it has any, and otherwise the first of its notes.
  const caption = getCaption(section, view);
  const notes = getNotes(section, readyView, context);
  const description = caption ? undefined : notes.shift();
  return html`<section class="${figures.length > 0 ? "" : "no-figures"} ${isInteractive ? "live" : ""}" data-section=${id} tabindex="-1">
    <div class="sidebar">
    <div class="section-header">${isInQuestion ? nothing : html`<h2>${messages.sections[id][0]}</h2>`}${description ? html`<p class="section-description">${description}</p>` : nothing}${isInteractive ? nothing : controls}</div>
    <div class="section-summary">${renderCaption(caption, isStale)}${renderNotes(section, notes, context)}${isInteractive ? controls : nothing}</div>
    </div>
    <div class="section-body">
    <div class="figures">${figures.map((figure) => renderFigureBlock(context, readyView, section, figure, isStale))}</div>
    <div class="tables" ?inert=${isStale}>${view ? renderTables(section, view, context) : nothing}</div>
    </div>
  </section>`;
}
