// The JSON that a saved copy embeds. It must stay backward compatible; see docs/links.md.
import { formatVersion } from "./link-format.ts";

export const savedCopyElementId = "weightlab-saved";

export interface SavedState {
  /** The hash that the copy opens at. */
  link: string;
  /** The other labs' settings, as one hash for each lab. */
  otherLinks?: string[] | undefined;
  /** The pinned settings, as one hash for each lab that has a pin. */
  pinLinks?: string[] | undefined;
  /** The custom dataset's file, if the user chose to include it. */
  datasetBase64?: string | undefined;
  /** A teacher's exercise sheet, not yet validated. */
  sheet?: unknown;
  /** Whether the copy is the page of a SCORM package, and reports to the LMS. */
  isScorm?: boolean | undefined;
}

/** Inserts `value` as a data block at the start of the body of `pageHtml`. */
export function embedJson(pageHtml: string, elementId: string, value: unknown): string {
  // Escaping every < prevents a string in `value` from closing the script element.
  const json = JSON.stringify(value).replaceAll("<", "\\u003c");
  const element = `<script type="application/json" id="${elementId}">${json}</${"script"}>`;
  return pageHtml.replace("<body>", () => `<body>${element}`);
}

/** Embeds `state` in the HTML of the standalone page. */
export function buildSavedCopy(pageHtml: string, state: SavedState): string {
  const { link, otherLinks, pinLinks, datasetBase64, sheet, isScorm } = state;
  const stored = {
    v: formatVersion,
    link,
    others: otherLinks,
    pins: pinLinks,
    data: datasetBase64,
    sheet,
    scorm: isScorm,
  };
  return embedJson(pageHtml, savedCopyElementId, stored);
}

/** Parses the text of the `savedCopyElementId` element. */
export function parseSavedState(json: string): SavedState {
  const { link, others, pins, data, sheet, scorm } = JSON.parse(json);
  return { link, otherLinks: others, pinLinks: pins, datasetBase64: data, sheet, isScorm: scorm };
}

/** Returns the text of the `savedCopyElementId` element in a saved copy's HTML. */
export const findSavedStateJson = (html: string): string | undefined =>
  new RegExp(`id="${savedCopyElementId}">(\\{[^<]*)<`).exec(html)?.[1];
