import { nothing, svg } from "lit";
import {
  buildRectPath,
  type Drawing,
  drawPath,
  drawReadouts,
  drawRect,
  drawText,
  stackDrawings,
} from "../../charts/index.ts";
import { setSettings } from "../../components/render-context.ts";
import type { ResultView } from "../../components/result-view.ts";

/** The projection matrices of one transformer layer, to scale, with LoRA A and B along each target's edges. */

type SizingView = ResultView<"sizing">;
type Row = SizingView["tables"]["projections"][number];

/** At true scale, most adapters would be too thin to see. */
const minAdapterThickness = 2;
const gap = 8;

function drawProjection(view: SizingView, row: Row, x: number, y: number, scale: number, slotWidth: number): unknown {
  const { settings, outline } = view;
  // The longer dimension is horizontal, to keep the rows short.
  const [width, height] = [Math.max(row.inputs, row.outputs) * scale, Math.min(row.inputs, row.outputs) * scale];
  const adapterThickness = Math.min(Math.max(settings.rank * scale, minAdapterThickness), gap - 1);
  const otherTargets = settings.targets.filter((target) => !row.parts.includes(target));
  const toggleTarget = () =>
    setSettings(view, { targets: row.targeted ? otherTargets : [...otherTargets, ...row.parts] });
  const canToggle = outline.isControlAllowed("targets") && otherTargets.length > 0 && !row.experts;
  return [
    drawText(x, y + 12, row.experts ? `${row.projection} ×${row.experts}` : row.projection, "bold"),
    drawText(x, y + 24, `${view.formatCount(row.inputs)}×${view.formatCount(row.outputs)}`, "muted text-small"),
    drawRect(x + gap, y + 28 + gap, width, height, "fill translucent none"),
    row.targeted
      ? drawPath(
          buildRectPath(x + gap, y + 27 + gap - adapterThickness, width, adapterThickness) +
            buildRectPath(x + gap - 1 - adapterThickness, y + 28 + gap, adapterThickness, height),
          "fill lora",
        )
      : nothing,
    canToggle
      ? svg`<path d=${buildRectPath(x, y, slotWidth - 4, 28 + gap + height)} class="hit-area" @click=${toggleTarget}><title>${view.messages.sizing.layerHint}</title></path>`
      : nothing,
  ];
}

export function drawLayer(view: SizingView, width: number): Drawing {
  const { tables, messages } = view;
  const [counts] = tables.counts;
  if (!counts) return { height: 0, marks: [] };
  const readouts = drawReadouts(
    [
      { label: messages.sizing.trained, value: view.formatCount(counts.trainable) },
      {
        label: messages.sizing.realShare,
        value: view.formatPercent(counts.share),
        fraction: counts.share,
        series: "lora",
      },
      {
        label: messages.sizing.lessonShare,
        value: view.formatPercent(counts.lessonShare),
        fraction: counts.lessonShare,
        series: "lora",
      },
    ],
    width,
    130,
  );
  const attentionMatrixCount = tables.projections.findIndex(({ projection }) => projection === "o") + 1;
  const groups = [
    { title: messages.sizing.attention, rows: tables.projections.slice(0, attentionMatrixCount) },
    { title: messages.sizing.feedForward, rows: tables.projections.slice(attentionMatrixCount) },
  ];
  const getSlotWidth = (rows: Row[]) => (width - 2 * gap) / rows.length;
  const scale = Math.min(
    ...groups.flatMap(({ rows }) =>
      rows.map((row) => (getSlotWidth(rows) - 2 * gap) / Math.max(row.inputs, row.outputs)),
    ),
  );
  const blocks = groups.map(({ title, rows }) => {
    const height = 68 + scale * Math.max(...rows.map((row) => Math.min(row.inputs, row.outputs)));
    const marks = [
      svg`<rect y="4" width=${width} height=${height - 4} rx="6" class="layer" />`,
      drawText(gap, 20, title, "muted"),
      rows.map((row, i) => drawProjection(view, row, gap + i * getSlotWidth(rows), 24, scale, getSlotWidth(rows))),
    ];
    return { height: height + 4, marks };
  });
  return stackDrawings(readouts, ...blocks);
}
