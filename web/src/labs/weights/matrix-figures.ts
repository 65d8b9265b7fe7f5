// The inspected matrix: its histogram with its largest weights, and one page of its blocks.
import { html, nothing, svg } from "lit";
import {
  buildCirclePath,
  buildRectPath,
  createDotItem,
  createLineItem,
  type Drawing,
  drawCircle,
  drawLegend,
  drawPath,
  drawSegment,
  getExtent,
  Panel,
  type Point,
} from "../../charts/index.ts";
import { setSettings } from "../../components/render-context.ts";
import { renderButton } from "../../components/widgets.ts";
import { drawBlocks } from "../shared/blocks-figure.ts";
import { drawEmptyFigure, type WeightsView } from "./view.ts";

const histogramHeight = 250;
const blocksHeight = 464;
/** The lower end of the logarithmic count axis, so that a bin of one weight has a visible bar. */
const minCount = 0.5;

function drawOutliers(view: WeightsView, panel: Panel): unknown[] {
  const isSelectable = view.outline.isControlAllowed("blockPage");
  return view.tables.outliers.map(({ row, column, value, page }) => {
    const center: Point = [panel.x(value), panel.area.top - 6];
    return svg`${drawCircle(center, 3.5, "marker error-series")}<path d=${buildCirclePath(center, 8)} class="hit-area"
      @click=${() => isSelectable && setSettings(view, { blockPage: page })}><title>${`[${row}, ${column}] ${view.formatShort(value)}`}</title></path>`;
  });
}

export function drawWeightHistogram(view: WeightsView, width: number): Drawing {
  const { tables, messages } = view;
  const [matrix] = tables.inspected;
  if (!matrix) return drawEmptyFigure(view, messages.weights.noMatrices, histogramHeight + 24);
  if (matrix.maxAbs === 0) return drawEmptyFigure(view, messages.weights.zeroMatrix, histogramHeight + 24);
  const rmsMultiple = view.getFinding("largestWeight")?.bound ?? 0;
  const hasThreshold = rmsMultiple > 0 && matrix.outlierCount > 0;
  const legend = drawLegend(
    [
      createDotItem("marker error-series", 3.5, messages.weights.largestWeights),
      ...(hasThreshold ? [createLineItem("reference-line", messages.weights.threshold(String(rmsMultiple)))] : []),
    ],
    width,
  );
  const [, maxCount] = getExtent(tables.weightHistogram.map(({ weightCount }) => weightCount));
  const powers = Array.from({ length: Math.floor(Math.log10(maxCount)) + 1 }, (_, exponent) => 10 ** exponent);
  const panel = new Panel(
    { left: 0, right: width, top: legend.height, bottom: legend.height + histogramHeight },
    messages.weights.countAxis,
    messages.compression.weightLegend,
    { domain: [-matrix.maxAbs, matrix.maxAbs], format: view.formatShort },
    { domain: [minCount, 1.3 * maxCount], isLog: true, ticks: powers, format: view.formatCount },
  );
  const { top, bottom } = panel.area;
  const bars = tables.weightHistogram.map(({ binStart, binEnd, weightCount }) => {
    const [x, y] = panel.toPoint(binStart, Math.max(weightCount, minCount));
    return buildRectPath(x, y, panel.x(binEnd) - x, bottom - y);
  });
  const thresholds = (hasThreshold ? [-1, 1] : []).map((sign) => {
    const x = panel.x(sign * rmsMultiple * matrix.rms);
    return drawSegment([x, top], [x, bottom], "reference-line");
  });
  return {
    height: legend.height + histogramHeight,
    marks: [legend.marks, panel.marks, drawPath(bars.join(""), "fill topic"), thresholds, drawOutliers(view, panel)],
  };
}

export const drawInspectedBlocks = (view: WeightsView, width: number): Drawing =>
  view.tables.blockErrors.length > 0
    ? drawBlocks(view, width)
    : drawEmptyFigure(view, view.messages.weights.noMatrices, blocksHeight);

/** The pages wrap around, so that no button is ever disabled while it has the focus. */
export function renderPageButtons(view: WeightsView): unknown {
  const { tables, messages, outline } = view;
  const { page = 1, pages = 1 } = tables.blockErrors[0] ?? {};
  if (pages === 1 || !outline.isControlAllowed("blockPage")) return nothing;
  const renderPageButton = (label: string, blockPage: number | undefined) =>
    renderButton(label, () => setSettings(view, { blockPage }));
  return html`<div class="actions">${[
    renderPageButton(messages.weights.previousPage, page > 1 ? page - 1 : pages),
    renderPageButton(messages.weights.nextPage, (page % pages) + 1),
    renderPageButton(messages.weights.largestWeightPage, undefined),
  ]}</div>`;
}
