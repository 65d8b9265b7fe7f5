// The stored format of `history.state`. Entries written by earlier releases must stay readable.
import type { ExerciseSheet } from "#wasm/exercises";
import type { SessionSnapshot } from "./snapshot.ts";

export interface HistoryState {
  /** Shared by all history entries that were reached from one opened link. */
  visitId: number | undefined;
  snapshot: SessionSnapshot | undefined;
}

interface StoredHistoryState {
  visit?: number | undefined;
  kept?:
    | {
        others?: string[] | undefined;
        pins?: string[] | undefined;
        home?: string | undefined;
        ownSheet?: ExerciseSheet | undefined;
      }
    | undefined;
}

export const serializeHistoryState = ({ visitId, snapshot }: HistoryState): StoredHistoryState => ({
  visit: visitId,
  kept: snapshot && {
    others: snapshot.otherLabHashes,
    pins: snapshot.pinHashes,
    home: snapshot.selectionHash,
    ownSheet: snapshot.customSheet,
  },
});

/** `stored` is null for an entry that the page has not written yet. */
export function deserializeHistoryState(stored: StoredHistoryState | null): HistoryState {
  const kept = stored?.kept;
  return {
    visitId: stored?.visit,
    snapshot: kept && {
      otherLabHashes: kept.others,
      pinHashes: kept.pins,
      selectionHash: kept.home,
      customSheet: kept.ownSheet,
    },
  };
}
