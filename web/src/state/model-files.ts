// The model files of the `weights` lab: reading their headers, and the reducers that open and close them.
import { type Problem, toProblem } from "#wasm/errors";
import { loadWeightModel } from "#wasm/runtime";
import { getBaseName, isAdapterConfigName } from "#wasm/weights";
import { modelLab } from "./link.ts";
import { filterSettings } from "./settings.ts";
import {
  getActiveModel,
  getRawSettings,
  isAwaitingModel,
  isSelection,
  type LabState,
  type LoadedModel,
  type ModelFiles,
  type RejectedModel,
} from "./state.ts";

export type ModelAction =
  | { type: "modelLoadStarted"; files: ModelFiles }
  | { type: "modelLoaded"; loadedModel: LoadedModel }
  | { type: "modelRejected"; rejectedModel: RejectedModel }
  | { type: "closeModel" };

interface Store {
  readonly state: LabState;
  dispatch(action: ModelAction): void;
}

/** Whether more files may resolve `problem`. */
const needsMoreFiles = ({ code }: Problem): boolean =>
  ["noModelFile", "missingShard", "incompleteShards"].includes(code);

/** Drops the settings that refer to one model's tensors. */
function resetTensorSettings(state: LabState): LabState {
  const settings = filterSettings(getRawSettings(state, modelLab), (name) => name !== "tensor" && name !== "blockPage");
  return { ...state, settingsByLab: { ...state.settingsByLab, [modelLab]: settings } };
}

/** A link's settings and part stay for the model that it awaited. Any other model opens on the part that suits it. */
function activateModel(state: LabState, loadedModel: LoadedModel): LabState {
  const isAwaited = isAwaitingModel(state, modelLab) && state.modelFile === loadedModel.name;
  const part = loadedModel.model.contents.modules.length > 0 ? "adapter" : undefined;
  return {
    ...(isAwaited ? state : resetTensorSettings(state)),
    ...(!isAwaited && state.lab === modelLab && !isSelection(state) && { part }),
    loadedModel,
    modelFile: loadedModel.name,
  };
}

export function reduceModelAction(previousState: LabState, action: ModelAction): LabState {
  const state = { ...previousState, loadingModelFiles: undefined, rejectedModel: undefined };
  switch (action.type) {
    case "modelLoadStarted":
      return { ...previousState, loadingModelFiles: action.files };
    case "modelLoaded":
      return activateModel(state, action.loadedModel);
    case "modelRejected":
      return { ...state, rejectedModel: action.rejectedModel };
    case "closeModel":
      return { ...resetTensorSettings(state), loadedModel: undefined, modelFile: undefined };
  }
}

async function readModel(files: ModelFiles): Promise<LoadedModel | RejectedModel> {
  try {
    const model = await loadWeightModel(files);
    return { name: getBaseName(model.contents.fileNames[0] ?? ""), files, model };
  } catch (error) {
    return { files, problem: toProblem(error) };
  }
}

/** An adapter config among `addedFiles` replaces the earlier one, whatever their names. */
function mergeFiles(files: ModelFiles, addedFiles: ModelFiles): ModelFiles {
  const hasNewConfig = Object.keys(addedFiles).some(isAdapterConfigName);
  const retained = Object.entries(files).filter(([name]) => !(hasNewConfig && isAdapterConfigName(name)));
  return { ...Object.fromEntries(retained), ...addedFiles };
}

/** `files` are a model of their own, unless they are the open adapter's config or continue an incomplete selection. */
async function readSelection(state: LabState, files: ModelFiles): Promise<LoadedModel | RejectedModel> {
  const activeModel = getActiveModel(state, modelLab);
  if (activeModel?.model.contents.modules.length && Object.keys(files).every(isAdapterConfigName))
    return readModel(mergeFiles(activeModel.files, files));
  const { rejectedModel } = state;
  if (!rejectedModel || !needsMoreFiles(rejectedModel.problem)) return readModel(files);
  const merged = await readModel(mergeFiles(rejectedModel.files, files));
  if (!("problem" in merged) || merged.problem.code === "unsupportedAdapter") return merged;
  const alone = await readModel(files);
  return "problem" in alone && needsMoreFiles(alone.problem) && needsMoreFiles(merged.problem) ? merged : alone;
}

/** Opens `files`, or reports why not and leaves the open model in place. A later call supersedes this one. */
export async function loadModelFiles(store: Store, files: ModelFiles): Promise<void> {
  store.dispatch({ type: "modelLoadStarted", files });
  const result = Object.keys(files).length > 0 ? await readSelection(store.state, files) : await readModel(files);
  if (store.state.loadingModelFiles !== files) return;
  if ("problem" in result) store.dispatch({ type: "modelRejected", rejectedModel: result });
  else store.dispatch({ type: "modelLoaded", loadedModel: result });
}
