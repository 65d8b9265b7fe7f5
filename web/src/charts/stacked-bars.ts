import { sum } from "d3-array";
import { createScale } from "./axes.ts";
import type { Drawing } from "./layout.ts";
import type { LegendItem } from "./legend.ts";
import { drawRect, drawSegment, drawText } from "./shapes.ts";

export type SegmentStyle = [series: string, label: string];

export interface StackedBar {
  name: string;
  valueLabel: string;
  /** One size for each `SegmentStyle`. */
  segmentSizes: number[];
}

export const barRowHeight = 42;

export const createSegmentItems = (styles: SegmentStyle[]): LegendItem[] =>
  styles.map(([series, label]) => ({
    label,
    drawSymbol: ([x, y]) => drawRect(x - 6, y - 6, 12, 12, `fill ${series}`),
  }));

/** Horizontal bars on a common scale, each under its labels. A dashed line marks `limit`. */
export function drawStackedBars(bars: StackedBar[], styles: SegmentStyle[], width: number, limit?: number): Drawing {
  const maxSize = Math.max(limit ?? 0, ...bars.map(({ segmentSizes }) => sum(segmentSizes)));
  const x = createScale({ domain: [0, maxSize] }, 0, width - 2);
  const marks = bars.map(({ name, valueLabel, segmentSizes }, row) => {
    const top = row * barRowHeight;
    let offset = 0;
    const segments = segmentSizes.map((size, i) => {
      offset += size;
      return drawRect(x(offset - size), top + 21, x(size), 16, `fill ${styles[i]?.[0]}`);
    });
    return [
      drawText(0, top + 15, name, "bold"),
      drawText(width, top + 15, valueLabel, "anchor-end"),
      segments,
      limit === undefined ? [] : drawSegment([x(limit), top + 20], [x(limit), top + 40], "line dash2"),
    ];
  });
  return { height: bars.length * barRowHeight, marks };
}
