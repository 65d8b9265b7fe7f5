import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { deriveLabSeed } from "#wasm/exercises";
import { formatProblem } from "#wasm/locales";
import type { RawSettings, Setting, SettingName } from "#wasm/schema";
import type { ControlConfig } from "../state/lab-config.ts";
import { getUnalignedNames } from "../state/linked-settings.ts";
import { isControlEffective } from "../state/settings.ts";
import { formatChoice, formatSettingValue } from "./provenance.ts";
import { createLabelFormatter, type RenderContext, setSettings } from "./render-context.ts";
import { createViewSlot } from "./view-state.ts";
import { renderButton, renderCheckbox, renderSelect, renderToggle } from "./widgets.ts";

/** Renders the control for any setting, chosen from its declaration. */

const validationDelayMilliseconds = 700;
const randomSeedLimit = 1e8;

const areChipsOpenSlot = createViewSlot(false);
const validationTimeoutSlot = createViewSlot<ReturnType<typeof setTimeout> | undefined>(undefined);

const getControlId = (name: string, { idPrefix = "" }: RenderContext) => idPrefix + name;

const getControlConfig = (name: SettingName, { store }: RenderContext): ControlConfig =>
  store.config.controls?.[name] ?? {};

function getValidationMessage(name: string, { store, messages }: RenderContext): string | undefined {
  const { problem, isSettled } = store.state.fieldEdits[name] ?? {};
  if (!problem || !isSettled) return undefined;
  if (problem.code !== "badValue") return formatProblem(problem, messages, createLabelFormatter(messages));
  return problem.setting.offers === "pieces"
    ? messages.controls.unknownToken
    : messages.controls.mustBe(messages.formatAllowedValues(problem.setting, createLabelFormatter(messages)));
}

function renderTextInput(
  setting: Setting,
  value: unknown,
  context: RenderContext,
  placeholder?: string,
): TemplateResult {
  const { store, viewState, messages } = context;
  const { name, type, maxItems, unit, min, choices } = setting;
  const id = getControlId(name, context);
  const handleInput = (event: Event) => {
    store.dispatch({ type: "editField", name, text: (event.target as HTMLInputElement).value, marks: messages });
    clearTimeout(viewState.get(validationTimeoutSlot));
    const settleField = () => store.dispatch({ type: "settleField", name });
    viewState.set(validationTimeoutSlot, setTimeout(settleField, validationDelayMilliseconds));
  };
  const commitField = () => store.state.fieldEdits[name] && store.dispatch({ type: "blurField", name });
  const isPlainNumber = maxItems === 0 && unit === "none" && min >= 0;
  const inputMode = (isPlainNumber && { integer: "numeric", real: "decimal" }[type as string]) || "text";
  return html`<input id=${id} name=${name} type="text" inputmode=${inputMode} autocomplete="off" autocapitalize="off" spellcheck="false"
      list=${type === "choice" ? `${id}-choices` : nothing} placeholder=${name === "sentence" && !store.plan.dataset ? messages.sentence.example : (placeholder ?? nothing)}
      aria-describedby="${id}-help" aria-invalid=${getValidationMessage(name, context) ? "true" : "false"}
      .value=${live(store.state.fieldEdits[name]?.text ?? formatSettingValue(value, setting, messages))}
      @input=${handleInput} @blur=${commitField} @keydown=${({ key }: KeyboardEvent) => key === "Enter" && commitField()}>
    ${type === "choice" ? html`<datalist id="${id}-choices">${choices.map((choice) => html`<option value=${choice}></option>`)}</datalist>` : nothing}`;
}

/** One toggle for each suggested or current item. The last item cannot be removed. */
export function renderListChips(name: SettingName, context: RenderContext): unknown {
  const { store, viewState, messages } = context;
  const suggested = getControlConfig(name, context).chips;
  if (!suggested || !isControlEffective(store.plan, name)) return nothing;
  const items = (store.plan.settings as RawSettings)[name] as number[];
  const compareItems = (a: number, b: number) => (a - b) * Math.sign((suggested[1] ?? 0) - (suggested[0] ?? 0));
  const toggleItem = (item: number) => {
    const nextItems = items.includes(item)
      ? items.filter((other) => other !== item)
      : [...items, item].sort(compareItems);
    if (nextItems.length > 0) setSettings(context, { [name]: nextItems });
  };
  const chips = [...new Set([...suggested, ...items])]
    .sort(compareItems)
    .map((item) => renderToggle(item, items.includes(item), () => toggleItem(item)));
  return html`<div class="toggle-group list-chips ${viewState.get(areChipsOpenSlot) ? "open" : ""}" role="group" aria-label=${messages.controls.addOrRemove(messages.settings[name][0])}>${chips}</div>`;
}

/** An alphanumeric student id is not a valid seed, so this offers the seed that the answer key derives from it. */
function renderIdAsSeedButton(context: RenderContext): unknown {
  const text = context.store.state.fieldEdits.seed?.text.trim() ?? "";
  if (!getValidationMessage("seed", context) || !/^(?=.*\p{L})(?=.*\d)[\p{L}\d]+$/u.test(text)) return nothing;
  return renderButton(
    context.messages.controls.useAsStudentId,
    () => setSettings(context, { seed: deriveLabSeed(text) }),
    "link",
  );
}

export const setRandomSeed = (context: RenderContext): void =>
  setSettings(context, { seed: Math.floor(Math.random() * randomSeedLimit) });

function renderInputButton(name: SettingName, context: RenderContext, isInPanel: boolean): unknown {
  const { viewState, messages } = context;
  if (name === "seed") return renderButton(messages.controls.newSeed, () => setRandomSeed(context), "small");
  if (isInPanel || !getControlConfig(name, context).chips) return nothing;
  const isOpen = viewState.get(areChipsOpenSlot);
  return html`<button type="button" class="small list-chips-toggle" aria-expanded=${isOpen} aria-label=${messages.controls.addOrRemove(messages.settings[name][0])}
    @click=${() => viewState.update(areChipsOpenSlot, !isOpen)}>±</button>`;
}

function getResolvedMinimum(name: SettingName, context: RenderContext): number | undefined {
  const { status } = context.store;
  const report =
    status.kind === "done"
      ? status.report
      : status.kind === "running"
        ? (status.partialReport ?? status.previousReport)
        : undefined;
  return report?.tables.findings?.find(({ id }) => id === getControlConfig(name, context).derivedByFinding)?.value;
}

/** A text field for an exact value, beside a slider. Both display the derived value if there is one. */
function renderMinimumInputs(setting: Setting, rawValue: number, context: RenderContext): TemplateResult {
  const { name, max } = setting;
  const value = rawValue < 0 ? getResolvedMinimum(name, context) : rawValue;
  const handleInput = (event: Event) =>
    setSettings(context, { [name]: (event.target as HTMLInputElement).valueAsNumber });
  return html`${renderTextInput(setting, value ?? "", context)}
    <input type="range" aria-label=${context.messages.settings[name][0]} min="0" max=${max} step="0.01" .value=${live(String(value ?? 0))} @input=${handleInput}>`;
}

/** Names what a leader's slider does not currently determine, with a button that aligns it. */
function renderUnalignedNotice({ name: leader }: Setting, context: RenderContext): unknown {
  const { store, messages } = context;
  const { state, outline, plan } = store;
  const names = leader === outline.settingLink?.leader ? getUnalignedNames(state, outline, plan) : [];
  if (names.length === 0) return nothing;
  const settings = plan.settings as RawSettings;
  const entries = plan.declarations
    .filter(({ name }) => names.includes(name))
    .map(
      (setting) =>
        `${messages.settings[setting.name][0]} = ${formatSettingValue(settings[setting.name], setting, messages)}`,
    );
  const clearedFollowers = names.filter((name) => name !== outline.settingLink?.list).map((name) => [name, undefined]);
  const alignFollowers = () =>
    setSettings(context, { ...Object.fromEntries(clearedFollowers), [leader]: settings[leader] });
  return html`<small class="unaligned-settings">${messages.controls.setSeparately(entries.join(" · "))}
    ${renderButton(messages.controls.useEverywhere(String(settings[leader])), alignFollowers, "link")}</small>`;
}

function renderSlider(setting: Setting, context: RenderContext): TemplateResult {
  const { plan, outline } = context.store;
  const { name } = setting;
  const { slider } = getControlConfig(name, context);
  const max = slider?.getMax?.(plan.settings);
  const resetNames = slider?.resets?.filter(outline.isControlAllowed) ?? [];
  const extraSettings = Object.fromEntries(resetNames.map((resetName) => [resetName, undefined]));
  const value = Number((plan.settings as RawSettings)[name]);
  const id = getControlId(name, context);
  return html`<div class="control slider is-${name}">
    <label for=${id}>${context.messages.settings[name][0]}</label>
    <input id=${id} name=${name} type="range" min=${setting.min} max=${Math.max(max ?? setting.max, value)} step="1"
      .value=${live(String(value))} @input=${(event: Event) => setSettings(context, { ...extraSettings, [name]: Number((event.target as HTMLInputElement).value) })}>
    <b aria-hidden="true">${formatSettingValue(value, setting, context.messages)}</b>
  </div>${renderUnalignedNotice(setting, context)}`;
}

export function renderControl(name: SettingName, context: RenderContext, showsHint = false): unknown {
  const { store, messages } = context;
  const { plan } = store;
  const setting = plan.declarations.find((declaration) => declaration.name === name);
  if (!setting || !isControlEffective(plan, name)) return nothing;
  const [label, hint] = messages.settings[name];
  const value = (plan.settings as RawSettings)[name];
  const setValue = (newValue: unknown) => setSettings(context, { [name]: newValue });
  const { type, choices, maxItems, choiceKind } = setting;
  const id = getControlId(name, context);
  const help = html`<div id="${id}-help" class="help"><small class=${showsHint ? "" : "visually-hidden"}>${hint}</small><small class="error-text" aria-live="polite">${getValidationMessage(name, context)}</small>${name === "seed" ? renderIdAsSeedButton(context) : nothing}</div>`;

  if (type === "choice" && maxItems > 0) {
    const selected = value as string[];
    const toggleChoice = (choice: string, isChecked: boolean) =>
      setValue(choices.filter((other) => (other === choice ? isChecked : selected.includes(other))));
    const { choiceOrder = [] } = getControlConfig(name, context);
    const orderedChoices = choices.toSorted((a, b) => choiceOrder.indexOf(a) - choiceOrder.indexOf(b));
    return html`<fieldset class="control full-width"><legend>${label}</legend>
      ${orderedChoices.map((choice) => renderCheckbox(formatChoice(choice, setting, plan, messages), selected.includes(choice), (isChecked) => toggleChoice(choice, isChecked)))}${help}</fieldset>`;
  }
  if (type === "choice" && choiceKind !== "tokens") {
    const options = choices.map((choice): [string, string] => [choice, formatChoice(choice, setting, plan, messages)]);
    return html`<div class="control select-control">${renderSelect(label, options, String(value), setValue)}${help}</div>`;
  }
  const { slider, derivedByFinding, getImpliedRank } = getControlConfig(name, context);
  if (slider) return renderSlider(setting, context);
  const isMinimum = derivedByFinding !== undefined;
  const followsRank = getImpliedRank !== undefined && value === 0;
  const displayedValue = followsRank ? (getImpliedRank(plan.settings) ?? "") : value;
  const inputs = isMinimum
    ? renderMinimumInputs(setting, Number(value), context)
    : [
        renderTextInput(setting, displayedValue, context, getImpliedRank && "= rank"),
        renderInputButton(name, context, showsHint),
      ];
  return html`<div class="control is-${name} ${type === "text" ? "full-width" : ""} ${isMinimum ? "minimum" : ""}">
    <label class="label" for=${id} title=${hint}>${label}</label>
    <div class="input-group">${inputs}</div>${followsRank ? html`<small>${messages.controls.followsRank}</small>` : nothing}${help}
  </div>`;
}
