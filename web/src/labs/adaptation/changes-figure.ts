import { max, sum } from "d3-array";
import { nothing } from "lit";
import { isSameSeries } from "#wasm/formatting";
import type { Tables } from "#wasm/schema";
import { buildRectPath, type Drawing, drawPath, drawRect, drawText, Heatmap } from "../../charts/index.ts";
import type { ResultView } from "../../components/result-view.ts";

type Change = Tables<"adaptation">["changes"][number];

const isLoraFactor = ({ part }: Change) => part === "down" || part === "up";
const findMaxMagnitude = (changes: Change[]) => max(changes, ({ values }) => max(values, Math.abs)) ?? 0;
const countRows = (changes: Change[]) => sum(changes, ({ shownRows }) => shownRows);
const gap = 3;

/** Unless `isTransposed`, matrix rows run along x, so that the embedding's tokens span the width. */
function drawChangeMap(
  change: Change | undefined,
  getX: (row: number) => number,
  cellWidth: number,
  y: number,
  height: number,
  maxMagnitude: number,
  isTransposed = false,
) {
  if (!change) return nothing;
  const { shownRows, shownColumns, values, method } = change;
  const [xCount, yCount] = isTransposed ? [shownColumns, shownRows] : [shownRows, shownColumns];
  const heatmap = new Heatmap();
  values.forEach((value, i) => {
    const [row, column] = [Math.floor(i / shownColumns), i % shownColumns];
    // The square root keeps small changes visible beside large ones.
    heatmap.addCell(
      getX(isTransposed ? column : row),
      y + ((isTransposed ? row : column) * height) / yCount,
      cellWidth,
      height / yCount,
      Math.sqrt(Math.abs(value) / maxMagnitude),
    );
  });
  const background = Array.from({ length: xCount }, (_, i) => buildRectPath(getX(i), y, cellWidth, height));
  return [drawPath(background.join(""), "background"), heatmap.drawCells(method)];
}

export function drawChanges(view: ResultView<"adaptation">, width: number): Drawing {
  const { tables, messages } = view;
  const series = tables.changes.filter(({ layer }) => layer === "head");
  const maxMagnitude = findMaxMagnitude(tables.changes.filter((change) => !isLoraFactor(change)));
  const isNarrow = width < 500;
  const [matrixSize, factorThickness] = isNarrow ? [44, 9] : [72, 14];
  const headLeft = width - matrixSize / 2;
  const hiddenLeft = headLeft - matrixSize - 12;
  const [embeddingLeft, embeddingRight] = [factorThickness + gap, hiddenLeft - factorThickness - 12];

  const groups = tables.changes.filter(
    (change) => isSameSeries(change, series[0] ?? {}) && change.layer === "lookup" && !isLoraFactor(change),
  );
  const tokenCount = countRows(groups);
  const tokenWidth = (embeddingRight - embeddingLeft - gap * (groups.length - 1)) / tokenCount;
  const tokenXs = groups
    .flatMap(({ shownRows }, groupIndex) => Array.from({ length: shownRows }, () => groupIndex * gap))
    .map((offset, i) => embeddingLeft + offset + i * tokenWidth);
  const spans = groups.map(({ part, shownRows }, groupIndex) => ({
    part,
    start: countRows(groups.slice(0, groupIndex)),
    left: tokenXs[countRows(groups.slice(0, groupIndex))] ?? 0,
    width: shownRows * tokenWidth,
  }));

  let y = 20;
  const bands = series.map((bandSeries) => {
    const seriesChanges = tables.changes.filter((change) => isSameSeries(change, bandSeries));
    const findChange = (layer: string, part: string) =>
      seriesChanges.find((change) => change.layer === layer && change.part === part);
    const drawMatrix = (
      change: Change | undefined,
      left: number,
      spanWidth: number,
      top: number,
      height: number,
      scale: number,
      isTransposed = false,
    ) => {
      const columnWidth = spanWidth / ((isTransposed ? change?.shownColumns : change?.shownRows) ?? 1);
      return drawChangeMap(change, (i) => left + i * columnWidth, columnWidth, top, height, scale, isTransposed);
    };
    const factors = seriesChanges.filter(isLoraFactor);
    const title = drawText(
      0,
      y + 16,
      view.formatSeries(bandSeries) +
        (factors.length > 0 && !isNarrow ? ` · ${messages.adaptation.factorsLegend}` : ""),
      "bold",
    );
    const factorTop = y + 24;
    const top = factorTop + (factors.length > 0 ? factorThickness + gap : 0);
    const factorScale = findMaxMagnitude(factors);
    y = top + matrixSize + 6;
    return [
      title,
      spans.map(({ part, start, left, width: spanWidth }) => [
        drawChangeMap(
          findChange("lookup", part),
          (i) => tokenXs[start + i] ?? 0,
          tokenWidth,
          top,
          matrixSize,
          maxMagnitude,
        ),
        part === "both" ? drawRect(left - 1, top - 1, spanWidth + 2, matrixSize + 2, "outline") : nothing,
      ]),
      drawMatrix(findChange("body", "all"), hiddenLeft, matrixSize, top, matrixSize, maxMagnitude),
      drawMatrix(findChange("head", "all"), headLeft, matrixSize / 2, top, matrixSize, maxMagnitude, true),
      drawChangeMap(
        findChange("lookup", "down"),
        (i) => tokenXs[i] ?? 0,
        tokenWidth,
        factorTop,
        factorThickness,
        factorScale,
      ),
      drawMatrix(findChange("lookup", "up"), 0, factorThickness, top, matrixSize, factorScale),
      drawMatrix(findChange("body", "down"), hiddenLeft, matrixSize, factorTop, factorThickness, factorScale),
      drawMatrix(
        findChange("body", "up"),
        hiddenLeft - factorThickness - gap,
        factorThickness,
        top,
        matrixSize,
        factorScale,
      ),
    ];
  });

  const labels = spans.map(({ part, left, width: spanWidth }) => {
    const label = messages.adaptation.usedBy[part as "both"];
    if (part === "both")
      return [
        drawPath(`M${left + spanWidth / 2} ${y - 5}v22`, "axis"),
        drawText(left + spanWidth / 2, y + 29, label, "anchor-middle"),
      ];
    return spanWidth < 60 ? nothing : drawText(left + spanWidth / 2, y + 11, label, "anchor-middle muted");
  });
  const headings = [
    drawText(embeddingLeft, 13, messages.terms.lookup, "muted"),
    drawText(hiddenLeft, 13, messages.terms.body, "muted"),
    drawText(width, 13, messages.terms.head, "anchor-end muted"),
  ];
  return series.length > 0 ? { height: y + 36, marks: [headings, bands, labels] } : { height: 1, marks: [] };
}
