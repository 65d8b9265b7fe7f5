// Lecture mode: one live step a screen.
import { html, nothing } from "lit";
import { closeDialog, renderFullscreenDialog } from "../../components/fullscreen-dialog.ts";
import { keyed } from "../../components/keyed.ts";
import { flushPendingBlocks } from "../../components/lazy-block.ts";
import type { RenderContext } from "../../components/render-context.ts";
import type { ResultView } from "../../components/result-view.ts";
import { renderButton } from "../../components/widgets.ts";
import type { Step } from "../../state/section.ts";
import { renderNotices, renderStatusBar } from "../status.ts";
import { renderToolbar } from "../toolbar.ts";
import { getLessonMessages } from "./lesson.ts";
import { navigateToStep, slidesSlot } from "./navigation.ts";
import { renderStep } from "./step.ts";

const keyOffsets: Record<string, number> = {
  ArrowRight: 1,
  ArrowDown: 1,
  PageDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  PageUp: -1,
};
/** Multiples of the slide's font size, in the order in which they are tried. */
const textScales = [1, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7, 0.65, 0.6];
const figureScales = [1.5, 1.4, 1.3, 1.2, 1.1, ...textScales];

/** Returns the number of slides that `event` moves by. A focused field or slider retains the arrows, but not a clicker's keys. */
function getKeyOffset({ key, target, altKey, ctrlKey, metaKey, shiftKey }: KeyboardEvent): number {
  const isInField = key.startsWith("Arrow") && (target as Element).matches("input, select, textarea");
  return isInField || altKey || ctrlKey || metaKey || shiftKey ? 0 : (keyOffsets[key] ?? 0);
}

const isOverflowing = (element: Element) =>
  element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1;

/** Whether the drawing has less height than it needs to span its column. */
function isShrunk({ viewBox, parentElement }: SVGSVGElement): boolean {
  const { clientWidth = 0, clientHeight = 0 } = parentElement ?? {};
  return clientHeight + 1 < (clientWidth * viewBox.baseVal.height) / viewBox.baseVal.width;
}

/** Sets the largest scale at which each column fits. Settings change the number of rows and sentences, so CSS alone cannot. */
function fitSlide(slide: HTMLElement): void {
  flushPendingBlocks(slide);
  const fitColumn = (property: string, scales: number[], canFit: (scale: number) => boolean) =>
    scales.some((scale) => {
      slide.style.setProperty(property, String(scale));
      return canFit(scale);
    });
  const figureBoxes = [...slide.querySelectorAll(".step-figure, .table-scroller")];
  const drawings = [...slide.querySelectorAll("svg")];
  // Tables and formulas grow into the space that a drawing leaves.
  fitColumn(
    "--figure-scale",
    figureScales,
    (scale) => !figureBoxes.some(isOverflowing) && (scale <= 1 || !drawings.some(isShrunk)),
  );
  fitColumn("--text-scale", textScales, () => !isOverflowing(slide));
}

const slideObserver = new ResizeObserver((entries) => {
  for (const { target } of entries)
    if (target.isConnected) fitSlide(target as HTMLElement);
    else slideObserver.unobserve(target);
});

/** Observing anew reports the element before the next paint, whether or not its size has changed. */
function scheduleFit(slide: Element | undefined): void {
  if (!slide) return;
  slideObserver.unobserve(slide);
  slideObserver.observe(slide);
}

export function renderSlides(context: RenderContext, steps: Step[], views: ResultView[], isStale: boolean): unknown {
  const { store, viewState, messages } = context;
  const slides = viewState.get(slidesSlot);
  const { step: stepNumber = 0, lab } = store.state;
  const step = steps[stepNumber - 1];
  if (!slides || !step) return nothing;
  const slideContext = { ...context, isPresentation: true, idPrefix: "slide-" };
  const moveBy = (offset: number) => steps[stepNumber - 1 + offset] && navigateToStep(context, stepNumber + offset);
  const onKeydown = (event: KeyboardEvent) => {
    const offset = getKeyOffset(event);
    if (offset === 0) return;
    event.preventDefault();
    moveBy(offset);
  };
  const onClose = () => {
    if (viewState.get(slidesSlot) === slides) viewState.update(slidesSlot, undefined);
  };
  const renderArrow = (arrow: string, label: string, offset: number) =>
    html`<button type="button" aria-label=${label} title=${label} aria-disabled=${!steps[stepNumber - 1 + offset]} @click=${() => moveBy(offset)}>${arrow}</button>`;
  const { title } = getLessonMessages(lab, messages);
  return renderFullscreenDialog(
    { key: slides, label: title, opener: slides.opener, classes: "slides", onClose, onKeydown },
    html`${renderNotices(slideContext)}
      ${keyed(step.id, renderStep(slideContext, step, { views, isStale, onRender: (slide) => scheduleFit(slide) }))}
      ${renderStatusBar(slideContext)}
      <div class="slide-bar">
        ${renderToolbar(slideContext, steps)}<span class="slide-title">${title}</span>
        ${renderArrow("←", messages.lesson.previous, -1)}<span role="status">${stepNumber} / ${steps.length}</span>
        ${renderArrow("→", messages.lesson.next, 1)}${renderButton(messages.page.close, closeDialog)}
      </div>`,
  );
}
