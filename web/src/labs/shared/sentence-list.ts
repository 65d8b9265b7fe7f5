import { html, nothing } from "lit";
import type { LabWithRuns } from "#wasm/schema";
import type { ResultView } from "../../components/result-view.ts";
import type { FigureRenderer, LabWithTable } from "./renderers.ts";

const maxTokensShown = 200;

interface Prediction {
  name: string;
  series: string;
  answer: string;
  /** In [0, 1]: the length of the bar. */
  confidence: number;
  score: string;
}

/** The sentence's tokens, then each model's prediction or the reason that there is none. */
function renderPredictions(view: ResultView<LabWithRuns>, predictions: Prediction[]): unknown {
  const { messages, tables } = view;
  if (tables.pieces.length === 0)
    return html`<p class="placeholder small">${messages.sentence.empty} ${view.hasCustomDataset ? nothing : messages.sentence.examples}</p>`;
  const renderToken = ({ piece, known }: { piece: string; known: boolean }) =>
    html`<li class=${known ? "known" : ""}>${piece}<span class="visually-hidden"> (${known ? messages.sentence.known : messages.sentence.unknown})</span></li>`;
  const renderPrediction = ({ name, series, answer, confidence, score }: Prediction) => {
    const translation = view.getTranslation(answer);
    return html`<li class=${series}><span class="has-swatch">${name}</span><span><b>${answer}</b> ${translation ? html`<small>${translation}</small>` : nothing}</span>
      <progress aria-hidden="true" .value=${confidence}></progress><span class="number">${score}</span></li>`;
  };
  return html`<ul class="chips">${tables.pieces.slice(0, maxTokensShown).map(renderToken)}</ul><small>${messages.sentence.legend}</small>
    <div role="status">${predictions.length > 0 ? html`<ul class="predictions">${predictions.map(renderPrediction)}</ul>` : html`<p class="notice">${messages.sentence.noKnownTokens}</p>`}</div>`;
}

/** For labs that train the network: each row has labels and scores in descending order of score. */
export const getNetworkPredictions = (view: ResultView<LabWithTable<"confusion">>): Prediction[] =>
  view.tables.sentence.map((row) => ({
    name: view.formatSeries(row),
    series: row.method,
    answer: row.labels[0] ?? view.messages.terms.diverged,
    confidence: row.scores[0] ?? 0,
    score: view.formatReal(row.scores[0]),
  }));

export const createSentenceList = <L extends LabWithRuns>(
  getPredictions: (view: ResultView<L>) => Prediction[],
): FigureRenderer<L> => ({
  renderList: (view) => renderPredictions(view as ResultView<LabWithRuns>, getPredictions(view)),
});
