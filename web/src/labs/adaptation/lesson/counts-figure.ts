// r(d + k) against d·k, for the network's embedding and for one matrix of a real model.
import { html } from "lit";
import { type Drawing, drawRect, drawText } from "../../../charts/index.ts";
import {
  drawSymbol,
  renderFormula,
  renderFraction,
  renderIdentifier,
  renderNumber,
  renderOperator,
  renderSymbol,
} from "../../../components/formula.ts";
import type { FigureRenderer } from "../../shared/renderers.ts";
import type { NetworkView } from "../network/playback.ts";

type CountRow = NetworkView["tables"]["matrixCounts"][number];

const symbolSeries = { r: "lora", d: "field", k: "general" };
const factorGap = 5;

const formatModel = ({ messages, settings }: NetworkView, { model }: CountRow) =>
  model === "realModel" ? settings.realModel : messages.adaptationLesson.embedding;

function renderRatio(values: unknown[]): unknown {
  const [r, d, k] = Object.entries(symbolSeries).map(([symbol, series], i) => renderSymbol(symbol, series, values[i]));
  const [open, plus, close, times] = ["(", "+", ")", "·"].map(renderOperator);
  return renderFraction([r, open, d, plus, k, close], [d, times, k]);
}

export function renderCountFormula(view: NetworkView): unknown {
  const renderRow = (row: CountRow) => {
    const ratio = renderRatio(
      [row.adapterRank, row.outputSize, row.inputSize].map((size) => renderNumber(String(size))),
    );
    const formula = renderFormula(ratio, renderOperator("="), renderNumber(view.formatPercent(row.share)));
    return html`<div class="labelled-formula"><small>${formatModel(view, row)}</small>${formula}</div>`;
  };
  return [
    renderFormula(renderRatio(Object.keys(symbolSeries).map(renderIdentifier))),
    view.tables.matrixCounts.map(renderRow),
  ];
}

/** W as a rectangle, with B along its left side and A along its top. */
function drawPair(view: NetworkView, row: CountRow, left: number, width: number, height: number): unknown {
  const { adapterRank, outputSize, inputSize, full, lora } = row;
  const scale = Math.min((width - 50) / (inputSize + adapterRank), height / (outputSize + adapterRank));
  // A real model's adapter is thinner than a pixel, so it is drawn as a hairline.
  const [thickness = 1, matrixWidth = 1, matrixHeight = 1] = [adapterRank, inputSize, outputSize].map((size) =>
    Math.max(size * scale, 1),
  );
  const factorLeft = left + 14;
  const matrixLeft = factorLeft + thickness + factorGap;
  const matrixTop = 56 + (height - matrixHeight + thickness) / 2;
  const [matrixRight, matrixBottom] = [matrixLeft + matrixWidth, matrixTop + matrixHeight];
  const note = row.model === "realModel" ? view.messages.adaptationLesson.attentionMatrix : "";
  const countClass = width < 250 ? "bold" : "text-large";
  const countsTop = height + 94;
  return [
    drawText(left, 14, formatModel(view, row), "bold"),
    drawText(left, 30, note, "muted"),
    drawSymbol("d k", drawRect(matrixLeft, matrixTop, matrixWidth, matrixHeight, "fill translucent none")),
    drawSymbol("r d", [
      drawRect(factorLeft, matrixTop, thickness, matrixHeight, "fill lora"),
      drawText(left, matrixTop + matrixHeight / 2 + 4, "B", "bold series-text lora"),
    ]),
    drawSymbol("r k", [
      drawRect(matrixLeft, matrixTop - factorGap - thickness, matrixWidth, thickness, "fill lora"),
      drawText(
        matrixLeft + matrixWidth / 2,
        matrixTop - 2 * factorGap - thickness,
        "A",
        "anchor-middle bold series-text lora",
      ),
    ]),
    drawSymbol("d", [
      drawRect(matrixRight, matrixTop, 2, matrixHeight, "fill field"),
      drawText(matrixRight + 6, matrixTop + matrixHeight / 2 + 4, "d", "bold series-text field"),
    ]),
    drawSymbol("k", [
      drawRect(matrixLeft, matrixBottom, matrixWidth, 2, "fill general"),
      drawText(matrixLeft + matrixWidth / 2, matrixBottom + 16, "k", "anchor-middle bold series-text general"),
    ]),
    drawText(left, countsTop, `W: ${view.formatCount(full)}`, countClass),
    drawText(left, countsTop + 21, `B, A: ${view.formatCount(lora)}`, `${countClass} series-text lora`),
  ];
}

function drawCounts(view: NetworkView, width: number): Drawing {
  const panelWidth = width / 2;
  const height = Math.min(panelWidth - 50, 150);
  const marks = view.tables.matrixCounts.map((row, index) =>
    drawPair(view, row, index * panelWidth, panelWidth, height),
  );
  return { height: height + 122, marks };
}

export const matrixCountsFigure: FigureRenderer<"adaptation"> = { draw: drawCounts, formatSubject: () => "" };
