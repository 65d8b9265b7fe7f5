// Moving between a lesson's steps: the toolbar's menu, and scrolling to the step of the route.
import { html, nothing } from "lit";
import { renderDisclosure } from "../../components/disclosure.ts";
import { flushPendingBlocks } from "../../components/lazy-block.ts";
import type { RenderContext } from "../../components/render-context.ts";
import { createViewSlot, type ViewState } from "../../components/view-state.ts";
import { renderButton } from "../../components/widgets.ts";
import type { LabStore } from "../../state/lab-store.ts";
import type { Step } from "../../state/section.ts";
import { isStepAlone } from "../../state/state.ts";
import { formatStepTitle } from "./step.ts";

/** Set while the slides are open, with the button that opened them. */
export const slidesSlot = createViewSlot<{ opener: Element } | undefined>(undefined);

/** The lab and step that the page last scrolled to. */
const scrolledRouteSlot = createViewSlot<string | undefined>(undefined);

export function navigateToStep({ store, viewState }: RenderContext, step: number): void {
  viewState.set(scrolledRouteSlot, undefined);
  store.dispatch({ type: "navigate", lab: store.state.lab, step, run: store.state.run });
}

/** Called after each update. Scrolls once to the route's step, when the steps above it have their final height. */
export function scrollToCurrentStep(root: ParentNode, { state, status }: LabStore, viewState: ViewState): void {
  const routeKey = String([state.lab, state.step]);
  if (viewState.get(scrolledRouteSlot) === routeKey || viewState.get(slidesSlot)) return;
  const element = root.querySelector<HTMLElement>(`[data-step="${state.step}"]`);
  const awaitsResult = status.kind === "running" && !status.previousReport && !status.partialReport;
  if (state.step !== undefined && (!element || awaitsResult)) return;
  viewState.set(scrolledRouteSlot, routeKey);
  if (!element || isStepAlone(state)) return;
  flushPendingBlocks(root);
  if (viewState.hasUserInteracted) {
    element.scrollIntoView();
    element.focus({ preventScroll: true });
  } else if (state.step !== 1) {
    // Unlike scrollIntoView, this never scrolls the page around a frame.
    scrollBy(0, element.getBoundingClientRect().top - Number.parseFloat(getComputedStyle(element).scrollMarginTop));
  }
}

/** Returns the last step that starts in the upper half of the viewport. */
function findVisibleStep(descendant: Element): number {
  const elements = [...(descendant.closest(".lab")?.querySelectorAll("[data-step]") ?? [])];
  return Math.max(elements.findLastIndex((element) => element.getBoundingClientRect().top < innerHeight / 2) + 1, 1);
}

/** The toolbar's menu of steps, and the button that opens the slides. */
export function renderLessonActions(context: RenderContext): unknown {
  const { store, viewState, messages, isStandalone } = context;
  const { outline, state } = store;
  if (!outline.showsSteps(state.part) || isStepAlone(state)) return nothing;
  const closeMenu = (button: Element) => button.closest("details")?.removeAttribute("open");
  const renderItem = (step: Step, index: number) =>
    renderButton(formatStepTitle(step, index + 1, messages), (button) => {
      closeMenu(button);
      navigateToStep(context, index + 1);
    });
  const printHandout = (button: Element) => {
    closeMenu(button);
    print();
  };
  const renderItems = () => [
    outline.steps.map(renderItem),
    isStandalone ? renderButton(messages.lesson.print, printHandout, "print-button") : nothing,
  ];
  const openSlides = (opener: Element) => {
    const step = findVisibleStep(opener);
    viewState.set(slidesSlot, { opener });
    navigateToStep(context, step);
  };
  return html`<div class="lesson-actions">
    ${renderDisclosure(viewState, "steps", "menu steps-menu", messages.lesson.steps, renderItems)}
    ${renderButton(messages.lesson.slides, openSlides)}
  </div>`;
}
