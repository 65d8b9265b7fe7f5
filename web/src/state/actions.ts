import type { Problem } from "#wasm/errors";
import type { ExerciseSheet } from "#wasm/exercises";
import type { RawSettings } from "#wasm/schema";
import type { NumberSymbols } from "#wasm/util";
import { applySettings, bindPlanner, editField, resetSettings, selectSeries, settleField } from "./edits.ts";
import { activateFile, addRecentFile, clearFile, receiveFile } from "./files.ts";
import type { IdentifiedSeries } from "./lab-config.ts";
import type { AttributeValues, DisplayOptions, ParsedLink, Route } from "./link.ts";
import { alignDefaultFollowers } from "./linked-settings.ts";
import { type ModelAction, reduceModelAction } from "./model-files.ts";
import { assignAttributes, navigateTo, openLink, validateState } from "./navigation.ts";
import { type Planner, withSingleRun } from "./settings.ts";
import { buildLink, type SessionSnapshot } from "./snapshot.ts";
import type { FileSource, LabState, LoadedFile } from "./state.ts";

export type Action =
  | ModelAction
  | { type: "openLink"; parsedLink: ParsedLink; snapshot?: SessionSnapshot }
  | { type: "assignAttributes"; attributes: AttributeValues }
  | ({ type: "navigate" } & Route)
  | { type: "editField"; name: string; text: string; marks: NumberSymbols }
  | { type: "settleField" | "blurField"; name: string }
  | { type: "setSettings"; settings: RawSettings }
  | { type: "selectSeries"; series: IdentifiedSeries }
  | { type: "discardEdits" | "resetSettings" | "pin" | "unpin" | "clearIgnoredEntries" | "openTruncatedLink" }
  | { type: "setCustomSheet"; sheet: ExerciseSheet | undefined }
  | { type: "setDisplay"; change: DisplayOptions }
  | { type: "addRecentFile"; source: FileSource }
  | { type: "setPastedDraft"; text: string }
  | { type: "setLoadingFile"; isLoadingFile: boolean }
  | { type: "fileLoaded" | "filePreviewed"; file: LoadedFile }
  | { type: "fileRejected"; source: FileSource; problem: Problem }
  | { type: "acceptPendingFile" | "clearFile" };

/** Drops invalid settings without reporting them, for settings that were carried over and not entered. */
const validateSilently = (state: LabState, planner: Planner): LabState => ({
  ...validateState(state, planner),
  ignoredEntries: state.ignoredEntries,
});

export function reduceState(state: LabState, action: Action, planner: Planner): LabState {
  // Settings that awaited a file came from a link, so their errors are reported.
  const validateForFile = state.awaitedFile ? validateState : validateSilently;
  const alignDefaults = (nextState: LabState) => alignDefaultFollowers(nextState, bindPlanner(nextState, planner));
  switch (action.type) {
    case "openLink":
      return validateState(openLink(state, action.parsedLink, action.snapshot ?? {}), planner);
    case "assignAttributes":
      return assignAttributes(state, action.attributes, planner);
    case "navigate":
      return alignDefaults(validateSilently(navigateTo(state, action), planner));
    case "editField":
      return editField(state, action.name, action.text, action.marks, planner);
    case "settleField":
    case "blurField":
      return settleField(state, action.name, action.type === "blurField");
    case "setSettings":
      return applySettings(state, action.settings, planner);
    case "selectSeries":
      return selectSeries(state, action.series, planner);
    case "discardEdits":
      return { ...state, fieldEdits: {} };
    case "resetSettings":
      return alignDefaults(resetSettings(state, planner));
    case "pin": {
      const { rawSettings, run, file } = buildLink(state, planner);
      return { ...state, pins: { ...state.pins, [state.lab]: { rawSettings: withSingleRun(rawSettings, run), file } } };
    }
    case "unpin":
      return { ...state, pins: { ...state.pins, [state.lab]: undefined } };
    case "clearIgnoredEntries":
      return { ...state, ignoredEntries: [] };
    case "openTruncatedLink":
      return { ...state, isLinkTruncated: false };
    case "setCustomSheet":
      return { ...state, customSheet: action.sheet };
    case "setDisplay":
      return { ...state, display: { ...state.display, ...action.change } };
    case "addRecentFile":
      return { ...state, recentFiles: addRecentFile(state.recentFiles, action.source) };
    case "setPastedDraft":
      return { ...state, pastedDraft: action.text };
    case "setLoadingFile":
      return { ...state, isLoadingFile: action.isLoadingFile };
    case "fileLoaded":
      return validateForFile(receiveFile(state, action.file), planner);
    case "filePreviewed":
      return { ...state, pendingFile: { source: action.file }, isLoadingFile: false };
    case "fileRejected":
      return { ...state, pendingFile: action, isLoadingFile: false };
    case "acceptPendingFile":
      return state.pendingFile && !state.pendingFile.problem
        ? validateForFile(activateFile(state, state.pendingFile.source), planner)
        : state;
    case "clearFile":
      return validateSilently(clearFile(state), planner);
    case "modelLoadStarted":
    case "modelLoaded":
    case "modelRejected":
    case "closeModel":
      return reduceModelAction(state, action);
  }
}

/** Returns whether `action` directly requests the computation that follows. If not, a long one needs confirmation. */
export const isUserInitiated = ({ type }: Action, previousState: LabState): boolean =>
  type === "editField" ||
  type === "setSettings" ||
  type === "modelLoaded" ||
  ((type === "fileLoaded" || type === "acceptPendingFile") && !previousState.awaitedFile);
