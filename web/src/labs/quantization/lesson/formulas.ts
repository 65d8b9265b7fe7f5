import { mathml, nothing } from "lit";
import {
  renderFormula,
  renderFraction,
  renderIdentifier,
  renderMathText,
  renderNumber,
  renderOperator,
} from "../../../components/formula.ts";
import type { ResultView } from "../../../components/result-view.ts";
import { formatSignificant } from "./rounding-figure.ts";
import { renderSymbolPart, type SymbolName } from "./symbols.ts";

/** Each formula shows its symbols, then the same expression with the numbers of a core table. */

type QuantizationView = ResultView<"quantization">;

const [equals, times, plus, minus] = ["=", "·", "+", "−"].map(renderOperator);

const renderVariable = (name: SymbolName, letter: string) => renderSymbolPart(name, renderIdentifier(letter));
const renderSigned = (text: string) => renderNumber(text.replace(/^-/, "−"));
const renderValue = (name: SymbolName, text: string) => renderSymbolPart(name, renderSigned(text));
const renderPower = (base: string, exponent: string) =>
  mathml`<msup>${renderNumber(base)}${renderNumber(exponent)}</msup>`;
const renderCall = (name: string, argument: unknown) => [
  renderIdentifier(name),
  renderOperator("("),
  argument,
  renderOperator(")"),
];
/** A negative operand is parenthesized, because it follows an operator. */
const renderOperand = (text: string) => renderNumber(text.startsWith("-") ? `(−${text.slice(1)})` : text);

export function renderFootprintFormula(view: QuantizationView): unknown {
  const [row] = view.tables.footprint;
  if (!row) return nothing;
  const renderGigabytes = (parameters: unknown, bits: unknown) =>
    renderFraction([parameters, times, bits], [renderNumber("8"), times, renderPower("10", "9")]);
  return [
    renderFormula(
      renderVariable("memory", "M"),
      equals,
      renderGigabytes(renderVariable("parameters", "N"), renderVariable("bits", "b")),
    ),
    renderFormula(
      equals,
      renderGigabytes(
        renderValue("parameters", view.formatCount(row.parameters)),
        renderValue("bits", String(row.bits)),
      ),
      equals,
      renderSymbolPart("memory", [renderNumber(view.formatShort(row.weightGigabytes)), renderMathText("\u00a0GB")]),
    ),
  ];
}

export function renderRoundingFormula(view: QuantizationView): unknown {
  const { rangeLow, rangeHigh, gridBits } = view.settings;
  const [row] = view.tables.rounding;
  if (!row) return nothing;
  const low = renderOperand(formatSignificant(view, rangeLow));
  // The start of the grid is written out only if it is not zero.
  const subtractLow = (weight: unknown) => (rangeLow === 0 ? weight : [weight, minus, low]);
  const addLow = (product: unknown) => (rangeLow === 0 ? product : [product, plus, low]);
  const rounding = view.getFinding("weightClipped") ? "clamp" : "round";
  const [w, s, q, restored] = [
    renderVariable("weight", "w"),
    renderVariable("scale", "s"),
    renderVariable("code", "q"),
    renderSymbolPart("restored", mathml`<mover accent="true">${renderIdentifier("w")}${renderOperator("ˆ")}</mover>`),
  ];
  const scaleValue = renderValue("scale", formatSignificant(view, row.scale));
  const quotient = renderSigned(view.formatReal(row.quotient, 2));
  const codeValue = renderValue("code", String(row.code));
  const range = [renderSigned(formatSignificant(view, rangeHigh)), minus, low];
  const stepCount = [renderPower("2", String(gridBits)), minus, renderNumber("1")];
  return [
    renderFormula(w, equals, renderValue("weight", view.formatReal(row.weight))),
    renderFormula(s, equals, renderFraction(range, stepCount), equals, scaleValue),
    renderFormula(renderFraction(subtractLow(w), s), equals, quotient),
    renderFormula(q, equals, renderCall(rounding, quotient), equals, codeValue),
    renderFormula(
      restored,
      equals,
      addLow([q, times, s]),
      equals,
      renderValue("restored", view.formatReal(row.restored)),
    ),
    renderFormula(
      renderVariable("error", "e"),
      equals,
      restored,
      minus,
      w,
      equals,
      renderValue("error", view.formatSigned(row.error)),
    ),
  ];
}

export function renderScaleFormulas(view: QuantizationView): unknown {
  const text = view.messages.quantizationFigures;
  const hasLargestOutlier = view.getFinding("outlierConfined") !== undefined;
  return view.tables.blockScales.map(({ scheme, maxAbs, maxCode, scale }) => {
    const isPerTensor = scheme === "wholeMatrix";
    const name = isPerTensor ? "tensorScale" : "blockScale";
    const subscript = renderMathText(isPerTensor ? text.tensorSubscript : text.blockName(1));
    const largest = view.formatReal(maxAbs, 2);
    const divisor = renderNumber(String(maxCode));
    const magnitude = ["max", "\u2009|", "w", "|"].map(renderIdentifier);
    return renderFormula(
      renderSymbolPart(name, mathml`<msub>${renderIdentifier("s")}${subscript}</msub>`),
      equals,
      renderFraction(magnitude, divisor),
      equals,
      renderFraction(
        isPerTensor && hasLargestOutlier ? renderValue("outlier", largest) : renderNumber(largest),
        divisor,
      ),
      equals,
      renderValue(name, view.formatReal(scale, 2)),
    );
  });
}

export function renderBlockCostFormula(view: QuantizationView): unknown {
  const row = view.tables.blockSizes.find(({ blockSize }) => blockSize === view.settings.blockSize);
  if (!row) return nothing;
  const renderSum = (blockSize: unknown) => [
    renderValue("codeBits", String(row.codeBits)),
    plus,
    renderFraction(renderValue("scaleBits", String(row.scaleBits)), blockSize),
  ];
  return renderFormula(
    renderIdentifier("b"),
    equals,
    renderSum(renderVariable("blockSize", "B")),
    equals,
    renderSum(renderValue("blockSize", String(row.blockSize))),
    equals,
    renderNumber(view.formatReal(row.bitsPerWeight, 2)),
  );
}
