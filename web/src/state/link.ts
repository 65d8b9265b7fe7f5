// Parser and serializer of the link format in docs/links.md. The element's attributes use the same keys.
import { columnRoles, type ReadOptions } from "#wasm/datasets";
import { findBuiltInSheet } from "#wasm/exercises";
import {
  endMarker,
  findSetting,
  formatVersion,
  getSettings,
  isHttpUrl,
  isLab,
  type LabName,
  labNames,
  maxSettingLength,
  parseSetting,
  type RawSettings,
  serializeHash,
  splitList,
  supportsDataset,
} from "#wasm/schema";

export interface Route {
  lab: LabName;
  part?: string | undefined;
  /** A step of the lab's lesson, from 1. */
  step?: number | undefined;
  /** Index of the one run that is displayed alone. */
  run?: number | undefined;
  /** The exercise sheet displayed instead of the lab: a built-in sheet's id, or `own`. */
  sheet?: string | undefined;
}

export interface DisplayOptions {
  lang?: string | undefined;
  theme?: string | undefined;
  show?: string[] | undefined;
  controls?: string[] | undefined;
  /** Public URL that copied links point to. */
  address?: string | undefined;
}

/** Identifies a dataset file and its read options. A link never includes the contents. */
export interface FileReference extends ReadOptions {
  name: string;
  rowCount?: number | undefined;
  /** Absent in format 1. */
  fingerprint?: string | undefined;
  /** Set if the file has no target domain, so that a lab that needs one does not await it. */
  isSingleDomain?: boolean | undefined;
}

/** The contents of a link or of an element's attributes. It holds only explicitly set values. */
export interface Link extends Route, DisplayOptions {
  rawSettings: RawSettings;
  /** The custom dataset that `rawSettings` apply to. */
  file?: FileReference | undefined;
  /** In `modelLab`, the name of the model's first file. */
  modelFile?: string | undefined;
}

export type LinkEntry = [key: string, text: string];

/** Attribute values by link key. An undefined value removes the key. */
export type AttributeValues = ReadonlyMap<string, string | undefined>;

export interface ParsedLink {
  link: Link;
  /** Invalid entries other than known settings, which the core validates later. */
  ignoredEntries: LinkEntry[];
  /** The link's format version, if it is later than `formatVersion`. */
  newerVersion?: string | undefined;
  /** The link's end is missing. `link` then omits the last entry, which may be incomplete. */
  isTruncated?: boolean;
}

/** The lab of a link that has no `lab`. This is part of the format, so it does not follow the order of `labNames`. */
export const defaultLab = "adaptation" satisfies LabName;

/** The lab that reads a model's files. */
export const modelLab = "weights" satisfies LabName;

const displayKeys = ["show", "controls", "lang", "theme", "address"] as const;
export const settingKeys = [...new Set(labNames.flatMap(getSettings).map(({ name }) => name))];
export const linkKeys: string[] = [
  ...["lab", "part", "step", "run", "sheet"],
  ...displayKeys,
  ...["data", "dataRows", "dataPrint", "dataDomains", "encoding", "header", "baseDomain", "targetDomain"],
  ...columnRoles.map((role) => `${role}Column`),
  "modelFile",
  ...settingKeys,
];
const themes = ["light", "dark"];

/** Parses `entries`, skipping those whose text is undefined. */
export function parseLinkEntries(entries: Iterable<[key: string, text: string | undefined]>): ParsedLink {
  const remaining = new Map<string, string>();
  for (const [key, text] of entries) if (text !== undefined) remaining.set(key, text.slice(0, maxSettingLength));
  const ignoredEntries: LinkEntry[] = [];
  const takeText = (key: string, isValid: (text: string) => boolean = () => true) => {
    const text = remaining.get(key);
    remaining.delete(key);
    if (text === undefined || isValid(text)) return text;
    ignoredEntries.push([key, text]);
    return undefined;
  };
  const takeList = (key: string) => {
    const text = takeText(key);
    return text === undefined ? undefined : splitList(text);
  };
  const takeInteger = (key: string) => {
    const digits = takeText(key, (text) => /^\d{1,10}$/.test(text));
    return digits === undefined ? undefined : Number(digits);
  };

  const sheet = takeText("sheet", (text) => text === "own" || findBuiltInSheet(text) !== undefined);
  const lab = (takeText("lab", isLab) ?? (isLab(sheet) ? sheet : defaultLab)) as LabName;
  const route: Route = { lab, sheet, part: takeText("part"), step: takeInteger("step"), run: takeInteger("run") };
  const display: DisplayOptions = {
    lang: takeText("lang"),
    theme: takeText("theme", (text) => themes.includes(text)),
    show: takeList("show"),
    controls: takeList("controls"),
    address: takeText("address", isHttpUrl),
  };
  const fileName = takeText("data", (text) => text !== "" && supportsDataset(lab));
  const file: FileReference | undefined = fileName
    ? {
        name: fileName,
        rowCount: takeInteger("dataRows"),
        fingerprint: takeText("dataPrint"),
        isSingleDomain: takeText("dataDomains", (text) => text === "1") ? true : undefined,
        encoding: takeText("encoding"),
        header: takeText("header", (text) => text === "false") ? false : undefined,
        base: takeText("baseDomain"),
        target: takeText("targetDomain"),
        columns: Object.fromEntries(columnRoles.map((role) => [role, takeText(`${role}Column`)])),
      }
    : undefined;
  const modelFile = takeText("modelFile", (text) => text !== "" && lab === modelLab);
  // The core rejects one setting per plan, so unknown keys, whose number is unbounded, must not reach it.
  for (const key of remaining.keys()) if (!linkKeys.includes(key)) takeText(key, () => false);
  const rawSettings = Object.fromEntries(
    [...remaining].map(([key, text]) => [key, parseSetting(findSetting(lab, key), text)]),
  );
  return { link: { ...route, ...display, rawSettings, file, modelFile }, ignoredEntries };
}

/** Display options precede the settings, so that truncation cannot remove `show` and leave the settings intact. */
export function toLinkEntries({
  lab,
  part,
  step,
  run,
  sheet,
  rawSettings,
  file,
  modelFile,
  ...display
}: Link): LinkEntry[] {
  const values: [string, unknown][] = [
    ["lab", lab],
    ...displayKeys.map((key): [string, unknown] => [key, display[key]]),
    ["sheet", sheet],
    ["part", part],
    ["step", step],
    ["run", run],
    ...Object.entries(rawSettings),
    ["modelFile", modelFile],
    ["data", file?.name],
    ["dataRows", file?.rowCount],
    ["dataPrint", file?.fingerprint],
    ["dataDomains", file?.isSingleDomain ? 1 : undefined],
    ["encoding", file?.encoding],
    ["header", file?.header === false ? false : undefined],
    ["baseDomain", file?.base],
    ["targetDomain", file?.target],
    ...columnRoles.map((role): [string, unknown] => [`${role}Column`, file?.columns?.[role]]),
  ];
  return values.flatMap(([key, value]) => (value === undefined ? [] : [[key, String(value)]]));
}

export const serializeLink = (link: Link): string => serializeHash(toLinkEntries(link));

export function parseLink(hash: string): ParsedLink {
  // Editors that escape a URL twice leave "&amp;" between its entries.
  const allEntries: LinkEntry[] = [...new URLSearchParams(hash.replace(/^#/, "").replaceAll("&amp;", "&"))];
  const version = allEntries.find(([key]) => key === "v")?.[1] ?? "1";
  // A link at the end of a sentence may include trailing punctuation.
  const isEndMarker = ([key]: LinkEntry) => key.replace(/\W+$/, "") === endMarker;
  const entries = allEntries.filter((entry) => entry[0] !== "v" && !isEndMarker(entry));
  // Format 1 has no end marker. A trailing empty `show` would reveal everything, so it counts as truncation.
  const endsWithEmptyShow = String(allEntries.at(-1)) === "show,";
  const isTruncated = version === "" || (version === "2" ? !allEntries.some(isEndMarker) : endsWithEmptyShow);
  if (isTruncated) return { ...parseLinkEntries(entries.slice(0, -1)), isTruncated };

  const parsedLink = parseLinkEntries(entries);
  const { link } = parsedLink;
  // In format 1, these minimums defaulted to 0.9 for custom datasets too.
  if (version === "1" && link.file && link.lab === "compression")
    link.rawSettings = { minField: 0.9, minGeneral: 0.9, ...link.rawSettings };
  if (!/^[1-9]\d{0,5}$/.test(version)) parsedLink.ignoredEntries.push(["v", version]);
  else if (Number(version) > formatVersion) parsedLink.newerVersion = version;
  return parsedLink;
}

export const buildLinkUrl = (address: string, link: Link): string =>
  `${address.replace(/#.*/s, "")}#${serializeLink(link)}`;

/** The element's property for a link key. `hidden` is taken by HTML. */
export const toPropertyName = (key: string): string => (key === "hidden" ? "hiddenSize" : key);
