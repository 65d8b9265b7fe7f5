import { checkFileSize, checkJsonDepth, datasetLimits, pickReadOptions } from "#wasm/datasets";
import { type ExerciseSheet, maxSheetBytes, validateSheet } from "#wasm/exercises";
import { buildSavedCopy, parseSavedState, savedCopyElementId } from "#wasm/schema";
import { decodeBase64 } from "#wasm/util";
import { toDataUrl } from "../components/transfer.ts";
import { type Link, parseLink, serializeLink } from "../state/link.ts";
import type { SessionSnapshot } from "../state/snapshot.ts";
import type { FileSource, LoadedFile } from "../state/state.ts";
import { renderDocument, studentDeltaId } from "./document.ts";
import { decodeStudentDelta } from "./student-delta.ts";

/** The largest dataset in base64, and the largest sheet. */
const maxStateLength = (datasetLimits.bytes * 4) / 3 + maxSheetBytes;

// `currentScript` is set only while the script is first evaluated.
const pageScript = document.currentScript?.textContent ?? "";

const getStudentDelta = () => document.getElementById(studentDeltaId)?.textContent ?? "";

/** Returns weightlab.html as it was built, without any saved state. */
export const getPageHtml = (): string => renderDocument(pageScript, getStudentDelta());

/** Returns student.html without an assignment. */
export const getStudentTemplate = (): string => renderDocument(decodeStudentDelta(pageScript, getStudentDelta()));

export const getCopyFileName = (subject: string): string => `weightlab-${subject}.html`;

interface SavedCopyOptions {
  otherLabHashes?: string[] | undefined;
  pinHashes?: string[] | undefined;
  file?: LoadedFile | undefined;
  sheet?: ExerciseSheet | undefined;
}

/** Returns the HTML of a copy of this page that opens at `link`. */
export async function createSavedCopy(
  link: Link,
  { otherLabHashes = [], pinHashes = [], file, sheet }: SavedCopyOptions,
): Promise<string> {
  const datasetBase64 = file && (await toDataUrl(new Blob([file.contents]))).replace(/^[^,]*,/, "");
  return buildSavedCopy(getPageHtml(), {
    link: serializeLink(link),
    otherLinks: otherLabHashes,
    pinLinks: pinHashes.length > 0 ? pinHashes : undefined,
    datasetBase64,
    sheet,
  });
}

interface SavedCopy {
  /** The link to open if the URL has none. */
  hash: string;
  snapshot: SessionSnapshot;
  source: FileSource | undefined;
  isScorm: boolean;
}

/** Returns undefined unless this page is a saved copy. */
export function readSavedCopy(): SavedCopy | undefined {
  const json = document.getElementById(savedCopyElementId)?.textContent;
  if (!json) return undefined;
  checkFileSize(json.length, maxStateLength);
  checkJsonDepth(json);
  const { link: hash, otherLinks = [], pinLinks, datasetBase64, sheet, isScorm = false } = parseSavedState(json);
  // `hash` is included, so that its settings are restored when the URL opens another lab.
  const otherLabHashes = [...otherLinks, hash];
  const file = otherLabHashes.map((labHash) => parseLink(labHash).link.file).findLast(Boolean);
  const source: FileSource | undefined =
    datasetBase64 && file
      ? { name: file.name, ...pickReadOptions(file), origin: "embedded", contents: decodeBase64(datasetBase64) }
      : undefined;
  return {
    hash,
    snapshot: { otherLabHashes, pinHashes: pinLinks, customSheet: sheet ? validateSheet(sheet) : undefined },
    source,
    isScorm,
  };
}
