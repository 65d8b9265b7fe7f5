import { html, nothing } from "lit";
import { closeDialog, renderFullscreenDialog } from "../components/fullscreen-dialog.ts";
import type { RenderContext } from "../components/render-context.ts";
import type { ResultView } from "../components/result-view.ts";
import { renderButton } from "../components/widgets.ts";
import type { Section, SectionFigure } from "../state/section.ts";
import { presentedFigureSlot } from "./figure.ts";
import { renderSection } from "./section.ts";
import { renderStatusBar } from "./status.ts";
import { renderToolbar } from "./toolbar.ts";

/** Renders the figure in `presentedFigureSlot`, with its controls, as a full-screen dialog in large type. */
export function renderPresentation(
  context: RenderContext,
  sections: Section[],
  view: ResultView | undefined,
  isStale: boolean,
): unknown {
  const { viewState, messages } = context;
  const presentation = viewState.get(presentedFigureSlot);
  const { figureId, opener } = presentation ?? {};
  const isPresented = ([id]: SectionFigure) => id === figureId;
  const section = sections.find(({ figures }) => figures?.some(isPresented));
  if (!figureId || !section) return nothing;
  const dialogContext = { ...context, isPresentation: true, idPrefix: "presentation-" };
  const figureSection = { ...section, tables: [], figures: section.figures?.filter(isPresented) ?? [] };
  const endPresentation = () => {
    if (viewState.get(presentedFigureSlot) === presentation) viewState.update(presentedFigureSlot, undefined);
  };
  return renderFullscreenDialog(
    { key: presentation, label: messages.figures[figureId], opener, onClose: endPresentation },
    html`<div class="title-bar">${renderToolbar(dialogContext, sections)}${renderButton(messages.page.close, closeDialog)}</div>
      ${renderSection(figureSection, view, dialogContext, isStale)}${renderStatusBar(dialogContext)}`,
  );
}
