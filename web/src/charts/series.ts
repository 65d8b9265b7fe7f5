import { svg, type TemplateResult } from "lit";
import { buildCirclePath, drawPath, formatPoint, type Point } from "./shapes.ts";

/** Marker shapes and line styles, which distinguish series without relying on colour. */

const square = "m-4.5 -4.5h9v9h-9z";
const triangle = "m0 -6l6 10.500h-12z";
const diamond = "m0 -6l6 6l-6 6l-6 -6z";
/** Keyed by the series' CSS class. Any other series is a circle. */
const markerShapes: Record<string, string> = {
  full: square,
  team: square,
  frozen: triangle,
  urgency: triangle,
  none: diamond,
};

export function drawMarker(center: Point, series: string, tooltip = ""): TemplateResult {
  const shape = markerShapes[series];
  const pathData = shape ? `M${formatPoint(center)}${shape}` : buildCirclePath(center, 4.75);
  return svg`<path d=${pathData} class="marker ${series}"><title>${tooltip}</title></path>`;
}

/** The marker of a diverged run. */
export const drawCross = ([x, y]: Point, series: string): TemplateResult =>
  drawPath(`M${x - 5} ${y - 5}l10 10m0 -10l-10 10`, `line ${series}`);

/** LoRA lines cycle through 5 colours and 4 dash patterns, so 20 values of `loraIndex` are distinct. */
export const getLineClasses = (method: string, loraIndex: number): string =>
  method === "lora" ? `line lora palette${loraIndex % 5} dash${loraIndex % 4}` : `line ${method}`;
