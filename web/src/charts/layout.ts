import { svg } from "lit";
import { drawText } from "./shapes.ts";

/** SVG content laid out for a given width, from y = 0 to `height`. */
export interface Drawing {
  height: number;
  marks: unknown[];
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Boxes for `count` panels: in one row if each gets `minWidth`, otherwise in one column. */
export function computePanelBoxes(width: number, top: number, count: number, height: number, minWidth: number): Box[] {
  const gap = width < 500 ? 8 : 28;
  const columnCount = (width + gap) / count - gap >= minWidth ? count : 1;
  const boxWidth = (width + gap) / columnCount - gap;
  return Array.from({ length: count }, (_, i) => {
    const [x, y] = [(i % columnCount) * (boxWidth + gap), top + Math.floor(i / columnCount) * height];
    return { left: x, right: x + boxWidth, top: y, bottom: y + height };
  });
}

export const getBottom = (boxes: Box[]): number => boxes.at(-1)?.bottom ?? 0;

/** Stacks `drawings` vertically. */
export function stackDrawings(...drawings: Drawing[]): Drawing {
  let bottom = 0;
  const groups = drawings.map(({ height, marks }) => {
    bottom += height;
    return svg`<g transform="translate(0 ${bottom - height})">${marks}</g>`;
  });
  return { height: bottom, marks: groups };
}

/** Replaces a figure that has no data. */
export const drawPlaceholder = (message: string): Drawing => ({
  height: 30,
  marks: [drawText(0, 18, message, "muted")],
});
