import { createPlan, type Plan, type Report, type Runtime } from "#wasm/runtime";
import { findTable, maxListedRuns, type RawSettings, type SettingName } from "#wasm/schema";
import { type Action, isUserInitiated, reduceState } from "./actions.ts";
import { bindPlanner } from "./edits.ts";
import { FileLoader } from "./file-loader.ts";
import { getLabConfig, type LabConfig, type LabConfigs } from "./lab-config.ts";
import type { Link } from "./link.ts";
import { getRunCount, Outline } from "./outline.ts";
import { type ComputationRequest, ComputationRunner, type ComputationStatus } from "./runner.ts";
import { getChangedSettingNames, type Planner, withSingleRun } from "./settings.ts";
import { buildLink, createSnapshot, type SessionSnapshot } from "./snapshot.ts";
import {
  createInitialState,
  type FileSource,
  getActiveFile,
  getActiveModel,
  getInvalidFieldNames,
  getRawSettings,
  isAwaitingFile,
  isAwaitingModel,
  isStepAlone,
  type LabState,
  matchesFileReference,
} from "./state.ts";

const maxCachedPlans = 16;
/** With a slower run, start-up is not staged, so that one progress bar and one confirmation cover all of it. */
const maxStagedRunMilliseconds = 100;

/** Owns one element's state. Views read it and dispatch actions; it starts and stops the resulting computations. */
export class LabStore {
  readonly runtime: Runtime;
  readonly #onChange: () => void;
  readonly #resultRunner: ComputationRunner;
  readonly #referenceRunner: ComputationRunner;
  readonly #fileLoader = new FileLoader(this);
  readonly #planCache = new Map<string, Plan>();
  #state: LabState;
  #outline: Outline;
  #isActive = false;
  #isFirstPaintPending = false;
  /** Set while the request is for a lesson's first step alone. */
  #isFirstStepRequest = false;
  /** The first step's result, while the same settings' other tables are computed. */
  #firstStepReport: Report | undefined;

  constructor(runtime: Runtime, configs: LabConfigs, onChange: () => void) {
    this.runtime = runtime;
    this.#onChange = onChange;
    this.#state = createInitialState(configs);
    this.#outline = new Outline(this.#state);
    this.#resultRunner = new ComputationRunner(runtime, () => this.#syncComputations());
    this.#referenceRunner = new ComputationRunner(runtime, onChange, this.#resultRunner);
  }

  get state(): Readonly<LabState> {
    return this.#state;
  }

  get status(): ComputationStatus {
    const { status } = this.#resultRunner;
    const isPartial = this.#isFirstStepRequest && status.kind === "done";
    if (isPartial) return { kind: "running", partialReport: status.report, previousReport: undefined };
    return status.kind === "running" && this.#firstStepReport
      ? { ...status, partialReport: this.#firstStepReport, isFirstRunPartial: false }
      : status;
  }

  /** Status of the result that changes are measured from: the pin, or else the lesson's settings. */
  get referenceStatus(): ComputationStatus {
    return this.#referenceRunner.status;
  }

  get config(): LabConfig {
    return getLabConfig(this.#state.configs, this.#state.lab);
  }

  get outline(): Outline {
    return this.#outline;
  }

  /** The current lab's plan, with defaults resolved. */
  get plan(): Plan {
    return this.#getPlan(isAwaitingFile(this.#state) ? {} : getRawSettings(this.#state));
  }

  get changedSettingNames(): SettingName[] {
    return getChangedSettingNames(this.plan);
  }

  get link(): Link {
    return buildLink(this.#state, this.#planner);
  }

  get snapshot(): SessionSnapshot {
    return createSnapshot(this.#state, this.#planner);
  }

  /** The complete result for the displayed settings. No other may be copied, pinned or exported. */
  get currentReport(): Report | undefined {
    const { status } = this;
    return status.kind === "done" && getInvalidFieldNames(this.#state).length === 0 ? status.report : undefined;
  }

  get comparesWithLesson(): boolean {
    return (
      this.config.publishedTables !== undefined && !getActiveFile(this.#state) && this.#outline.isShown("baseline")
    );
  }

  /** The current lab's pin. Its `plan` is undefined if it was made on a different dataset. */
  get pin(): { plan: Plan | undefined; fileName: string | undefined } | undefined {
    const pin = this.#state.pins[this.#state.lab];
    if (!pin || !this.#outline.isShown("baseline")) return undefined;
    const file = getActiveFile(this.#state);
    const isComparable = pin.file && file ? matchesFileReference(pin.file, file) : !pin.file && !file;
    return { plan: isComparable ? this.#getPlan(pin.rawSettings) : undefined, fileName: pin.file?.name };
  }

  dispatch(action: Action): void {
    const previousState = this.#state;
    const state = reduceState(previousState, action, this.#planner);
    this.#state = state;
    this.#firstStepReport = undefined;
    const isSameOutline =
      state.lab === previousState.lab &&
      state.display === previousState.display &&
      (isStepAlone(state) && state.step) === (isStepAlone(previousState) && previousState.step);
    if (!isSameOutline) this.#outline = new Outline(state);
    this.#syncComputations(isUserInitiated(action, previousState));
    if (action.type === "openLink" || action.type === "assignAttributes") void this.#fileLoader.findAwaitedFile();
  }

  /** An inactive store computes nothing. The element is inactive before it nears the viewport and when disconnected. */
  setActive(isActive: boolean): void {
    this.#isActive = isActive;
    this.#syncComputations();
  }

  /** While set, a lesson that opens at its top computes only its first step, which is all that the first screen displays. */
  setFirstPaintPending(isPending: boolean): void {
    const { status } = this.#resultRunner;
    if (this.#isFirstStepRequest && status.kind === "done") this.#firstStepReport = status.report;
    this.#isFirstPaintPending = isPending;
    this.#syncComputations();
  }

  startComputation(): void {
    this.#resultRunner.startComputation();
  }

  startReferenceComputation(): void {
    this.#referenceRunner.startComputation();
  }

  /** Finishing the result starts the reference, so the order matters. */
  finishComputationsSync(): void {
    this.#resultRunner.finishComputationSync();
    this.#referenceRunner.finishComputationSync();
  }

  /** Stops computing and, if some runs have finished, lowers `runs` to their count so that they form the result. */
  cancelComputation(): void {
    const runs = this.#resultRunner.cancelComputation();
    if (runs > 0 && runs < getRunCount(this.plan.settings) && this.#state.run === undefined)
      this.dispatch({ type: "setSettings", settings: { runs } });
    else this.#onChange();
  }

  /** Reads `source` and activates it. A file that needs the user's confirmation becomes `pendingFile` instead. */
  loadFile(source: FileSource): Promise<void> {
    return this.#fileLoader.loadFile(source);
  }

  /** Reads `source` into `pendingFile`, for the user to check its read options. */
  previewFile(source: FileSource): Promise<void> {
    return this.#fileLoader.previewFile(source);
  }

  cancelFileLoad(): void {
    this.#fileLoader.cancelLoad();
  }

  readonly #planner: Planner = (lab, rawSettings, dataset) => {
    const model = getActiveModel(this.#state, lab)?.model;
    const key = JSON.stringify([lab, rawSettings, dataset?.id, model?.id]);
    if (this.#planCache.size > maxCachedPlans) this.#planCache.clear();
    const plan = this.#planCache.get(key) ?? createPlan(this.runtime.core, lab, rawSettings, dataset, model);
    this.#planCache.set(key, plan);
    return plan;
  };

  #getPlan(rawSettings: RawSettings): Plan {
    return bindPlanner(this.#state, this.#planner)(rawSettings);
  }

  /** Gives both runners the requests that follow from the state, and notifies the listener. */
  #syncComputations(isConfirmed = false): void {
    const state = this.#state;
    const isAwaiting = isAwaitingFile(state) || isAwaitingModel(state);
    const isBlocked = !this.#isActive || state.isLinkTruncated || state.sheet !== undefined || isAwaiting;
    this.#resultRunner.setRequest(isBlocked ? undefined : this.#createResultRequest(), isConfirmed);
    // The reference is computed only after the result. Until then, a finished reference of this lab is retained.
    const request = isBlocked ? undefined : this.#createReferenceRequest();
    const { referenceStatus } = this;
    const isRetained = request && referenceStatus.kind === "done" && referenceStatus.report.lab === state.lab;
    if (this.status.kind === "done") this.#referenceRunner.setRequest(request);
    else if (!isRetained) this.#referenceRunner.setRequest(undefined);
    this.#onChange();
  }

  #createResultRequest(): ComputationRequest {
    const plan = this.#getPlan(withSingleRun(getRawSettings(this.#state), this.#state.run));
    const outline = this.#outline;
    const { part, step = 1 } = this.#state;
    const runCount = getRunCount(plan.settings);
    const [firstStep, secondStep] = this.#isFirstPaintPending && step === 1 ? outline.getSteps(runCount, part) : [];
    const isQuick = !plan.dataset && runCount <= maxListedRuns && plan.runMilliseconds < maxStagedRunMilliseconds;
    const stagedStep = secondStep && isQuick ? firstStep : undefined;
    this.#isFirstStepRequest = stagedStep !== undefined;
    return {
      plan,
      tables: stagedStep ? [...new Set(outline.getTableIds(stagedStep))] : outline.getRequiredTables(plan, part),
    };
  }

  #createReferenceRequest(): ComputationRequest | undefined {
    const { pin } = this;
    const differsFromLesson = this.changedSettingNames.length > 0 || this.#state.run !== undefined;
    const plan = pin ? pin.plan : this.comparesWithLesson && differsFromLesson ? this.#getPlan({}) : undefined;
    if (!plan) return undefined;
    const isCompared = (id: string) => id === "distribution" || findTable(plan.lab, id)?.role !== "detail";
    return { plan, tables: this.#outline.getRequiredTables(plan, undefined).filter(isCompared) };
  }
}
