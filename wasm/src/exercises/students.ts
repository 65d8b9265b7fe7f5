/** Derives seeds from student ids. Teachers' saved answer keys depend on these results, so they must never change. */

import CRC32 from "crc-32";
import { findSetting, type Setting } from "../schema/declarations.ts";
import { foldCase } from "../util/text.ts";

export interface Student {
  /** The student number or id, exactly as entered. */
  id: string;
  name: string;
}

export const maxStudentIdLength = 100;

/** Ignores case, whitespace and leading zeros, which spreadsheets drop. */
export const normalizeStudentId = (id: string): string =>
  foldCase(id)
    .replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, "")
    .replace(/^0+(?=.)/, "");

export const computeChecksum = (text: string): number => CRC32.str(text) >>> 0;

/** The seed for homework on a lab without a sheet: the id itself if it is a valid seed, and otherwise its checksum. */
export function deriveLabSeed(id: string): number {
  const normalizedId = normalizeStudentId(id);
  const isSeed =
    /^\d+$/.test(normalizedId) && Number(normalizedId) <= (findSetting("adaptation", "seed") as Setting).max;
  return isSeed ? Number(normalizedId) : computeChecksum(normalizedId);
}

/** Always hashed: classmates have consecutive ids, and consecutive seeds share requests in the quantization lab. */
export const deriveSheetSeed = (id: string, retryIndex = 0): number =>
  computeChecksum(`${normalizeStudentId(id)}/${retryIndex}`);
