// Reducers for the user's changes to settings.
import type { Plan } from "#wasm/runtime";
import { findSetting, parseSetting, type RawSettings, type Setting } from "#wasm/schema";
import { type NumberSymbols, normalizeText } from "#wasm/util";
import { getLabConfig, type IdentifiedSeries } from "./lab-config.ts";
import { propagateLeader } from "./linked-settings.ts";
import { Outline } from "./outline.ts";
import {
  filterSettings,
  getDependentSettingNames,
  isSameValue,
  type Planner,
  partitionValidSettings,
} from "./settings.ts";
import { type FieldEdit, getActiveFile, getRawSettings, type LabState } from "./state.ts";

const tokenLength = 5;

/** Binds `planner` to the current lab and dataset. */
export const bindPlanner =
  (state: LabState, planner: Planner) =>
  (rawSettings: RawSettings): Plan =>
    planner(state.lab, rawSettings, getActiveFile(state)?.dataset);

const getConfig = ({ configs, lab }: LabState) => getLabConfig(configs, lab);

/** Replaces the current lab's settings. A change of the run range closes the open run. */
export function withRawSettings(state: LabState, rawSettings: RawSettings): LabState {
  const { lab, editedLabs } = state;
  const isSameRunRange = ["runs", "firstRun"].every((name) =>
    isSameValue(rawSettings[name], getRawSettings(state)[name]),
  );
  return {
    ...state,
    settingsByLab: { ...state.settingsByLab, [lab]: rawSettings },
    editedLabs: editedLabs.includes(lab) ? editedLabs : [...editedLabs, lab],
    run: isSameRunRange ? state.run : undefined,
  };
}

/** As `withRawSettings`. If `changes` set a leader, its followers are updated too. */
function withLinkedSettings(
  state: LabState,
  rawSettings: RawSettings,
  changes: RawSettings,
  planner: Planner,
): LabState {
  const leader = getConfig(state).settingLink?.leader;
  if (!leader || !(leader in changes)) return withRawSettings(state, rawSettings);
  const { settings, linkHistory } = propagateLeader(state, rawSettings, bindPlanner(state, planner));
  return { ...withRawSettings(state, settings), linkHistory };
}

/** Applies `edit` and retries the invalid fields, because changing one end of a range can make the other valid. */
function applyFieldEdit(state: LabState, editedName: string, edit: FieldEdit, planner: Planner): LabState {
  const invalidEdits = Object.entries(state.fieldEdits).filter(([name, { problem }]) => name !== editedName && problem);
  const edits = [...invalidEdits, [editedName, edit] as const];
  const { accepted, rejected } = partitionValidSettings(
    bindPlanner(state, planner),
    { ...getRawSettings(state), ...edit.previousSettings },
    Object.fromEntries(edits.map(([name, { value }]) => [name, value])),
  );
  const openEdits = edits
    .filter(([name]) => name === editedName || rejected.has(name))
    .map(([name, field]) => [name, { ...field, problem: rejected.get(name) }] as const);
  return { ...withRawSettings(state, accepted), fieldEdits: Object.fromEntries(openEdits) };
}

function parseFieldText(setting: Setting, text: string, symbols: NumberSymbols): unknown {
  // Links and flags count a bare amount of memory in bits, but nobody means that in a form.
  if (setting.unit === "bits" && /^[\d\s.,]+$/.test(text)) return parseSetting(setting, `${text} GB`, symbols);
  // A word typed into a token setting selects its first token.
  return setting.choiceKind === "tokens"
    ? normalizeText(text).slice(0, tokenLength)
    : parseSetting(setting, text, symbols);
}

/** Each keystroke is applied to the settings from before the edit, so a valid prefix of invalid `text` does not persist. */
export function editField(
  state: LabState,
  name: string,
  text: string,
  symbols: NumberSymbols,
  planner: Planner,
): LabState {
  const setting = findSetting(state.lab, name);
  if (!setting) return state;
  const affectedNames = setting.maxItems > 0 ? [name, ...getDependentSettingNames(state.lab)] : [name];
  const previousSettings =
    state.fieldEdits[name]?.previousSettings ??
    Object.fromEntries(affectedNames.map((affectedName) => [affectedName, getRawSettings(state)[affectedName]]));
  const hasDerivedDefault = setting.dependency !== "none" || getConfig(state).controls?.[setting.name]?.getImpliedRank;
  const isCleared = hasDerivedDefault && setting.maxItems === 0 && text.trim() === "";
  const value = isCleared ? undefined : parseFieldText(setting, text, symbols);
  return applyFieldEdit(state, name, { text, value, previousSettings, isSettled: false }, planner);
}

/** Ends the edit if a valid field lost focus. Otherwise marks it as settled, which displays any validation error. */
export function settleField(state: LabState, name: string, hasLostFocus: boolean): LabState {
  const { [name]: edit, ...otherEdits } = state.fieldEdits;
  if (!edit) return state;
  if (hasLostFocus && !edit.problem) return { ...state, fieldEdits: otherEdits };
  return { ...state, fieldEdits: { ...state.fieldEdits, [name]: { ...edit, isSettled: true } } };
}

/** Applies values from buttons, menus and sliders. These can be rejected too, for example by the memory limit. */
export function applySettings(state: LabState, changes: RawSettings, planner: Planner): LabState {
  const invalidEdits = Object.entries(state.fieldEdits).filter(([name, { problem }]) => problem && !(name in changes));
  const candidates = { ...Object.fromEntries(invalidEdits.map(([name, { value }]) => [name, value])), ...changes };
  // Selecting a preset replaces the overrides of the previous preset's shape.
  const { presetSetting = "" } = getConfig(state);
  const current = getRawSettings(state);
  const isShape = (name: string) => findSetting(state.lab, name)?.dependency === presetSetting;
  const isReplaced = (name: string) => presetSetting in changes && isShape(name);
  const base = filterSettings(current, (name) => !isReplaced(name));
  const losesShape = Object.keys(current).some(
    (name) => isReplaced(name) && !isSameValue(current[name], changes[name]),
  );
  const replacedShape = losesShape
    ? { [presetSetting]: current[presetSetting], ...filterSettings(current, isShape) }
    : state.replacedShape;
  const { accepted, rejected } = partitionValidSettings(bindPlanner(state, planner), base, candidates);
  const edits = [...rejected].map(([name, problem]): [string, FieldEdit] => {
    const value = candidates[name];
    const edit = (name in changes ? undefined : state.fieldEdits[name]) ?? {
      text: String(value ?? ""),
      value,
      isSettled: true,
    };
    // `previousSettings` is narrowed to `name`, so that further keystrokes do not revert `changes`.
    return [name, { ...edit, previousSettings: { [name]: accepted[name] }, problem }];
  });
  return {
    ...withLinkedSettings(state, accepted, changes, planner),
    fieldEdits: Object.fromEntries(edits),
    replacedShape: replacedShape === changes ? undefined : replacedShape,
  };
}

/** Restores `selectionSettings`, which outside a selection is empty and so gives the defaults. */
export function resetSettings(state: LabState, planner: Planner): LabState {
  const { accepted } = partitionValidSettings(bindPlanner(state, planner), {}, state.selectionSettings);
  return {
    ...withRawSettings(state, accepted),
    fieldEdits: {},
    linkHistory: {},
    replacedShape: undefined,
    run: undefined,
  };
}

/** Points the figures that describe one series at `series`, as far as their controls are allowed and accept it. */
export function selectSeries(state: LabState, series: IdentifiedSeries, planner: Planner): LabState {
  const settings = getConfig(state).getSeriesSettings?.(series) ?? {};
  const changes = filterSettings(settings, new Outline(state).isControlAllowed);
  const { accepted } = partitionValidSettings(bindPlanner(state, planner), getRawSettings(state), changes);
  return withLinkedSettings(state, accepted, changes, planner);
}
