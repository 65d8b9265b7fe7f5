import { svg, type TemplateResult } from "lit";

/** `buildXPath` returns SVG path data, which can be concatenated into one element. `drawX` returns an element. */

export type Point = [x: number, y: number];

const roundCoordinate = (value: number) => Math.round(value * 100) / 100;

export const formatPoint = ([x, y]: Point): string => `${roundCoordinate(x)} ${roundCoordinate(y)}`;

export const buildRectPath = (x: number, y: number, width: number, height: number): string =>
  `M${formatPoint([x, y])}h${roundCoordinate(width)}v${roundCoordinate(height)}h${roundCoordinate(-width)}z`;

export const buildLinePath = (points: Point[]): string =>
  points.map((point, i) => `${i ? "L" : "M"}${formatPoint(point)}`).join("");

export const buildCirclePath = ([x, y]: Point, radius: number): string =>
  `M${formatPoint([x - radius, y])}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

export const drawText = (x: number, y: number, label: string, classes = ""): TemplateResult =>
  svg`<text x=${x} y=${y} class=${classes}>${label}</text>`;

export const drawPath = (pathData: string, classes: string): TemplateResult =>
  svg`<path d=${pathData} class=${classes} />`;

export const drawRect = (x: number, y: number, width: number, height: number, classes: string): TemplateResult =>
  drawPath(buildRectPath(x, y, width, height), classes);

export const drawCircle = (center: Point, radius: number, classes: string): TemplateResult =>
  drawPath(buildCirclePath(center, radius), classes);

export const drawLine = (points: Point[], classes: string): TemplateResult => drawPath(buildLinePath(points), classes);

export const drawSegment = (start: Point, end: Point, classes: string): TemplateResult =>
  drawLine([start, end], classes);
