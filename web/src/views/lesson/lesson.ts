import { html, nothing } from "lit";
import type { MessageCatalog } from "#wasm/locales";
import type { LabName } from "#wasm/schema";
import { keyed } from "../../components/keyed.ts";
import type { RenderContext } from "../../components/render-context.ts";
import type { ResultView } from "../../components/result-view.ts";
import { getSectionControls } from "../../state/lab-config.ts";
import type { Step } from "../../state/section.ts";
import { isStepAlone } from "../../state/state.ts";
import { slidesSlot } from "./navigation.ts";
import { renderStep } from "./step.ts";

/** `lab` must have steps. */
export const getLessonMessages = (lab: LabName, { lessons }: MessageCatalog): { title: string; introduction: string } =>
  lessons[lab as keyof typeof lessons];

/** Renders `steps` as one page. Until the first paint that is only the first, unless the link opens a later one. */
export function renderLesson(context: RenderContext, steps: Step[], views: ResultView[], isStale: boolean): unknown {
  const { store, viewState, messages } = context;
  const { state } = store;
  const { title, introduction } = getLessonMessages(state.lab, messages);
  const isBehindSlides = viewState.get(slidesSlot) !== undefined;
  const renderItem = (step: Step, index: number) => {
    const earlierNames = steps.slice(0, index).flatMap(getSectionControls);
    const repeatsControl = getSectionControls(step).some((name) => earlierNames.includes(name));
    const stepContext = repeatsControl ? { ...context, idPrefix: `${step.id}-` } : context;
    return renderStep(stepContext, step, { views, isStale, isBehindSlides });
  };
  const renderedSteps = viewState.isInitialRender && (state.step ?? 1) === 1 ? steps.slice(0, 1) : steps;
  const header = html`<div class="lesson-header"><h2>${title}</h2><p>${introduction}</p></div>`;
  return keyed(
    state.lab,
    html`<div class="lesson ${isBehindSlides ? "print-only" : ""}">${isStepAlone(state) ? nothing : header}${renderedSteps.map(renderItem)}</div>`,
  );
}
