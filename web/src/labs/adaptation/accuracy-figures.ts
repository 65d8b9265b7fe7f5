import { nothing } from "lit";
import {
  type Axis,
  computePanelBoxes,
  createAccuracyAxis,
  createCrossItem,
  createLineItem,
  createMarkerItem,
  type Drawing,
  drawCircle,
  drawCross,
  drawLegend,
  drawLine,
  drawMarker,
  drawText,
  filterOverlappingLabels,
  getBottom,
  getLineClasses,
  Panel,
} from "../../charts/index.ts";
import type { ResultView } from "../../components/result-view.ts";

const domains = ["field", "general"] as const;
const methods = ["none", "full", "frozen", "lora"] as const;

export function drawMethods(view: ResultView<"adaptation">, width: number): Drawing {
  const { tables, messages } = view;
  const hasDiverged = tables.summary.some(({ fieldMean }) => fieldMean === null);
  const legend = drawLegend(
    [
      ...methods.map((method) =>
        createMarkerItem(method, method === "lora" ? messages.adaptation.adapterLegend : view.formatTerm(method)),
      ),
      ...(hasDiverged ? [createCrossItem(messages.terms.diverged)] : []),
    ],
    width,
  );
  const boxes = computePanelBoxes(width, legend.height, 2, width < 500 ? 230 : 290, 120);
  const maxShare = Math.max(1, ...tables.methods.map(({ share }) => share));
  const panels = boxes.map((box, i) => {
    const domain = domains[i] ?? "field";
    const xAxis: Axis = { domain: [0, maxShare], format: view.formatPercent };
    const panel = new Panel(
      box,
      messages.adaptation.accuracyLabels[domain],
      messages.adaptation.shareUpdated,
      xAxis,
      createAccuracyAxis(view.formatShort),
    );
    const points = tables.methods.flatMap((row, index) => {
      const mean = tables.summary[index]?.[`${domain}Mean`];
      return typeof mean === "number" ? [{ ...row, mean, position: panel.toPoint(row.share, mean) }] : [];
    });
    const loraPoints = points.filter(({ method }) => method === "lora").sort((a, b) => a.rank - b.rank);
    const runMarks = view.hasManyRuns
      ? []
      : points.map(({ method, share, position, [domain]: runs }) =>
          runs.flatMap((value) =>
            value === null
              ? []
              : [
                  drawLine([position, panel.toPoint(share, value)], `thin-line ${method}`),
                  drawCircle(panel.toPoint(share, value), 2, `fill ${method}`),
                ],
          ),
        );
    // A custom dataset may be imbalanced, so its baseline is the majority class rather than chance.
    const majorityBaseline = tables.data?.find((row) => row.domain === domain)?.baseline;
    const baseline = majorityBaseline ?? 1 / (tables.model[0]?.classes ?? 1);
    const currentKey = view.outline.settingLink && view.store.config.getCurrentRowKey?.(view.settings);
    const currentPoint = points.find(({ method, rank }) => method === currentKey?.method && rank === currentKey.rank);
    return [
      panel.marks,
      panel.drawRule(baseline, "reference-line"),
      drawText(
        panel.area.right,
        panel.y(baseline) - 5,
        majorityBaseline ? messages.adaptation.majorityLabel : messages.adaptation.chance,
        "anchor-end muted",
      ),
      drawLine(
        loraPoints.map(({ position }) => position),
        "line lora",
      ),
      runMarks,
      currentPoint ? drawCircle(currentPoint.position, 9, "tapped") : nothing,
      points.map((point) =>
        drawMarker(point.position, point.method, `${view.formatSeries(point)}: ${view.formatReal(point.mean)}`),
      ),
      filterOverlappingLabels(loraPoints, 8).map(({ position: [x, y], rank }) =>
        drawText(x + 4, y + 17, String(rank), "halo bold"),
      ),
      tables.methods.map(({ share, method }, index) =>
        tables.summary[index]?.fieldMean === null ? drawCross(panel.toPoint(share, 0), method) : nothing,
      ),
    ];
  });
  return { height: getBottom(boxes), marks: [legend.marks, panels] };
}

export function drawCurves(view: ResultView<"adaptation">, width: number): Drawing {
  const { messages } = view;
  const rows = view.tables.curves.slice(1);
  const adapters = rows.filter(({ method }) => method === "lora").toReversed();
  const getClasses = (row: (typeof rows)[number]) =>
    getLineClasses(row.method, adapters.indexOf(row)) + (row.method === "lora" ? "" : " thick");
  const hasDiverged = rows.some(({ divergedAt }) => divergedAt !== null);
  const legend = drawLegend(
    [
      ...rows.map((row, index) =>
        createLineItem(getClasses(row), row.method === "lora" && index > 2 ? `r=${row.rank}` : view.formatSeries(row)),
      ),
      ...(hasDiverged ? [createCrossItem(messages.terms.diverged)] : []),
    ],
    width,
  );
  const boxes = computePanelBoxes(width, legend.height, 2, 240, 240);
  const panels = boxes.map((box, i) => {
    const domain = domains[i] ?? "field";
    const xAxis: Axis = {
      domain: [0, Math.max(view.settings.adaptEpochs, 1)],
      format: (epoch: number) => (epoch % 1 ? "" : view.formatCount(epoch)),
    };
    const panel = new Panel(
      box,
      messages.adaptation.accuracyLabels[domain],
      messages.adaptation.epoch,
      xAxis,
      createAccuracyAxis(view.formatShort),
    );
    const curves = rows.map((row) => {
      const points = row.epochs.flatMap((epoch, epochIndex) =>
        typeof row[domain][epochIndex] === "number" ? [panel.toPoint(epoch, row[domain][epochIndex])] : [],
      );
      if (row.divergedAt === null) return drawLine(points, getClasses(row));
      const end = panel.toPoint(row.divergedAt, 0);
      return [
        drawLine(points, getClasses(row)),
        drawLine([...points.slice(-1), end], `thin-line ${row.method}`),
        drawCross(end, row.method),
      ];
    });
    return [panel.marks, curves];
  });
  return { height: getBottom(boxes), marks: [legend.marks, panels] };
}
