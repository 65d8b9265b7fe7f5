import { least } from "d3-array";
import { nothing, svg } from "lit";
import {
  buildCirclePath,
  buildRectPath,
  createScale,
  type Drawing,
  drawCircle,
  drawPath,
  drawSegment,
  drawText,
  drawXTicks,
  estimateTextWidth,
  getExtent,
  type Point,
} from "../../../charts/index.ts";
import { setSettings } from "../../../components/render-context.ts";
import type { ResultView } from "../../../components/result-view.ts";
import { drawSymbolPart } from "./symbols.ts";

type QuantizationView = ResultView<"quantization">;

/** Each token with its largest weight, in ascending order of that weight. */
export const listLargestWeights = ({ tables }: QuantizationView): { token: string; weight: number }[] =>
  tables.weights.map(({ token, exact }) => ({ token, weight: Math.max(...exact) })).sort((a, b) => a.weight - b.weight);

/** Five significant digits, so that a formula's arithmetic can be followed at any bit width. */
export const formatSignificant = (view: QuantizationView, value: number): string =>
  view.formatCount(Number(value.toPrecision(5)));

/** Converts a pointer position to the coordinates of the element that handles `event`. */
function getEventPoint({ currentTarget, clientX, clientY }: MouseEvent): Point {
  const toLocal = (currentTarget as SVGGraphicsElement).getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toLocal);
  return [x, y];
}

/** The weights on a number line with the grid's levels, and the path of the picked weight to its level. */
export function drawRounding(view: QuantizationView, width: number): Drawing {
  const { tables, messages, outline } = view;
  const text = messages.quantizationFigures;
  const [picked] = tables.rounding;
  if (!picked) return { height: 0, marks: [] };
  const weights = listLargestWeights(view);
  const levels = tables.grid[0]?.levels ?? [];
  const usedLevels = tables.weights.map(({ rounded }) => Math.max(...rounded));
  const [lowestLevel, highestLevel] = getExtent(usedLevels);
  // The scale is drawn from the picked level to a neighbour: a level in use if there is one, on the weight's side if possible.
  const canPointUp = picked.restored < highestLevel || picked.code === 0;
  const pointsUp = canPointUp && (picked.error < 0 || picked.restored === lowestLevel);
  const neighbour = picked.restored + (pointsUp ? picked.scale : -picked.scale);
  const domain = getExtent([...weights.map(({ weight }) => weight), lowestLevel, highestLevel, neighbour]);
  const x = createScale({ domain }, 26, width - 26);
  const [top, dotsBottom] = [24, width < 500 ? 76 : 120];
  const [errorY, scaleY, axisY] = [dotsBottom + 30, dotsBottom + 58, dotsBottom + 68];
  // The y coordinate is only jitter: a golden-ratio sequence.
  const dots = weights.map(({ token, weight }, i) => ({
    token,
    center: [x(weight), top + 10 + ((i * 0.618) % 1) * (dotsBottom - top - 10)] as Point,
  }));
  const pickNearest = (event: MouseEvent) => {
    const [eventX, eventY] = getEventPoint(event);
    const nearest = least(dots, ({ center }) => Math.hypot(center[0] - eventX, center[1] - eventY));
    if (nearest) setSettings(view, { token: nearest.token });
  };

  const visibleLevels = levels.flatMap((level, code) =>
    level > domain[0] - picked.scale / 100 && level < domain[1] + picked.scale / 100 ? [{ level, code }] : [],
  );
  const stepWidth = (picked.scale / (domain[1] - domain[0])) * (width - 52);
  const [weightX, restoredX] = [x(picked.weight), x(picked.restored)];
  const neighbourX = x(neighbour);
  const pickedCenter = dots.find(({ token }) => token === picked.token)?.center ?? [weightX, top];
  /** Centres `label` on `centerX`, but keeps it inside the figure. */
  const drawLabel = (centerX: number, y: number, label: string) => {
    const halfWidth = 0.55 * estimateTextWidth(label);
    return drawText(
      Math.min(Math.max(centerX, halfWidth), width - halfWidth),
      y,
      label,
      "anchor-middle bold halo series-text",
    );
  };
  const drawSideLabel = (y: number, label: string) => {
    const offset = 0.55 * estimateTextWidth(label) + 9;
    const [leftX, rightX] = [Math.min(weightX, restoredX) - offset, Math.max(weightX, restoredX) + offset];
    const isOnRight = leftX < offset || (picked.error < 0 && rightX < width - offset);
    return drawLabel(isOnRight ? rightX : leftX, y, label);
  };
  const hasLevelLabels = stepWidth >= 48;
  return {
    height: axisY + (hasLevelLabels ? 24 : 40),
    marks: [
      stepWidth >= 3
        ? drawPath(visibleLevels.map(({ level }) => `M${x(level)} ${top}V${axisY}`).join(""), "level-line")
        : nothing,
      drawSegment([0, axisY], [width, axisY], "axis"),
      hasLevelLabels
        ? visibleLevels
            .filter(({ level, code }) => code !== picked.code && Math.abs(x(level) - restoredX) >= 62)
            .map(({ level, code }) => [
              drawText(x(level), top - 8, String(code), "anchor-middle muted"),
              drawText(x(level), axisY + 17, view.formatReal(level), "anchor-middle muted"),
            ])
        : drawXTicks({ domain, format: view.formatShort }, x, axisY),
      drawPath(dots.map(({ center }) => buildCirclePath(center, 3)).join(""), "fill half-opaque topic"),
      drawSymbolPart("restored", [
        drawSegment([restoredX, top], [restoredX, axisY], "line"),
        drawCircle([restoredX, errorY], 5, "fill"),
        drawLabel(restoredX, axisY + (hasLevelLabels ? 17 : 34), `ŵ = ${view.formatReal(picked.restored)}`),
      ]),
      drawSymbolPart("code", drawLabel(restoredX, top - 8, `q = ${picked.code}`)),
      drawSymbolPart("scale", [
        drawPath(`M${restoredX} ${scaleY}H${neighbourX}m0 -5v10`, "line"),
        drawLabel((restoredX + neighbourX) / 2, scaleY - 6, `s = ${formatSignificant(view, picked.scale)}`),
      ]),
      drawSymbolPart("weight", [
        drawSegment(pickedCenter, [weightX, errorY], "line dash3"),
        drawCircle(pickedCenter, 6.5, "marker"),
        drawSideLabel(pickedCenter[1] + 4, `w = ${view.formatReal(picked.weight)}`),
      ]),
      drawSymbolPart("error", [
        drawSegment([weightX, errorY], [restoredX, errorY], "line"),
        drawSideLabel(errorY + 4, `e = ${view.formatSigned(picked.error).replace("-", "−")}`),
      ]),
      outline.isControlAllowed("token")
        ? svg`<path d=${buildRectPath(0, top, width, dotsBottom - top + 10)} class="hit-area" @click=${pickNearest}><title>${text.pickHint}</title></path>`
        : nothing,
    ],
  };
}
