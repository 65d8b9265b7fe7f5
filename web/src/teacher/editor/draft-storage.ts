/** A teacher's drafts in `localStorage`, newest first. A draft is identified by its contents, so tabs never overwrite each other. */

import { type ExerciseSheet, validateSheet } from "#wasm/exercises";
import { tryStorageAccess } from "../../exercises/fallback-storage.ts";

/** Holds a JSON array of sheets. This is a released format. */
const storageKey = "weightlab-drafts";

const readEntries = (): unknown[] =>
  tryStorageAccess(() => [...JSON.parse(localStorage.getItem(storageKey) ?? "")]) ?? [];

/** Omits entries that this release cannot read. They stay in storage. */
export const listDrafts = (): ExerciseSheet[] =>
  readEntries().flatMap((entry) => tryStorageAccess(() => validateSheet(entry)) ?? []);

/** Stores `sheet` in place of `previous`; either may be undefined. Returns false if storage is blocked or full. */
export function replaceDraft(previous: ExerciseSheet | undefined, sheet: ExerciseSheet | undefined): boolean {
  const replacedJsons = [previous, sheet].map((each) => JSON.stringify(each));
  const otherEntries = readEntries().filter((entry) => !replacedJsons.includes(JSON.stringify(entry)));
  try {
    localStorage.setItem(storageKey, JSON.stringify(sheet ? [sheet, ...otherEntries] : otherEntries));
    return true;
  } catch {
    return false;
  }
}
