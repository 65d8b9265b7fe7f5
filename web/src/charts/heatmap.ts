import { svg, type TemplateResult } from "lit";
import type { Box } from "./layout.ts";
import { buildRectPath, drawPath } from "./shapes.ts";

const shadeCount = 8;

/** Cells are batched into one path per shade, so that thousands of them render quickly. */
export class Heatmap {
  readonly #paths = Array.from({ length: shadeCount }, () => "");

  /** `intensity` is in [0, 1]. Only exactly 0 is left blank. */
  addCell(x: number, y: number, width: number, height: number, intensity: number): void {
    if (intensity > 0)
      this.#paths[Math.min(Math.floor(intensity * shadeCount), shadeCount - 1)] += buildRectPath(x, y, width, height);
  }

  drawCells(series: string): TemplateResult[] {
    return this.#paths.map(
      (pathData, shade) => svg`<path d=${pathData} class="fill ${series}" fill-opacity=${(shade + 1) / shadeCount} />`,
    );
  }
}

/** A weight of this multiple of `saturationValue` or more counts as diverged. */
const divergenceFactor = 20;

/**
 * Draws the row-major matrix `values`, shaded by magnitude up to `saturationValue`. If `isTransposed`, rows run along x.
 * Entries that are null or at least `limit` in magnitude are drawn in the error colour.
 */
export function drawWeightMap(
  values: readonly (number | null)[],
  columnCount: number,
  box: Box,
  saturationValue: number,
  series: string,
  isTransposed: boolean,
  limit = divergenceFactor * saturationValue,
): unknown {
  const rowCount = values.length / columnCount;
  const [width, height] = [
    (box.right - box.left) / (isTransposed ? rowCount : columnCount),
    (box.bottom - box.top) / (isTransposed ? columnCount : rowCount),
  ];
  const [normal, diverged] = [new Heatmap(), new Heatmap()];
  values.forEach((value, i) => {
    const [row, column] = [Math.floor(i / columnCount), i % columnCount];
    const magnitude = value === null ? Infinity : Math.abs(value);
    (magnitude >= limit ? diverged : normal).addCell(
      box.left + (isTransposed ? row : column) * width,
      box.top + (isTransposed ? column : row) * height,
      width,
      height,
      Math.min(magnitude / saturationValue, 1),
    );
  });
  const background = buildRectPath(box.left, box.top, box.right - box.left, box.bottom - box.top);
  return svg`<g class="heatmap">${drawPath(background, "background")}${normal.drawCells(series)}${diverged.drawCells("error-series")}</g>`;
}
