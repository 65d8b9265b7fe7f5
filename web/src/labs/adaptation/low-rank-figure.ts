import { nothing } from "lit";
import {
  computePanelBoxes,
  createAccuracyAxis,
  createLineItem,
  type Drawing,
  drawLegend,
  drawLine,
  drawMarker,
  drawPlaceholder,
  drawReadouts,
  drawRect,
  drawText,
  drawWeightMap,
  getBottom,
  getExtent,
  Panel,
  stackDrawings,
} from "../../charts/index.ts";
import type { ResultView } from "../../components/result-view.ts";

/** The full update's weight delta beside its truncated SVD, with the singular values and the accuracy at each rank. */

type AdaptationView = ResultView<"adaptation">;

const maxSingularValues = 32;

function drawChangeMaps(view: AdaptationView, width: number): Drawing {
  const { messages, tables } = view;
  const matrixSize = width < 500 ? 44 : 64;
  const [, maxMagnitude] = getExtent(tables.cutChange.flatMap(({ whole }) => whole.map(Math.abs)));
  // The colour saturates at half of `maxMagnitude`, since a few large entries would otherwise hide the rest.
  const bands = (["whole", "cut"] as const).map((column, i) => {
    const top = 20 + i * (matrixSize + 24);
    const maps = tables.cutChange.map((row) => {
      const [left, right] = row.layer === "lookup" ? [0, width - matrixSize - 12] : [width - matrixSize, width];
      return drawWeightMap(
        row[column],
        row.shownColumns,
        { left, right, top, bottom: top + matrixSize },
        maxMagnitude / 2 || 1,
        column === "cut" ? "lora" : "full",
        true,
        Infinity,
      );
    });
    const title =
      column === "cut"
        ? messages.lowRank.truncatedDelta(view.formatCount(tables.cutChange[0]?.rank ?? 0))
        : messages.lowRank.fullDelta;
    return [
      drawText(0, top - 6, `${title}: ${view.formatTerm("lookup")}`, "bold"),
      drawText(width, top - 6, view.formatTerm("body"), "anchor-end muted"),
      maps,
    ];
  });
  return { height: 2 * matrixSize + 52, marks: bands };
}

function drawPlots(view: AdaptationView, width: number, rank: number): Drawing {
  const { messages, tables } = view;
  const legend = drawLegend(
    (["field", "general"] as const).map((domain) =>
      createLineItem(`line ${domain}`, messages.adaptation.accuracyLabels[domain]),
    ),
    width,
  );
  const [left, right] = computePanelBoxes(width, legend.height, 2, 190, 150);
  if (!left || !right) return legend;
  const formatIntegerTick = (value: number) => (value % 1 ? "" : view.formatCount(value));
  const singularValues = tables.spectrum.filter(({ layer, index }) => layer === "lookup" && index <= maxSingularValues);
  const spectrumPanel = new Panel(
    left,
    messages.lowRank.singularValues,
    messages.lowRank.direction,
    { domain: [0.5, singularValues.length + 0.5], format: formatIntegerTick },
    { domain: [0, singularValues[0]?.value || 1], format: view.formatShort },
  );
  const barWidth = (spectrumPanel.x(1.5) - spectrumPanel.x(0.5)) * 0.8;
  const bars = singularValues.map(({ index, value }) =>
    drawRect(
      spectrumPanel.x(index) - barWidth / 2,
      spectrumPanel.y(value),
      barWidth,
      spectrumPanel.area.bottom - spectrumPanel.y(value),
      index <= rank ? "fill lora" : "fill translucent none",
    ),
  );
  const truncations = tables.truncation.filter((row) => row.rank <= Math.max(maxSingularValues, rank));
  const accuracyPanel = new Panel(
    right,
    messages.quantization.accuracy,
    messages.columns.rank,
    { domain: [0, truncations.at(-1)?.rank ?? 1], format: formatIntegerTick },
    createAccuracyAxis(view.formatShort),
  );
  const curves = (["general", "field"] as const).map((domain) => {
    const points = truncations.flatMap((row) =>
      row[domain] === null ? [] : [{ rank: row.rank, position: accuracyPanel.toPoint(row.rank, row[domain]) }],
    );
    return [
      drawLine(
        points.map(({ position }) => position),
        `line ${domain}`,
      ),
      points.map((point) => (point.rank === rank ? drawMarker(point.position, domain) : nothing)),
    ];
  });
  return {
    height: getBottom([left, right]),
    marks: [legend.marks, spectrumPanel.marks, bars, accuracyPanel.marks, curves],
  };
}

export function drawLowRank(view: AdaptationView, width: number): Drawing {
  const { messages, tables } = view;
  const [embeddingChange] = tables.cutChange;
  if (!embeddingChange) return drawPlaceholder(messages.terms.diverged);
  const truncation = tables.truncation.find(({ rank }) => rank === embeddingChange.rank);
  const createAccuracyReadout = (domain: "field" | "general") => ({
    label: messages.adaptation.accuracyLabels[domain],
    value: view.formatReal(truncation?.[domain]),
    fraction: truncation?.[domain] ?? 0,
    series: domain,
  });
  const retainedShare = {
    label: messages.lowRank.retainedShare,
    value: view.formatPercent(embeddingChange.share),
    fraction: embeddingChange.share,
    series: "lora",
  };
  return stackDrawings(
    drawReadouts([retainedShare, createAccuracyReadout("field"), createAccuracyReadout("general")], width, 80),
    drawChangeMaps(view, width),
    drawPlots(view, width, embeddingChange.rank),
  );
}
