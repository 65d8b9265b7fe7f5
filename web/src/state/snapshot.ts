// Derives the persistent part of the state: the current lab's link, and a snapshot of the rest.
import type { ExerciseSheet } from "#wasm/exercises";
import { type LabName, labNames } from "#wasm/schema";
import { type Link, modelLab, serializeLink } from "./link.ts";
import { type Planner, withExplicitDefaults } from "./settings.ts";
import {
  createFileReference,
  getActiveFile,
  getRawSettings,
  isAwaitingFile,
  isSelection,
  type LabState,
} from "./state.ts";

/** The state that survives a reload in addition to the link. Each hash is a serialized link. */
export interface SessionSnapshot {
  otherLabHashes?: string[] | undefined;
  pinHashes?: string[] | undefined;
  selectionHash?: string | undefined;
  customSheet?: ExerciseSheet | undefined;
}

export function buildLink(state: LabState, planner: Planner, lab = state.lab): Link {
  const { part, step, run, sheet, display } = state;
  const link: Link = {
    lab,
    ...(lab === state.lab && { part, step, run, sheet, ...display }),
    rawSettings: getRawSettings(state, lab),
    ...(lab === modelLab && { modelFile: state.modelFile }),
  };
  if (isAwaitingFile(state, lab)) return { ...link, file: state.awaitedFile };
  const file = getActiveFile(state, lab);
  if (!file) return link;
  const rawSettings = withExplicitDefaults(planner(lab, link.rawSettings, file.dataset));
  return { ...link, rawSettings, file: createFileReference(file) };
}

export function createSnapshot(state: LabState, planner: Planner): SessionSnapshot {
  const hasOwnState = (lab: LabName) =>
    state.editedLabs.includes(lab) ||
    getActiveFile(state, lab) ||
    isAwaitingFile(state, lab) ||
    (lab === modelLab && state.modelFile);
  const otherLabs = labNames.filter((lab) => lab !== state.lab && hasOwnState(lab));
  return {
    otherLabHashes: otherLabs.map((lab) => serializeLink(buildLink(state, planner, lab))),
    pinHashes: labNames.flatMap((lab) => (state.pins[lab] ? [serializeLink({ lab, ...state.pins[lab] })] : [])),
    selectionHash: isSelection(state)
      ? serializeLink({ lab: state.lab, rawSettings: state.selectionSettings })
      : undefined,
    customSheet: state.customSheet,
  };
}
