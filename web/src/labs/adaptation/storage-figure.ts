import {
  type Box,
  computePanelBoxes,
  createMarkerItem,
  type Drawing,
  drawLegend,
  drawLine,
  drawMarker,
  getBottom,
  getExtent,
  Panel,
} from "../../charts/index.ts";
import type { ResultView } from "../../components/result-view.ts";

const methods = ["full", "frozen", "lora"] as const;
type Counts = Record<(typeof methods)[number], number>;

export function drawStorage(view: ResultView<"adaptation">, width: number): Drawing {
  const { tables, messages, settings } = view;
  const formatMethod = (method: keyof Counts) =>
    view.formatSeries({ method, rank: method === "lora" ? settings.storageRank : 0 });
  const legend = drawLegend(
    methods.map((method) => createMarkerItem(method, formatMethod(method))),
    width,
  );
  const boxes = computePanelBoxes(width, legend.height, 2, 240, 240);
  const formatTick = (value: number) =>
    value < 1e6 ? view.formatCount(value) : value.toLocaleString(messages.locale, { notation: "compact" });
  const plots: { title: string; label: string; isLog: boolean; rows: (Counts & { x: number })[] }[] = [
    {
      title: messages.adaptation.numbersStored,
      label: messages.columns.domains,
      isLog: false,
      rows: tables.growth.map((row) => ({ ...row, x: row.domains })),
    },
    {
      title: messages.adaptation.numbersPerDomain,
      label: messages.columns.width,
      isLog: true,
      rows: tables.scale.map((row) => ({ ...row, x: row.width })).sort((a, b) => a.x - b.x),
    },
  ];
  const panels = plots.map(({ title, label, isLog, rows }, i) => {
    const [low, high] = getExtent(rows.flatMap((row) => methods.map((method) => row[method])));
    const xValues = rows.map(({ x }) => x);
    const panel = new Panel(
      boxes[i] as Box,
      title,
      label,
      { domain: getExtent(xValues), isLog, ticks: xValues, format: formatTick },
      { domain: [isLog ? low / 2 : 0, high], isLog, format: formatTick },
    );
    const lines = methods.map((method) => [
      drawLine(
        rows.map((row) => panel.toPoint(row.x, row[method])),
        `line ${method}`,
      ),
      (isLog ? rows : rows.slice(-1)).map((row) =>
        drawMarker(panel.toPoint(row.x, row[method]), method, view.formatCount(row[method])),
      ),
    ]);
    return [panel.marks, lines];
  });
  return { height: getBottom(boxes), marks: [legend.marks, panels] };
}
