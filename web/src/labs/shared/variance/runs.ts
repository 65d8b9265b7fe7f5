import { html, nothing } from "lit";
import { type LabWithRuns, maxListedRuns, type RawSettings } from "#wasm/schema";
import { formatNumber } from "#wasm/util";
import { progressAnchorSlot, renderProgress } from "../../../components/progress.ts";
import { type RenderContext, setSettings } from "../../../components/render-context.ts";
import type { ResultView } from "../../../components/result-view.ts";
import { isFramed } from "../../../components/transfer.ts";
import { createViewSlot } from "../../../components/view-state.ts";
import { renderButton, renderCheckbox } from "../../../components/widgets.ts";
import { getRunCount } from "../../../state/outline.ts";
import { isControlEffective } from "../../../state/settings.ts";
import { getRawSettings } from "../../../state/state.ts";

/** Controls that request many runs, and navigation to and from a single run. */

const runCountSteps = [20, 100, 1000, 10_000];
/** Limit on the estimated duration of the primary button's job. */
const maxDefaultMilliseconds = 12_000;

/** The part from which a single run was opened. */
const returnRouteSlot = createViewSlot<{ part: string | undefined } | undefined>(undefined, ({ state }) => state.lab);

/** Displays `run` alone, with the series `seriesId` in the figures that describe one series. */
export function openRun(view: ResultView<LabWithRuns>, run: number, seriesId: string, staysInPart = false): void {
  const { store, viewState } = view;
  const { lab, part } = store.state;
  viewState.set(returnRouteSlot, { part });
  viewState.shouldScrollToTop = !staysInPart && store.outline.parts.length > 0;
  store.dispatch({ type: "navigate", lab, run, part: staysInPart ? part : undefined });
  view.selectSeries(seriesId);
}

export function navigateBackToRuns({ store, viewState }: RenderContext): void {
  const { part } = viewState.get(returnRouteSlot) ?? { part: store.outline.parts.find((name) => name === "luck") };
  viewState.shouldScrollToTop = part !== store.state.part;
  store.dispatch({ type: "navigate", lab: store.state.lab, part });
}

/** The primary button keeps its position and run count after a click, so that a second click starts nothing. */
export function renderRunsBar(context: RenderContext, barId: string, maxRunCount = 1000): unknown {
  const { store, viewState, messages } = context;
  const { plan, outline, state } = store;
  if (!outline.isControlAllowed("runs") || state.run !== undefined) return nothing;
  const runCount = getRunCount(plan.settings);
  const defaultCount =
    runCountSteps.findLast((count) => count <= maxRunCount && count * plan.runMilliseconds < maxDefaultMilliseconds) ??
    20;
  const nextCount = runCountSteps.find((count) => count > Math.max(runCount, defaultCount));
  const { vary } = getRawSettings(state);
  const canVary = isControlEffective(plan, "vary");
  const startRuns = (count: number) => {
    viewState.set(progressAnchorSlot, barId);
    // Changing the seed also regenerates the records, so `vary` defaults to "all" here.
    const varySetting: RawSettings = canVary && runCount <= maxListedRuns ? { vary: vary ?? "all" } : {};
    setSettings(context, { runs: count, ...varySetting });
  };
  const formatLabel = (count: number) => messages.variance.runSeeds(formatNumber(count, messages));
  const isDisabled = runCount >= defaultCount;
  // With few runs, the checkbox would describe either the displayed runs or those that the button starts, but not both.
  const showsCheckbox = canVary && runCount > maxListedRuns && outline.isControlAllowed("vary");
  const setRecordsFixed = (isFixed: boolean) => setSettings(context, { vary: isFixed ? "model" : "all" });
  return html`<div class="run-controls">
    <div class="actions">
      <button type="button" class="primary" aria-disabled=${isDisabled} @click=${() => isDisabled || startRuns(defaultCount)}>${formatLabel(defaultCount)}</button>
      ${isDisabled && nextCount && store.status.kind === "done" ? renderButton(formatLabel(nextCount), () => startRuns(nextCount), "link") : nothing}
    </div>
    ${isFramed() && viewState.get(progressAnchorSlot) === barId ? renderProgress(context) : nothing}
    ${showsCheckbox ? renderCheckbox(messages.variance.fixRecords, vary !== "all", setRecordsFixed) : nothing}
  </div>`;
}

/** An outline without parts has no variance part, so there each section that needs many runs renders its own bar. */
export const createFallbackRunsBar =
  (barId: string) =>
  (view: ResultView, context: RenderContext): unknown =>
    view.outline.parts.length === 0 ? renderRunsBar(context, barId) : nothing;
