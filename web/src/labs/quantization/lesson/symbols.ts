import { svg } from "lit";
import { drawSymbol, renderSymbol } from "../../../components/formula.ts";

/** The series class that colours each symbol, both in its formula and in its figure. */
const symbolSeries = {
  memory: "topic",
  parameters: "full",
  bits: "frozen",
  weight: "topic",
  scale: "frozen",
  code: "full",
  restored: "lora",
  error: "error-series",
  tensorScale: "frozen",
  blockScale: "lora",
  outlier: "error-series",
  blockSize: "lora",
  codeBits: "full",
  scaleBits: "frozen",
};

export type SymbolName = keyof typeof symbolSeries;

export const renderSymbolPart = (name: SymbolName, contents: unknown): unknown =>
  renderSymbol(name, symbolSeries[name], contents);

export const drawSymbolPart = (name: SymbolName, marks: unknown): unknown =>
  drawSymbol(name, svg`<g class=${symbolSeries[name]}>${marks}</g>`);
