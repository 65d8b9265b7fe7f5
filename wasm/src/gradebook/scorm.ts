import { strToU8, zipSync } from "fflate";
import { checkSheet } from "../exercises/check-sheet.ts";
import { resolveLocalizedText } from "../exercises/format-variant.ts";
import { launchFileName } from "../exercises/sheet-file.ts";
import type { ExerciseSheet } from "../exercises/sheet-schema.ts";
import type { MessageCatalog } from "../locales/catalog.ts";
import type { Runtime } from "../runtime/runtime.ts";
import type { ComputeOptions } from "../runtime/scheduler.ts";
import { serializeHash } from "../schema/link-format.ts";
import { buildSavedCopy } from "../schema/saved-copy-format.ts";
import { sanitizeLine } from "../util/text.ts";
import { createElement, serializeXmlDocument } from "./xml.ts";

const packagingNamespace = "http://www.imsproject.org/xsd/imscp_rootv1p1p2";
const scormNamespace = "http://www.adlnet.org/xsd/adlcp_rootv1p2";

function buildManifest(sheetTitle: string): string {
  const title = createElement("title", [sanitizeLine(sheetTitle).slice(0, 200)]);
  const item = createElement("item", [title], { identifier: "sheet", identifierref: "page" });
  const resource = { identifier: "page", type: "webcontent", "adlcp:scormtype": "sco", href: launchFileName };
  const children = [
    createElement("metadata", [createElement("schema", ["ADL SCORM"]), createElement("schemaversion", ["1.2"])]),
    createElement("organizations", [createElement("organization", [title, item], { identifier: "course" })], {
      default: "course",
    }),
    createElement("resources", [
      createElement("resource", [createElement("file", [], { href: launchFileName })], resource),
    ]),
  ];
  return serializeXmlDocument(
    createElement("manifest", children, {
      identifier: "weightlab",
      version: "1",
      xmlns: packagingNamespace,
      "xmlns:adlcp": scormNamespace,
      "xmlns:xsi": "http://www.w3.org/2001/XMLSchema-instance",
      "xsi:schemaLocation": `${packagingNamespace} imscp_rootv1p1p2.xsd ${scormNamespace} adlcp_rootv1p2.xsd`,
    }),
  );
}

/** Builds a SCORM 1.2 zip: a manifest and a saved copy of `pageHtml` that opens `sheet`. */
export async function buildScormPackage(
  runtime: Runtime,
  sheet: ExerciseSheet,
  pageHtml: string,
  messages: MessageCatalog,
  { signal }: ComputeOptions = {},
): Promise<Uint8Array> {
  await checkSheet(runtime, sheet, { signal });
  const link = serializeHash(Object.entries({ sheet: "own", controls: "none", lang: messages.locale }));
  return zipSync({
    "imsmanifest.xml": strToU8(buildManifest(resolveLocalizedText(sheet.title, messages))),
    [launchFileName]: strToU8(buildSavedCopy(pageHtml, { link, sheet, isScorm: true })),
  });
}
