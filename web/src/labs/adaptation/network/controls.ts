import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { renderControl } from "../../../components/controls.ts";
import { type RenderContext, setSettings } from "../../../components/render-context.ts";
import { renderButton, renderCheckbox, renderNotice, renderToggle } from "../../../components/widgets.ts";
import { renderAdviceButton } from "../../shared/advice.ts";
import { renderInspection } from "./inspection.ts";
import {
  getPlayback,
  getSnapshot,
  isReducedMotionPreferred,
  type NetworkView,
  setPlayback,
  startPlayback,
} from "./playback.ts";

/** Controls above and below the live network figure. */

const methods = ["full", "frozen", "lora"] as const;

/** A figure has its own rank slider only in a selection. Elsewhere the toolbar's drives it. */
export function renderRankControl(name: "liveRank" | "cutRank", context: RenderContext): unknown {
  const { settingLink, isControlAllowed } = context.store.outline;
  return !settingLink && isControlAllowed(name) ? renderControl(name, context) : nothing;
}

const getSelectedMethod = ({ store }: RenderContext) => (store.plan.settings as NetworkView["settings"]).liveMethod;

export function renderMethodToggles(context: RenderContext): unknown {
  const { messages, store } = context;
  if (!store.outline.isControlAllowed("liveMethod")) return nothing;
  const selectedMethod = getSelectedMethod(context);
  const buttons = methods.map((method) =>
    renderToggle(
      messages.network.methods[method],
      method === selectedMethod,
      () => setSettings(context, { liveMethod: method }),
      method,
    ),
  );
  return html`<div class="toggle-group method-toggles" role="group" aria-label=${messages.columns.method}>${buttons}</div>`;
}

export function renderTrainingControls(view: NetworkView, context: RenderContext): unknown {
  const selectedMethod = getSelectedMethod(context);
  const rankControl = renderRankControl("liveRank", context);
  return html`<div class="controls figure-controls">
    ${renderMethodToggles(context)}
    ${rankControl === nothing ? nothing : html`<div class="rank-control ${selectedMethod === "lora" ? "" : "inactive"}">${rankControl}</div>`}
    ${view.tables.frames.length > 1 ? renderPlayer(view, context) : nothing}
  </div>`;
}

export function renderPlayer(view: NetworkView, { idPrefix = "" }: RenderContext): unknown {
  const { messages, viewState, tables } = view;
  const { index } = getSnapshot(view);
  const isPlaying = getPlayback(viewState).timeoutId !== undefined;
  const label = isPlaying
    ? messages.network.pause
    : isReducedMotionPreferred()
      ? messages.network.step
      : messages.network.play;
  const epoch = view.formatCount(tables.frames[index]?.epoch ?? 0);
  const handleScrub = (event: Event) =>
    setPlayback(viewState, { frameIndex: Number((event.target as HTMLInputElement).value) });
  return html`<div class="player">
    ${renderButton(label, () => (isPlaying ? setPlayback(viewState, { frameIndex: index }) : startPlayback(viewState, tables.frames.length)), "primary")}
    <div class="control slider"><label for="${idPrefix}epoch">${messages.adaptation.epoch}</label>
      <input id="${idPrefix}epoch" type="range" min="0" max=${tables.frames.length - 1} aria-valuetext=${epoch} .value=${live(String(index))} @input=${handleScrub}>
      <b aria-hidden="true">${epoch}</b></div>
  </div>`;
}

/** The figure's text alternative: the input, and its predicted label before and after adaptation. */
function renderPredictions(view: NetworkView): unknown {
  const { messages, tables } = view;
  const [row] = tables.live;
  const { pass, basePass, frame, isSwitchedOff } = getSnapshot(view);
  if (!row) return nothing;
  const translation = view.getTranslation(row.text);
  const renderAnswer = (answer: string | undefined) =>
    html`<b>${answer ?? (row.known.some(Boolean) ? view.messages.terms.diverged : messages.network.noAnswer)}</b>`;
  return html`<p class="detail">
    <q>${row.text}</q> <small>${translation} ${row.domain && row.label ? messages.network.record(view.formatTerm(row.domain), row.label) : nothing}</small><br>
    ${messages.network.before} ${renderAnswer(basePass?.answer)} · ${isSwitchedOff ? messages.network.switchedOff : messages.network.after(view.formatCount(frame.epoch))} ${renderAnswer(pass?.answer)}
  </p>`;
}

function renderRecordButtons(view: NetworkView, context: RenderContext): unknown {
  const { messages, tables, settings, outline } = view;
  const [row] = tables.live;
  if (!row || !outline.isControlAllowed("liveRecord")) return nothing;
  // Field records precede general ones, so one button counts up from the start and the other down from the end.
  const recordIndex = settings.liveRecord % row.records;
  const nextIndex = {
    field: row.domain === "field" ? recordIndex + 1 : 0,
    general: row.domain === "general" ? recordIndex - 1 : row.records - 1,
  };
  return (["field", "general"] as const).map((domain) =>
    renderButton(messages.network.nextRecord[domain], () =>
      setSettings(context, { liveRecord: Math.max(nextIndex[domain], 0) % row.records, sentence: undefined }),
    ),
  );
}

/** Says that the live model diverged or collapsed, and what to lower. */
export function renderFailureNotice(view: NetworkView, context: RenderContext): unknown {
  const caption = view.outline.isShown("captions") ? view.buildCaption(["frames"]) : undefined;
  return caption
    ? renderNotice("error", caption.sentences.join(" "), renderAdviceButton(view, context, "frames"))
    : nothing;
}

/** The tapped weight, and the input text with its predictions. */
export const renderDescriptions = (view: NetworkView): unknown => [
  renderInspection(view, getSnapshot(view)),
  renderPredictions(view),
];

export function renderTextControls(view: NetworkView, context: RenderContext): unknown {
  const { messages, viewState, tables, settings, outline } = view;
  const canSwitch = tables.pathway.some(({ stage }) => stage === "switchedOff");
  const switchLabel = settings.liveMethod === "lora" ? messages.network.adapterOn : messages.network.headOn;
  return html`${renderFailureNotice(view, context)}${renderDescriptions(view)}
    <div class="controls">
      ${canSwitch ? html`<div class="control full-width">${renderCheckbox(switchLabel, !getPlayback(viewState).isSwitchedOff, (isChecked) => setPlayback(viewState, { isSwitchedOff: !isChecked }))}<small>${messages.network.switchNote}</small></div>` : nothing}
      ${renderRecordButtons(view, context)}${outline.isControlAllowed("sentence") ? renderControl("sentence", { ...context, idPrefix: `${context.idPrefix ?? ""}live-` }) : nothing}
    </div>`;
}
