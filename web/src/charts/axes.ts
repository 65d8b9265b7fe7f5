import { extent } from "d3-array";
import { type ScaleContinuousNumeric, scaleLinear, scaleLog } from "d3-scale";
import type { TemplateResult } from "lit";
import { estimateTextWidth } from "./labels.ts";
import type { Box } from "./layout.ts";
import { drawSegment, drawText, type Point } from "./shapes.ts";

export interface Axis {
  domain: [number, number];
  isLog?: boolean;
  /** By default, d3 chooses ticks for the available length. */
  ticks?: number[];
  format(value: number): string;
}

type Scale = ScaleContinuousNumeric<number, number>;

export const createAccuracyAxis = (format: Axis["format"]): Axis => ({
  domain: [0, 1],
  ticks: [0, 0.2, 0.4, 0.6, 0.8, 1],
  format,
});

/** The minimum and maximum, or [0, 1] if `values` is empty. */
export function getExtent(values: number[]): [number, number] {
  const [low = 0, high = 1] = extent(values);
  return [low, high];
}

/** Maps `domain` to the range from `start` to `end`, with clamping. */
export const createScale = ({ domain, isLog }: Pick<Axis, "domain" | "isLog">, start: number, end: number): Scale =>
  (isLog ? scaleLog() : scaleLinear()).domain(domain).range([start, end]).clamp(true);

function getTicks(axis: Axis, count: number): number[] {
  if (axis.ticks) return axis.ticks;
  if (!axis.isLog) return scaleLinear().domain(axis.domain).ticks(Math.max(count, 2));
  // A log scale returns every tick, and its formatter returns "" for those that would be too dense.
  const scale = scaleLog().domain(axis.domain);
  const formatTick = scale.tickFormat(Math.max(count, 3), String as never);
  return scale.ticks().filter((tick) => formatTick(tick) !== "");
}

/** Omits each tick whose label would overlap the previous one. */
export function drawXTicks(axis: Axis, x: Scale, y: number): TemplateResult[] {
  const [left = 0, right = 0] = axis.domain.map(x);
  let nextFreeX = Number.NEGATIVE_INFINITY;
  return getTicks(axis, (right - left) / 70).flatMap((tick) => {
    const label = axis.format(tick);
    if (x(tick) - estimateTextWidth(label) / 2 < nextFreeX) return [];
    nextFreeX = x(tick) + estimateTextWidth(label) / 2 + 3;
    return [
      drawSegment([x(tick), y], [x(tick), y + 4], "axis"),
      drawText(x(tick), y + 17, label, "anchor-middle muted"),
    ];
  });
}

/** A titled plot area with its scales. `marks` holds the title, grid and axes. */
export class Panel {
  readonly x: Scale;
  readonly y: Scale;
  readonly area: Box;
  readonly marks: unknown[];

  constructor(box: Box, title: string, xLabel: string, xAxis: Axis, yAxis: Axis) {
    const yTicks = getTicks(yAxis, (box.bottom - box.top) / 60);
    const gutter = Math.max(0, ...yTicks.map((tick) => estimateTextWidth(yAxis.format(tick)))) + 8;
    const area = { left: box.left + gutter, right: box.right - 8, top: box.top + 32, bottom: box.bottom - 42 };
    this.area = area;
    this.x = createScale(xAxis, area.left + 8, area.right - 8);
    this.y = createScale(yAxis, area.bottom, area.top);
    this.marks = [
      drawText(box.left, box.top + 14, title, "bold"),
      yTicks.map((tick) => [
        this.drawRule(tick, "grid"),
        drawText(area.left - 6, this.y(tick) + 4, yAxis.format(tick), "anchor-end muted"),
      ]),
      drawSegment([area.left, area.bottom], [area.right, area.bottom], "axis"),
      drawXTicks(xAxis, this.x, area.bottom),
      drawText((area.left + area.right) / 2, area.bottom + 34, xLabel, "anchor-middle muted"),
    ];
  }

  /** Converts data coordinates to SVG coordinates. */
  toPoint(x: number, y: number): Point {
    return [this.x(x), this.y(y)];
  }

  /** A horizontal line across the plot area at the data coordinate `y`. */
  drawRule(y: number, classes: string): TemplateResult {
    return drawSegment([this.area.left, this.y(y)], [this.area.right, this.y(y)], classes);
  }
}
