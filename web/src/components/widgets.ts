import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";

export const renderButton = (label: unknown, onClick: (button: Element) => unknown, classes = ""): TemplateResult =>
  html`<button type="button" class=${classes} @click=${(event: Event) => onClick(event.currentTarget as Element)}>${label}</button>`;

export function renderSelect(
  label: string,
  options: [value: string, label: string][],
  value: string,
  onSelect: (value: string) => void,
): TemplateResult {
  return html`<label class="control"><span>${label}</span><select @change=${(event: Event) => onSelect((event.target as HTMLSelectElement).value)}>
    ${options.map(([optionValue, text]) => html`<option value=${optionValue} .selected=${live(optionValue === value)}>${text}</option>`)}
  </select></label>`;
}

export const renderCheckbox = (
  label: unknown,
  isChecked: boolean,
  onChange: (isChecked: boolean) => void,
): TemplateResult =>
  html`<label class="checkbox"><input type="checkbox" .checked=${live(isChecked)}
    @change=${(event: Event) => onChange((event.target as HTMLInputElement).checked)}>${label}</label>`;

export const renderToggle = (label: unknown, isPressed: boolean, onClick: () => void, classes = ""): TemplateResult =>
  html`<button type="button" class=${classes} aria-pressed=${isPressed} @click=${onClick}>${label}</button>`;

export const renderNotice = (classes: string, text: unknown, ...actions: unknown[]): TemplateResult =>
  html`<div class="notice ${classes}"><span>${text}</span>${actions}</div>`;

interface EntryFieldOptions {
  id: string;
  label: string;
  /** The button's label. */
  action: string;
  mode: "text" | "decimal";
  maxLength: number;
}

/** A text input with a submit button. It is not a `<form>`, because a sandboxed frame silently blocks submission. */
export function renderEntryField(
  { id, label, action, mode, maxLength }: EntryFieldOptions,
  onSubmit: (text: string) => void,
): TemplateResult {
  const submitFrom = (element: Element) => onSubmit(element.parentElement?.querySelector("input")?.value ?? "");
  const handleKeydown = ({ key, target }: KeyboardEvent) => key === "Enter" && submitFrom(target as Element);
  return html`<div class="control full-width submit-field"><label class="label" for=${id}>${label}</label><div class="input-group">
    <input id=${id} type="text" inputmode=${mode} maxlength=${maxLength} autocomplete="off" autocapitalize="off" spellcheck="false" @keydown=${handleKeydown}>
    ${renderButton(action, submitFrom, "primary")}</div></div>`;
}

interface FilePickerOptions {
  classes?: string;
  picksOne?: boolean;
  picksDirectory?: boolean;
}

/** The input is reset after each pick, so that picking the same files again fires another change event. */
export function renderFilesPicker(
  label: string,
  onPick: (files: File[]) => unknown,
  { classes = "", picksOne = false, picksDirectory = false }: FilePickerOptions,
): TemplateResult {
  const handleChange = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    if (input.files?.length) onPick([...input.files]);
    input.value = "";
  };
  return html`<label class="button ${classes}">${label}<input type="file" class="visually-hidden" ?multiple=${!picksOne} ?webkitdirectory=${picksDirectory} @change=${handleChange}></label>`;
}

export const renderFilePicker = (label: string, onPick: (file: File) => unknown, classes = ""): TemplateResult =>
  renderFilesPicker(label, ([file]) => onPick(file as File), { classes, picksOne: true });
