/** Extracts submissions from the files that a teacher collects: text of any kind, zip archives and office documents. */

import { strFromU8, type Unzipped, unzipSync } from "fflate";
import { decodeText } from "../datasets/decode.ts";
import { checkFileSize } from "../datasets/limits.ts";
import { WeightlabError } from "../errors/weightlab-error.ts";
import { findSubmissions, type Submission, type UnreadableSubmission } from "./submission-format.ts";

/** A submission, or the reason why one is missing or unreadable. `file` includes the path inside an archive. */
export type ReceivedSubmission = { file: string } & (
  | Submission
  | { defect: UnreadableSubmission["defect"] | "noSubmission" | "unreadable" | "tooLarge"; studentId: string }
);

/** Allows for a platform's archive, a student's archive inside it, and a document inside that. */
const maxArchiveDepth = 3;
/** Directories, and the metadata that macOS and Windows add to archives. */
const ignoredEntryPattern = /\/$|(^|\/)(__MACOSX\/|\.DS_Store$|Thumbs\.db$)/;
/** The entries that hold the text of a .docx, .xlsx, .odt or .ods file. */
const documentEntryPattern = /^(word\/document|xl\/sharedStrings|xl\/worksheets\/[^/]+|content)\.xml$/;

export function readSubmissionText(file: string, text: string): ReceivedSubmission[] {
  const submissions = findSubmissions(text).map((submission) => ({ file, ...submission }));
  return submissions.length > 0 ? submissions : [{ file, defect: "noSubmission", studentId: "" }];
}

/** The size limit applies to the sum of the entries' uncompressed sizes, before they are inflated. */
function extractArchive(bytes: Uint8Array): Unzipped {
  let totalSize = 0;
  return unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (ignoredEntryPattern.test(name)) return false;
      totalSize += originalSize;
      checkFileSize(totalSize);
      return true;
    },
  });
}

function readArchive(file: string, bytes: Uint8Array, depth: number): ReceivedSubmission[] {
  const entries = Object.entries(extractArchive(bytes));
  const documentTexts = entries.flatMap(([name, xml]) => (documentEntryPattern.test(name) ? [strFromU8(xml)] : []));
  if (documentTexts.length > 0 || entries.length === 0) return readSubmissionText(file, documentTexts.join("\n"));
  return entries.flatMap(([name, contents]) => readSubmissionFile(`${file}/${name}`, contents, depth + 1));
}

/** Returns at least one item and never throws, so that one bad file neither stops grading nor goes unreported. */
export function readSubmissionFile(file: string, bytes: Uint8Array, depth = 0): ReceivedSubmission[] {
  try {
    const isArchive = ["PK\x03\x04", "PK\x05\x06"].includes(strFromU8(bytes.subarray(0, 4), true));
    if (isArchive && depth < maxArchiveDepth) return readArchive(file, bytes, depth);
    // A submission is ASCII, so invalid bytes from a legacy encoding do not affect it.
    return readSubmissionText(file, decodeText(bytes, "utf-8", false));
  } catch (error) {
    return [describeReadError(file, error)];
  }
}

export function describeReadError(file: string, error: unknown): ReceivedSubmission {
  const isTooLarge = error instanceof WeightlabError && error.problem.code === "fileTooLarge";
  return { file, defect: isTooLarge ? "tooLarge" : "unreadable", studentId: "" };
}
