// Reducers that change the route: opening a link, navigating, and assigning the element's attributes.
import { findSetting, type LabName, type RawSettings } from "#wasm/schema";
import { bindPlanner, withRawSettings } from "./edits.ts";
import { getLabConfig, getParts } from "./lab-config.ts";
import {
  type AttributeValues,
  type FileReference,
  type LinkEntry,
  modelLab,
  type ParsedLink,
  parseLink,
  parseLinkEntries,
  type Route,
  toLinkEntries,
} from "./link.ts";
import { Outline } from "./outline.ts";
import { filterSettings, getSharedSettings, omitUndefined, type Planner, partitionValidSettings } from "./settings.ts";
import type { SessionSnapshot } from "./snapshot.ts";
import {
  getActiveFile,
  getFileReference,
  getRawSettings,
  isAwaitingFile,
  isSelection,
  isStepAlone,
  type LabState,
  matchesFileReference,
  supportsFile,
} from "./state.ts";

const pickEntries = (values: RawSettings, keys: Iterable<string>): LinkEntry[] =>
  [...keys].map((key) => [key, String(values[key])]);

const parseLinks = (hashes: string[] = []) => hashes.map((hash) => parseLink(hash).link);

/** Moves a `step` that the lesson does not have to `ignoredEntries`. A valid one opens the lesson's part. */
function validateStep(state: LabState): LabState {
  const { step, configs, lab, ignoredEntries } = state;
  if (step === undefined) return state;
  return getLabConfig(configs, lab).steps?.[step - 1]
    ? { ...state, part: undefined }
    : { ...state, step: undefined, ignoredEntries: [...ignoredEntries, ["step", String(step)]] };
}

/** Moves the current lab's invalid settings, `part`, `step` and `run` to `ignoredEntries`. */
export function validateState(unvalidatedState: LabState, planner: Planner): LabState {
  const state = validateStep(unvalidatedState);
  if (isAwaitingFile(state)) return state;
  const getPlan = bindPlanner(state, planner);
  const { accepted, rejected } = partitionValidSettings(getPlan, {}, getRawSettings(state));
  const { part, run, lab } = state;
  const { firstRun = 0, runs = 0 } = getPlan(accepted).settings as { firstRun?: number; runs?: number };
  const isRunValid =
    run === undefined ||
    (run >= firstRun && run < firstRun + runs && !getPlan({ ...accepted, firstRun: run }).validationErrors[0]);
  const isPartValid = part === undefined || getParts(getLabConfig(state.configs, lab)).some((name) => name === part);
  return {
    ...state,
    settingsByLab: { ...state.settingsByLab, [lab]: accepted },
    part: isPartValid ? part : undefined,
    run: isRunValid ? run : undefined,
    ignoredEntries: [
      ...state.ignoredEntries,
      ...pickEntries(getRawSettings(state), rejected.keys()),
      ...pickEntries({ part }, isPartValid ? [] : ["part"]),
      ...pickEntries({ run }, isRunValid ? [] : ["run"]),
    ],
  };
}

export function openLink(state: LabState, parsedLink: ParsedLink, snapshot: SessionSnapshot): LabState {
  const { link, ignoredEntries, newerVersion, isTruncated = false } = parsedLink;
  const { lab, rawSettings, part, step, run, sheet, file: linkedFile, modelFile: _, ...display } = link;
  const otherLinks = parseLinks(snapshot.otherLabHashes).filter((other) => other.lab !== lab);
  const links = [...otherLinks, link];
  const editedLinks = links.filter((labLink) => Object.keys(labLink.rawSettings).length > 0);
  const pins = parseLinks(snapshot.pinHashes).map((pin) => [pin.lab, { rawSettings: pin.rawSettings, file: pin.file }]);
  // A link without `data` selects the lesson's dataset. The other labs' file is retained only if `lab` cannot use it.
  const otherFile = otherLinks.find(({ file }) => file)?.file ?? getFileReference(state);
  const requiredFile =
    linkedFile ?? (otherFile && !supportsFile(state.configs, lab, otherFile) ? otherFile : undefined);
  const isFileLoaded = requiredFile && state.file && matchesFileReference(requiredFile, state.file);
  const nextState: LabState = {
    ...state,
    lab,
    part,
    step,
    run,
    sheet,
    customSheet: snapshot.customSheet ?? state.customSheet,
    display,
    settingsByLab: {
      ...state.settingsByLab,
      ...Object.fromEntries(links.map((labLink) => [labLink.lab, labLink.rawSettings])),
    },
    editedLabs: [...new Set([...state.editedLabs, ...editedLinks.map((labLink) => labLink.lab)])],
    pins: { ...state.pins, ...Object.fromEntries(pins) },
    fieldEdits: {},
    linkHistory: {},
    file: isFileLoaded ? state.file : undefined,
    awaitedFile: isFileLoaded ? undefined : requiredFile,
    pendingFile: undefined,
    modelFile: (links.find((labLink) => labLink.lab === modelLab) ?? state).modelFile,
    rejectedModel: undefined,
    ignoredEntries,
    newerVersion,
    isLinkTruncated: isTruncated,
  };
  const selectionSettings = snapshot.selectionHash ? parseLink(snapshot.selectionHash).link.rawSettings : rawSettings;
  return { ...nextState, selectionSettings: isSelection(nextState) ? selectionSettings : {} };
}

/** Returns the settings that `lab` opens with: its own if it was edited, otherwise those shared with the current lab. */
function getEntrySettings(state: LabState, lab: LabName): RawSettings {
  if (state.editedLabs.includes(lab)) return getRawSettings(state, lab);
  const sharedSettings = getSharedSettings(state.lab, getRawSettings(state), lab);
  // Only the seed is meaningful across datasets.
  const isSameDataset =
    getActiveFile(state) === getActiveFile(state, lab) && isAwaitingFile(state) === isAwaitingFile(state, lab);
  return isSameDataset ? sharedSettings : filterSettings(sharedSettings, (name) => name === "seed");
}

export function navigateTo(state: LabState, { lab, part, step, run, sheet }: Route): LabState {
  // A step that is displayed alone has no way back, so a route without a step, such as a single run's, retains it.
  if (lab === state.lab)
    return { ...state, part, step: step ?? (isStepAlone(state) ? state.step : undefined), run, sheet };
  return {
    ...state,
    lab,
    part,
    step,
    run,
    sheet,
    settingsByLab: { ...state.settingsByLab, [lab]: getEntrySettings(state, lab) },
    fieldEdits: {},
    selectionSettings: {},
    ignoredEntries: [],
    newerVersion: undefined,
  };
}

/** Parses the current link with `attributes` overriding its entries. The result has only the settings in `attributes`. */
function parseAttributes(state: LabState, attributes: AttributeValues): ParsedLink {
  const { lab, part, step, run, sheet, display } = state;
  const parseWithFile = (file: FileReference | undefined) =>
    parseLinkEntries([
      ...new Map([...toLinkEntries({ lab, part, step, run, sheet, ...display, rawSettings: {}, file }), ...attributes]),
    ]);
  const parsedLink = parseWithFile(undefined);
  const file = attributes.has("data") ? undefined : getFileReference(state);
  return file && supportsFile(state.configs, parsedLink.link.lab, file) ? parseWithFile(file) : parsedLink;
}

function applyAttributes(state: LabState, attributes: AttributeValues, planner: Planner): LabState {
  const { link, ignoredEntries } = parseAttributes(state, attributes);
  if (!attributes.has("modelFile")) link.modelFile = state.modelFile;
  const { lab } = link;
  const isSameLab = lab === state.lab;
  const base = isSameLab ? getRawSettings(state) : getEntrySettings(state, lab);
  const part = isSameLab || attributes.has("part") ? link.part : undefined;
  const run = isSameLab || attributes.has("run") ? link.run : undefined;
  const retainsStep = isSameLab && attributes.get("part") === undefined;
  const step = retainsStep || attributes.has("step") ? link.step : undefined;
  const isStepAssigned = step !== undefined && (attributes.has("step") || state.isStepAssigned === true);
  const nextLink = { ...link, part, step, run, rawSettings: base };
  const nextState = openLink({ ...state, isStepAssigned }, { link: nextLink, ignoredEntries }, {});
  const removals = [...attributes].filter(([key, text]) => text === undefined && findSetting(lab, key));
  const changes = { ...Object.fromEntries(removals), ...link.rawSettings };
  // Settings cannot be validated without their dataset.
  const { accepted, rejected } = isAwaitingFile(nextState)
    ? { accepted: omitUndefined({ ...base, ...changes }), rejected: new Map() }
    : partitionValidSettings(bindPlanner(nextState, planner), base, changes);
  const appliedChanges = Object.fromEntries(Object.keys(changes).map((name) => [name, accepted[name]]));
  return {
    ...withRawSettings(nextState, accepted),
    ...(attributes.has("run") && { run: link.run }),
    selectionSettings: isSelection(nextState)
      ? omitUndefined({ ...(isSameLab && state.selectionSettings), ...appliedChanges })
      : {},
    ignoredEntries: [...ignoredEntries, ...pickEntries(changes, rejected.keys())],
  };
}

/** Applies changed attributes and properties of the element, as if the rejected ones had not been assigned. */
export function assignAttributes(state: LabState, attributes: AttributeValues, planner: Planner): LabState {
  if (attributes.size === 0) return { ...state, ignoredEntries: [] };
  const nextState = validateState(applyAttributes(state, attributes, planner), planner);
  const invalidEntries = [...nextState.ignoredEntries, ...new Outline(nextState).ignoredLists].filter(([key]) =>
    attributes.has(key),
  );
  if (invalidEntries.length === 0) return nextState;
  // An invalid `lab` was parsed as the default lab, so the other attributes may be valid for the current one.
  const labEntry = invalidEntries.find(([key]) => key === "lab");
  const rejected = new Map(labEntry ? [labEntry] : invalidEntries);
  const retriedState = assignAttributes(state, new Map([...attributes].filter(([key]) => !rejected.has(key))), planner);
  return { ...retriedState, ignoredEntries: [...rejected, ...retriedState.ignoredEntries] };
}
