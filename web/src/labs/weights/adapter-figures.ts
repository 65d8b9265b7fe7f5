// An adapter's energy against rank, and the singular values of its modules.
import { group, ticks } from "d3-array";
import { nothing } from "lit";
import type { Tables } from "#wasm/schema";
import { formatByteSize, sanitizeLine } from "#wasm/util";
import {
  type Axis,
  type Box,
  buildCirclePath,
  buildLinePath,
  buildRectPath,
  computePanelBoxes,
  createAccuracyAxis,
  type Drawing,
  drawLine,
  drawMarker,
  drawPath,
  drawReadouts,
  drawSegment,
  getBottom,
  getExtent,
  Panel,
} from "../../charts/index.ts";
import { renderSelect } from "../../components/widgets.ts";
import { createModelSlot, drawEmptyFigure, type WeightsView } from "./view.ts";

type Spectrum = Tables<"weights">["spectra"];

const panelHeight = 250;
const maxMarkedRanks = 32;
/** A spectrum only falls, so about this many points show its shape. */
const maxBackgroundPoints = 48;

export const keptRankSlot = createModelSlot<number | undefined>(undefined);
export const moduleSlot = createModelSlot<string | undefined>(undefined);

/** The row of the chosen rank. Until the user chooses, the rank is the one that the caption names. */
export function getKeptRow(view: WeightsView): Tables<"weights">["truncation"][number] | undefined {
  const rank = view.viewState.get(keptRankSlot) ?? view.getFinding("rankForEnergy")?.count ?? 1;
  return view.tables.truncation[rank - 1];
}

const createRankAxis = (view: WeightsView, maxRank: number): Axis => ({
  domain: [0.5, maxRank + 0.5],
  ticks: [...new Set([1, ...ticks(1, maxRank, 8).filter(Number.isInteger)])],
  format: view.formatCount,
});

export function drawEnergy(view: WeightsView, width: number): Drawing {
  const { tables, messages } = view;
  const kept = getKeptRow(view);
  if (!kept) return drawEmptyFigure(view, messages.weights.noAdapter, panelHeight + 50);
  if (kept.energy === null) return drawEmptyFigure(view, messages.weights.zeroUpdate, panelHeight + 50);
  const totalBytes = tables.truncation.at(-1)?.bytes ?? kept.bytes;
  const readouts = drawReadouts(
    [
      { label: messages.columns.energy, value: view.formatPercent(kept.energy), fraction: kept.energy, series: "lora" },
      {
        label: messages.weights.factorSize,
        value: formatByteSize(kept.bytes, messages),
        fraction: kept.bytes / totalBytes,
        series: "none",
      },
    ],
    width,
  );
  const panel = new Panel(
    { left: 0, right: width, top: readouts.height - 16, bottom: readouts.height + panelHeight },
    "",
    messages.columns.rank,
    createRankAxis(view, tables.truncation.length),
    createAccuracyAxis(view.formatPercent),
  );
  const points = tables.truncation.map(({ rank, energy }) => panel.toPoint(rank, energy ?? 0));
  const keptPoint = panel.toPoint(kept.rank, kept.energy);
  const dots = points.length <= maxMarkedRanks ? points.map((point) => buildCirclePath(point, 2.5)) : [];
  return {
    height: readouts.height + panelHeight,
    marks: [
      readouts.marks,
      panel.marks,
      drawSegment(keptPoint, [keptPoint[0], panel.area.bottom], "reference-line"),
      drawLine(points, "line lora"),
      drawPath(dots.join(""), "fill lora"),
      drawMarker(keptPoint, "palette4"),
    ],
  };
}

export function getSelectedModule({ tables, viewState }: WeightsView): string {
  return (tables.modules.find(({ module }) => module === viewState.get(moduleSlot)) ?? tables.modules[0])?.module ?? "";
}

export function drawSpectra(view: WeightsView, width: number): Drawing {
  const { tables, messages } = view;
  const spectra = group(tables.spectra, ({ module }) => module);
  const selected = spectra.get(getSelectedModule(view));
  if (!selected) return drawEmptyFigure(view, messages.weights.noAdapter, panelHeight);
  const boxes = computePanelBoxes(width, 0, 2, panelHeight, 280);
  const createPanel = (box: Box | undefined, title: string, rows: Spectrum) =>
    new Panel(
      box as Box,
      title,
      messages.weights.direction,
      createRankAxis(view, getExtent(rows.map(({ index }) => index))[1]),
      { domain: [0, 1.05 * getExtent(rows.map(({ value }) => value))[1] || 1], format: view.formatShort },
    );
  const modulePanel = createPanel(boxes[0], messages.weights.thisModule, selected);
  const overviewPanel = createPanel(boxes[1], messages.weights.allModules, tables.spectra);
  const bars = selected.map(({ index, value }) => {
    const [x, y] = modulePanel.toPoint(index - 0.4, value);
    return buildRectPath(x, y, modulePanel.x(index + 0.4) - x, modulePanel.area.bottom - y);
  });
  const buildSpectrumPath = (rows: Spectrum) => {
    const stride = Math.ceil((2 * rows.length) / maxBackgroundPoints);
    const points = rows
      .filter(({ index }) => index <= maxBackgroundPoints / 2 || index % stride === 0 || index === rows.length)
      .map(({ index, value }) => overviewPanel.toPoint(index, value));
    return points.length === 1 && points[0] ? buildCirclePath(points[0], 2) : buildLinePath(points);
  };
  return {
    height: getBottom(boxes),
    marks: [
      modulePanel.marks,
      drawPath(bars.join(""), "fill lora"),
      overviewPanel.marks,
      drawPath([...spectra.values()].map(buildSpectrumPath).join(""), "faint-line"),
      drawPath(buildSpectrumPath(selected), "line lora"),
    ],
  };
}

export function renderModuleSelect(view: WeightsView): unknown {
  const options = view.tables.modules.map(({ module }): [string, string] => [
    module,
    sanitizeLine(module.replace(/^base_model\.model\./, "")),
  ]);
  if (options.length < 2) return nothing;
  const selectModule = (module: string) => view.viewState.update(moduleSlot, module);
  return renderSelect(view.messages.columns.module, options, getSelectedModule(view), selectModule);
}
