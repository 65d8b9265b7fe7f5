// W′ = W + (α/r)·BA for one layer, as a formula and as matrices, at the epoch that the player shows.
import { html, nothing } from "lit";
import { type Drawing, drawPlaceholder, drawRect, drawText, drawWeightMap } from "../../../charts/index.ts";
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
import { getSnapshot, type NetworkView, playbackSlot } from "../network/playback.ts";

/** The magnitude at which the colour saturates. */
const saturationWeight = 0.8;
const symbolSeries = { merged: "activation", W: "none", scale: "field", B: "lora", A: "lora" };
type SymbolName = keyof typeof symbolSeries;

const getRow = (view: NetworkView) => view.tables.merged[getSnapshot(view).index];
const renderTerm = (symbol: SymbolName, contents: unknown) => renderSymbol(symbol, symbolSeries[symbol], contents);

export function renderMergedFormula(view: NetworkView): unknown {
  const row = getRow(view);
  const renderEquation = (
    merged: unknown,
    weight: unknown,
    alpha: unknown,
    rank: unknown,
    product: unknown,
    relation = "=",
  ) =>
    renderFormula(
      renderTerm("merged", merged),
      renderOperator(relation),
      renderTerm("W", weight),
      renderOperator("+"),
      renderTerm("scale", renderFraction(alpha, rank)),
      renderOperator("·"),
      product,
    );
  const [merged, weight, alpha, rank, loraB, loraA] = ["W", "W", "α", "r", "B", "A"].map(renderIdentifier);
  const general = renderEquation([merged, renderIdentifier("′")], weight, alpha, rank, [
    renderTerm("B", loraB),
    renderTerm("A", loraA),
  ]);
  if (!row || getSnapshot(view).frame.diverged) return general;
  const renderReal = (value: number | null) => renderNumber(view.formatReal(value, 2).replace("-", "−"));
  const product = renderReal(row.factorProduct);
  const cell = renderEquation(
    renderReal(row.mergedWeight),
    renderReal(row.frozenWeight),
    renderNumber(view.formatShort(row.effectiveAlpha)),
    renderNumber(view.formatCount(view.settings.liveRank)),
    renderSymbol(
      "B A",
      "lora",
      (row.factorProduct ?? 0) < 0 ? [renderOperator("("), product, renderOperator(")")] : product,
    ),
    "≈",
  );
  return html`${general}<div class="labelled-formula"><small>${view.messages.adaptationLesson.markedCell}</small>${cell}</div>`;
}

function drawMerged(view: NetworkView, width: number): Drawing {
  const { tables, messages, settings } = view;
  const labels = messages.adaptationLesson;
  const row = getRow(view);
  const [weights, loraA, loraB] = (["weights", "down", "up"] as const).map((part) =>
    tables.tensors.find((tensor) => tensor.layer === row?.layer && tensor.part === part),
  );
  if (!row || !weights || !loraA || !loraB) return drawPlaceholder(labels.needsLora);
  const isNarrow = width < 500;
  const [operatorWidth, scaleWidth] = isNarrow ? [15, 24] : [28, 38];
  const rankShare = Math.min(settings.liveRank / settings.width, 1);
  const size = Math.min((width - 3 * operatorWidth - scaleWidth) / (3 + Math.max(rankShare, 0.34)), 190);
  const thickness = Math.max(rankShare * size, 3);
  const [top, centerY] = [30, 30 + size / 2];
  const [inputIndex, outputIndex] = [
    Math.floor(row.cellIndex / weights.shownColumns),
    row.cellIndex % weights.shownColumns,
  ];
  const inputCount = row.mergedWeights.length / weights.shownColumns;
  const [cellWidth, cellHeight] = [size / inputCount, size / weights.shownColumns];
  const takeWindow = (values: (number | null)[], { shownColumns }: typeof weights) =>
    values.slice(row.firstInput * shownColumns, (row.firstInput + inputCount) * shownColumns);

  let left = (width - 3 * size - thickness - 3 * operatorWidth - scaleWidth) / 2;
  const drawOperator = (label: string, advance: number, classes = "") => {
    left += advance;
    return drawText(left - advance / 2, centerY + 5, label, `anchor-middle operator ${classes}`);
  };
  const drawMatrix = (symbol: SymbolName, tensor: typeof weights, values: (number | null)[], note: string) => {
    const [boxWidth, boxHeight] = [symbol === "B" ? thickness : size, symbol === "A" ? thickness : size];
    const box = { left, top: centerY - boxHeight / 2, right: left + boxWidth, bottom: centerY + boxHeight / 2 };
    const [series, centerX] = [symbolSeries[symbol], left + boxWidth / 2];
    left += boxWidth;
    // The outlined cell is the product of one row of B and one column of A.
    const [cellLeft, outlineWidth] =
      symbol === "B" ? [box.left, boxWidth] : [box.left + inputIndex * cellWidth, cellWidth];
    const [cellTop, outlineHeight] =
      symbol === "A" ? [box.top, boxHeight] : [top + outputIndex * cellHeight, cellHeight];
    return drawSymbol(symbol, [
      drawText(centerX, top - 9, symbol === "merged" ? "W′" : symbol, `anchor-middle text-large series-text ${series}`),
      drawWeightMap(values, tensor.shownColumns, box, saturationWeight, series, true),
      tensor.trains ? drawRect(box.left, box.top, boxWidth, boxHeight, `thin-line ${series}`) : nothing,
      drawRect(cellLeft, cellTop, outlineWidth, outlineHeight, "outline"),
      drawText(centerX, top + size + 16, `${tensor.columns} × ${tensor.rows}`, "anchor-middle"),
      drawText(centerX, top + size + 31, note, `anchor-middle muted ${isNarrow ? "text-small" : ""}`),
    ]);
  };
  const getFrameValues = ({ values, shownRows, shownColumns }: typeof weights) => {
    const { index } = getSnapshot(view);
    return values.slice(index * shownRows * shownColumns, (index + 1) * shownRows * shownColumns);
  };
  return {
    height: top + size + 38,
    marks: [
      drawMatrix("merged", weights, row.mergedWeights, labels.merged),
      drawOperator("=", operatorWidth),
      drawMatrix("W", weights, takeWindow(weights.start, weights), labels.frozen),
      drawOperator("+", operatorWidth),
      drawSymbol("scale", drawOperator("α/r", scaleWidth, `series-text ${symbolSeries.scale}`)),
      drawMatrix("B", loraB, getFrameValues(loraB), labels.trained),
      drawOperator("×", operatorWidth),
      drawMatrix("A", loraA, takeWindow(getFrameValues(loraA), loraA), labels.trained),
    ],
  };
}

function formatSubject(view: NetworkView): string {
  const row = getRow(view);
  const weights = view.tables.tensors.find(({ layer }) => layer === row?.layer);
  if (!row || !weights) return "";
  const { adaptationLesson, adaptation } = view.messages;
  const columns = adaptationLesson.shownColumns(
    view.formatCount(row.mergedWeights.length / weights.shownColumns),
    view.formatCount(weights.rows),
  );
  return `${view.formatTerm(row.layer)}, ${columns} · ${adaptation.epoch} ${row.epoch} · ${view.firstRunLabel}`;
}

export const mergedFigure: FigureRenderer<"adaptation"> = {
  draw: drawMerged,
  stateSlot: playbackSlot,
  formatSubject,
};
