// Each format as a point of size against relative error.
import { range, ticks } from "d3-array";
import { svg } from "lit";
import { formatByteSize } from "#wasm/util";
import {
  type Axis,
  type Box,
  createMarkerItem,
  type Drawing,
  drawLegend,
  drawMarker,
  drawText,
  estimateTextWidth,
  getExtent,
  Panel,
  type Point,
} from "../../charts/index.ts";
import { drawEmptyFigure, type WeightsView } from "./view.ts";

const plotHeight = 320;
const markerRadius = 5;
const labelHeight = 12;

/** The series classes, for their marker shapes and colours. */
const familyClasses = { kBlocks: "lora", blocks: "full", perTensor: "frozen", float: "none" };
type Family = keyof typeof familyClasses;

function getFamily(quantizer: string): Family {
  if (quantizer.endsWith("_k")) return "kBlocks";
  if (quantizer.startsWith("int")) return "perTensor";
  return quantizer.startsWith("f") ? "float" : "blocks";
}

/** Has ticks at 1, 2 and 5 times each power of ten, or over a wide domain at the powers alone. */
function createLogAxis(domain: [number, number]): Omit<Axis, "format"> {
  const [low, high] = domain;
  const multiples = high / low > 1000 ? [1] : [1, 2, 5];
  const exponents = range(Math.floor(Math.log10(low)), Math.log10(high));
  const values = exponents.flatMap((exponent) => multiples.map((multiple) => multiple * 10 ** exponent));
  return { domain, isLog: true, ticks: values.filter((value) => value >= low && value <= high) };
}

const isOverlapping = (a: Box, b: Box) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** Puts each label on the side of its point where it covers the fewest markers and earlier labels. */
function drawPointLabels(points: { center: Point; label: string }[], area: Box): unknown[] {
  const occupied = points.map(({ center: [x, y] }) => ({
    left: x - markerRadius,
    right: x + markerRadius,
    top: y - markerRadius,
    bottom: y + markerRadius,
  }));
  return points.map(({ center: [x, y], label }) => {
    const width = estimateTextWidth(label);
    const offsets: Point[] = [
      [8, -6],
      [-8 - width, -6],
      [3, -19],
      [-3 - width, 7],
      [3, 7],
      [-3 - width, -19],
    ];
    const countConflicts = (box: Box) =>
      occupied.filter((other) => isOverlapping(box, other)).length +
      (box.left < area.left || box.right > area.right + 8 ? points.length : 0);
    const box = offsets
      .map(([dx, dy]) => ({ left: x + dx, right: x + dx + width, top: y + dy, bottom: y + dy + labelHeight }))
      .reduce((best, candidate) => (countConflicts(candidate) < countConflicts(best) ? candidate : best));
    occupied.push(box);
    return drawText(box.left, box.bottom - 2, label, "halo");
  });
}

export function drawSizeAgainstError(view: WeightsView, width: number): Drawing {
  const { tables, messages } = view;
  const rows = tables.commonTotals.flatMap(({ relativeError, ...row }) =>
    relativeError === null ? [] : [{ ...row, relativeError }],
  );
  if (rows.length === 0) return drawEmptyFigure(view, messages.weights.noMatrices, plotHeight + 24);
  const families = [...new Set(rows.map(({ quantizer }) => getFamily(quantizer)))];
  const legend = drawLegend(
    families.map((family) => createMarkerItem(familyClasses[family], messages.weights.families[family])),
    width,
  );
  const [minBytes, maxBytes] = getExtent(rows.map(({ bytes }) => bytes));
  const errors = rows.map(({ relativeError }) => relativeError).filter((error) => error > 0);
  const [minError, maxError] = getExtent(errors.length > 0 ? errors : [0.01]);
  const formatSize = (bytes: number) => formatByteSize(bytes, messages);
  const sizeDomain: [number, number] = [0.85 * minBytes, 1.05 * maxBytes];
  const sizeAxis =
    maxBytes > 5 * minBytes
      ? createLogAxis(sizeDomain)
      : { domain: sizeDomain, ticks: ticks(...sizeDomain, width / 100) };
  const panel = new Panel(
    { left: 0, right: width, top: legend.height, bottom: legend.height + plotHeight },
    messages.weights.errorAxis,
    messages.weights.size,
    { ...sizeAxis, format: formatSize },
    { ...createLogAxis([minError / 2, 1.5 * maxError]), format: view.formatShort },
  );
  // A logarithmic axis has no zero, so an exact format is drawn at its lower end, and labelled.
  const points = rows.map(({ quantizer, bytes, relativeError }) => ({
    center: panel.toPoint(bytes, Math.max(relativeError, minError / 2)),
    label: relativeError === 0 ? `${quantizer}: 0` : quantizer,
    series: familyClasses[getFamily(quantizer)],
    tooltip: `${quantizer}: ${formatSize(bytes)}, ${view.formatReal(relativeError)}`,
  }));
  return {
    height: legend.height + plotHeight,
    marks: [
      legend.marks,
      panel.marks,
      svg`<g translate="no">${drawPointLabels(points, panel.area)}</g>`,
      points.map(({ center, series, tooltip }) => drawMarker(center, series, tooltip)),
    ],
  };
}
