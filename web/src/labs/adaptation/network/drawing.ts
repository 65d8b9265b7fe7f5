import { drawNetwork } from "./figure.ts";
import { tappedPointSlot } from "./inspection.ts";
import { getSnapshot, type NetworkView, playbackSlot } from "./playback.ts";

/** The network without its controls. */
export const networkDrawing = {
  draw: drawNetwork,
  stateSlot: [playbackSlot, tappedPointSlot],
  formatSubject: (view: NetworkView) =>
    `${view.formatSeries(view.tables.live[0] ?? {})} · ${view.messages.adaptation.epoch} ${getSnapshot(view).frame.epoch} · ${view.firstRunLabel}`,
};
