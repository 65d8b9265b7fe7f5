import { unzipSync } from "fflate";
import { decodeText } from "../datasets/decode.ts";
import { throwProblem } from "../errors/weightlab-error.ts";
import { findSavedStateJson, parseSavedState } from "../schema/saved-copy-format.ts";
import { maxSheetBytes, parseSheet, validateSheet } from "./parse-sheet.ts";
import type { ExerciseSheet } from "./sheet-schema.ts";

/** The page in a SCORM package. */
export const launchFileName = "index.html";

function extractLaunchFile(zip: Uint8Array): Uint8Array {
  try {
    const files = unzipSync(zip, {
      filter: ({ name, originalSize }) => name === launchFileName && originalSize <= maxSheetBytes,
    });
    return files[launchFileName] ?? throwProblem({ code: "notASheet" });
  } catch {
    return throwProblem({ code: "notASheet" });
  }
}

/** Reads a sheet from its JSON file, from a saved copy of the page, or from a SCORM package. */
export function parseSheetFile(bytes: Uint8Array): ExerciseSheet {
  const isZip = String.fromCharCode(...bytes.subarray(0, 2)) === "PK";
  const text = decodeText(isZip ? extractLaunchFile(bytes) : bytes);
  if (!/^\s*</.test(text)) return parseSheet(text);
  let sheet: unknown;
  try {
    ({ sheet } = parseSavedState(findSavedStateJson(text) ?? ""));
  } catch {
    throwProblem({ code: "notASheet" });
  }
  return validateSheet(sheet ?? null);
}
