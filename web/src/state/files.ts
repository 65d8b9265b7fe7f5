// Reducers that change the custom dataset and adjust the settings to it.
import { labNames, supportsDataset } from "#wasm/schema";
import { getDatasetIndependentSettings } from "./settings.ts";
import {
  createFileReference,
  type FileSource,
  getPastedText,
  getRawSettings,
  hasTargetDomain,
  isAwaitingFile,
  isSelection,
  type LabState,
  type LoadedFile,
  matchesFileReference,
  supportsFile,
} from "./state.ts";

/** Retains one file per `origin`, which bounds memory use. */
export const addRecentFile = (recentFiles: readonly FileSource[], source: FileSource): FileSource[] => [
  source,
  ...recentFiles.filter(({ origin }) => origin !== source.origin),
];

function resetDatasetSettings(state: LabState): LabState {
  const entries = labNames
    .filter(supportsDataset)
    .map((lab) => [lab, getDatasetIndependentSettings(lab, getRawSettings(state, lab))]);
  return {
    ...state,
    settingsByLab: { ...state.settingsByLab, ...Object.fromEntries(entries) },
    run: undefined,
    fieldEdits: {},
  };
}

/**
 * Makes `file` the dataset. If the current lab accepts datasets but not this one, navigates to a lab that does.
 * A selection is bound to its lab, so there the file is rejected instead.
 */
export function activateFile(state: LabState, file: LoadedFile): LabState {
  // Rereading a file with other options preserves the settings, unless that adds or removes the target domain.
  const isReread = state.file?.contents === file.contents && hasTargetDomain(state.file) === hasTargetDomain(file);
  const { configs, lab, awaitedFile, pastedDraft } = state;
  const reference = createFileReference(file);
  // A reload restores another lab's file without changing the route.
  const isRestored = awaitedFile && !isAwaitingFile(state) && matchesFileReference(awaitedFile, file);
  const needsOtherLab = !isRestored && supportsDataset(lab) && !supportsFile(configs, lab, reference);
  if (needsOtherLab && isSelection(state))
    return { ...state, pendingFile: { source: file, problem: { code: "oneDomain" } }, isLoadingFile: false };
  const otherLab = needsOtherLab && labNames.find((name) => supportsFile(configs, name, reference));
  return {
    ...(state.awaitedFile || isReread ? state : resetDatasetSettings(state)),
    ...(otherLab && { lab: otherLab, part: undefined, run: undefined }),
    file,
    recentFiles: addRecentFile(state.recentFiles, file),
    awaitedFile: undefined,
    pendingFile: undefined,
    isLoadingFile: false,
    pastedDraft: file.origin === "pasted" && getPastedText(file) === pastedDraft ? undefined : pastedDraft,
    fieldEdits: {},
  };
}

/** Activates `file`, unless a link awaits a different one; then it needs the user's confirmation. */
export const receiveFile = (state: LabState, file: LoadedFile): LabState =>
  state.awaitedFile && !matchesFileReference(state.awaitedFile, file)
    ? { ...state, pendingFile: { source: file }, isLoadingFile: false }
    : activateFile(state, file);

export const clearFile = (state: LabState): LabState => ({
  ...resetDatasetSettings(state),
  file: undefined,
  awaitedFile: undefined,
  pendingFile: undefined,
});
