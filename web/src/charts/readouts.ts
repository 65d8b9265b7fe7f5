import { nothing } from "lit";
import type { Drawing } from "./layout.ts";
import { drawRect, drawText } from "./shapes.ts";

export interface Readout {
  label: string;
  value: string;
  /** In [0, 1]. If present, a bar is drawn under the value. */
  fraction?: number | undefined;
  series?: string;
}

const rowHeight = 50;
const gap = 12;

/** Large labelled numbers in one row, or in two if each would get less than `minWidth`. */
export function drawReadouts(readouts: Readout[], width: number, minWidth = 100): Drawing {
  const columnCount = width / readouts.length >= minWidth ? readouts.length : Math.ceil(readouts.length / 2);
  const columnWidth = (width + gap) / columnCount;
  const marks = readouts.map(({ label, value, fraction, series = "" }, i) => {
    const [x, y] = [(i % columnCount) * columnWidth, Math.floor(i / columnCount) * rowHeight];
    const drawBar = (barFraction: number, classes: string) =>
      drawRect(x, y + 39, (columnWidth - gap) * Math.min(barFraction, 1), 4, classes);
    return [
      drawText(x, y + 12, label, "muted"),
      drawText(x, y + 33, value, "text-large"),
      fraction === undefined ? nothing : [drawBar(1, "track"), drawBar(fraction, `fill ${series}`)],
    ];
  });
  return { height: Math.ceil(readouts.length / columnCount) * rowHeight, marks };
}
