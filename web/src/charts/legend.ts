import { estimateTextWidth } from "./labels.ts";
import type { Drawing } from "./layout.ts";
import { drawCross, drawMarker } from "./series.ts";
import { drawCircle, drawSegment, drawText, type Point } from "./shapes.ts";

export interface LegendItem {
  label: string;
  drawSymbol(center: Point): unknown;
}

export const createMarkerItem = (series: string, label: string): LegendItem => ({
  label,
  drawSymbol: (center) => drawMarker(center, series),
});

export const createCrossItem = (label: string): LegendItem => ({
  label,
  drawSymbol: (center) => drawCross(center, ""),
});

export const createLineItem = (classes: string, label: string): LegendItem => ({
  label,
  drawSymbol: ([x, y]) => drawSegment([x - 9, y], [x + 9, y], classes),
});

export const createDotItem = (classes: string, radius: number, label: string): LegendItem => ({
  label,
  drawSymbol: (center) => drawCircle(center, radius, classes),
});

/** Lays out `items` from left to right, wrapping at `width`. */
export function drawLegend(items: LegendItem[], width: number): Drawing {
  let [x, y] = [0, 10];
  const marks = items.map(({ label, drawSymbol }) => {
    const itemWidth = 38 + estimateTextWidth(label);
    if (x > 0 && x + itemWidth - 16 > width) [x, y] = [0, y + 19];
    x += itemWidth;
    return [drawSymbol([x - itemWidth + 9, y]), drawText(x - itemWidth + 22, y + 4, label)];
  });
  return { height: y + 14, marks };
}
