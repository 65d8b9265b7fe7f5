// MathML formulas. A symbol and the figure's marks that share its `data-symbol` are highlighted together.
import { html, mathml, svg, type TemplateResult } from "lit";

/** `contents` must be made with Lit's `mathml` tag. Each formula is one unbreakable line. */
export const renderFormula = (...contents: unknown[]): TemplateResult =>
  html`<math displaystyle="true"><mrow>${contents}</mrow></math>`;

export const renderIdentifier = (name: string): unknown => mathml`<mi>${name}</mi>`;
export const renderNumber = (text: string): unknown => mathml`<mn>${text}</mn>`;
export const renderOperator = (text: string): unknown => mathml`<mo stretchy="false">${text}</mo>`;
export const renderMathText = (text: string): unknown => mathml`<mtext>${text}</mtext>`;
export const renderFraction = (numerator: unknown, denominator: unknown): unknown =>
  mathml`<mfrac><mrow>${numerator}</mrow><mrow>${denominator}</mrow></mfrac>`;

/** Ties part of a formula to `symbols`, a space-separated list. `series` is the class that sets its colour, such as "lora". */
export const renderSymbol = (symbols: string, series: string, contents: unknown): unknown =>
  mathml`<mrow class="symbol ${series}" data-symbol=${symbols} tabindex="0">${contents}</mrow>`;

/** Ties SVG marks to `symbols`. */
export const drawSymbol = (symbols: string, marks: unknown): unknown => svg`<g data-symbol=${symbols}>${marks}</g>`;

const getSymbols = (element: Element | null) => element?.getAttribute("data-symbol")?.split(" ") ?? [];

/** Handler of `pointerover`, `pointerleave`, `focusin` and `focusout` on an ancestor of a formula and its figure. */
export function highlightSymbol(event: Event): void {
  const { type, target, currentTarget } = event;
  const symbols = getSymbols((target as Element).closest("[data-symbol]"));
  // A tap also lifts the pointer and moves the focus, neither of which may clear its highlight.
  if (
    type === "pointerleave"
      ? (event as PointerEvent).pointerType === "touch"
      : type !== "pointerover" && symbols.length === 0
  )
    return;
  const activeSymbols = type === "pointerleave" || type === "focusout" ? [] : symbols;
  for (const element of (currentTarget as Element).querySelectorAll("[data-symbol]")) {
    const isActive = getSymbols(element).some((symbol) => activeSymbols.includes(symbol));
    if (activeSymbols.length === 0) element.removeAttribute("data-highlight");
    else element.setAttribute("data-highlight", isActive ? "on" : "off");
  }
}
