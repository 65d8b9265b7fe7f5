import { html, noChange, type TemplateResult } from "lit";
import { Directive, directive, type PropertyPart } from "lit/directive.js";

/** Sets `value` unless the field has focus, so that a render does not reformat a half-typed entry such as "0,0". */
const unlessFocused = directive(
  class extends Directive {
    render(value: string): string {
      return value;
    }

    override update({ element }: PropertyPart, [value]: [string]): unknown {
      if (!element.matches(":focus")) (element as HTMLInputElement).value = value;
      return noChange;
    }
  },
);

/** Calls `onInput` on each keystroke. A render on blur would move the control that is being clicked. */
export function renderTextField(
  label: string,
  value: string,
  onInput: (text: string) => void,
  rowCount = 1,
): TemplateResult {
  const handleInput = ({ target }: Event) => onInput((target as HTMLInputElement).value);
  const field =
    rowCount > 1
      ? html`<textarea rows=${rowCount} maxlength="2000" .value=${unlessFocused(value)} @input=${handleInput}></textarea>`
      : html`<input type="text" maxlength="200" .value=${unlessFocused(value)} @input=${handleInput}>`;
  return html`<label class="control full-width"><span>${label}</span>${field}</label>`;
}
