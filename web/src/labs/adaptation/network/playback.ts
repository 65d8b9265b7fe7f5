import type { Tables } from "#wasm/schema";
import type { ResultView } from "../../../components/result-view.ts";
import { createViewSlot, type ViewState } from "../../../components/view-state.ts";
import { filterSettings } from "../../../state/settings.ts";

/** The training frame that the live network shows. It is view state, not a setting. */

export type NetworkView = ResultView<"adaptation">;
type Rows = Tables<"adaptation">;

interface Playback {
  /** Undefined selects the last frame. */
  frameIndex?: number | undefined;
  isSwitchedOff?: boolean;
  timeoutId?: ReturnType<typeof setTimeout> | undefined;
}

/** These settings select the input text. Any other change may replace the training whose frames are indexed. */
const inputSettingNames = ["liveRecord", "sentence"];

export const playbackSlot = createViewSlot<Playback>({}, ({ state, plan }) =>
  JSON.stringify([
    plan.lab,
    plan.dataset?.id,
    state.run,
    filterSettings(plan.settings, (name) => !inputSettingNames.includes(name)),
  ]),
);
const playbackMilliseconds = 4000;
const reducedMotionStepCount = 5;

export const isReducedMotionPreferred = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

export const getPlayback = (viewState: ViewState): Playback => viewState.get(playbackSlot);

/** Also cancels the pending frame, which stops a running playback. */
export function setPlayback(viewState: ViewState, playback: Playback): void {
  clearTimeout(getPlayback(viewState).timeoutId);
  viewState.update(playbackSlot, playback);
}

/** Resumes from the current frame, or restarts after the last. With reduced motion, it advances by one step instead. */
export function startPlayback(viewState: ViewState, frameCount: number): void {
  const lastIndex = frameCount - 1;
  const advanceTo = (index: number): void => {
    // A playback that was discarded with its scope does not resume.
    const advanceIfCurrent = () => getPlayback(viewState) === playback && advanceTo(index + 1);
    const playback: Playback =
      index >= lastIndex
        ? {}
        : { frameIndex: index, timeoutId: setTimeout(advanceIfCurrent, playbackMilliseconds / frameCount) };
    setPlayback(viewState, playback);
  };
  const { frameIndex } = getPlayback(viewState);
  const startIndex = frameIndex === undefined || frameIndex >= lastIndex ? undefined : frameIndex;
  if (isReducedMotionPreferred())
    setPlayback(viewState, {
      frameIndex: startIndex === undefined ? 0 : startIndex + Math.ceil(lastIndex / reducedMotionStepCount),
    });
  else advanceTo(startIndex ?? 0);
}

export interface TrainingSnapshot {
  index: number;
  frame: Rows["frames"][number];
  /** The forward pass of the selected text at this frame, and through the base model. */
  pass: Rows["pathway"][number] | undefined;
  basePass: Rows["pathway"][number] | undefined;
  isSwitchedOff: boolean;
}

export function getSnapshot({ tables, viewState }: NetworkView): TrainingSnapshot {
  const { frames, pathway } = tables;
  const playback = getPlayback(viewState);
  const findPass = (stage: string, epoch?: number) =>
    pathway.find((row) => row.stage === stage && (epoch ?? row.epoch) === row.epoch);
  const switchedOffPass = playback.isSwitchedOff ? findPass("switchedOff") : undefined;
  const index = Math.min(playback.frameIndex ?? frames.length, frames.length - 1);
  // Frame 0 precedes the first update, so it describes the base model.
  const frame = frames[switchedOffPass ? 0 : index] as TrainingSnapshot["frame"];
  const basePass = findPass("base");
  return {
    index,
    frame,
    pass: switchedOffPass ?? findPass("adapted", frame.epoch) ?? basePass,
    basePass,
    isSwitchedOff: switchedOffPass !== undefined,
  };
}
