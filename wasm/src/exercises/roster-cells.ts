/** Classifies a roster's cells and headings. Heading patterns match the output of `normalizeText`. */

import { normalizeText } from "../util/text.ts";

/** Excel saves long numbers in scientific notation, which loses their last digits. */
export const isScientificNotation = (cell: string): boolean => /^\d[.,]\d+E\+\d+$/i.test(cell);

/** Removes what spreadsheets and data frames add to a number: `="007"`, `'007`, the fraction of `7.0`, digit groups. */
export const stripNumberFormat = (cell: string): string =>
  cell
    .replace(/^="(\w+)"$|^'(\d+)$/, "$1$2")
    .replace(/^(\d+)[.,]00?$/, "$1")
    .replace(/^\d{1,3}([,\s])\d{3}(?:\1\d{3})*$/, (digits) => digits.replace(/\D/g, ""));

export const isId = (cell = ""): boolean =>
  (/\d/.test(cell) && /^[\p{L}\d][^\s,;]*$/u.test(stripNumberFormat(cell))) || isScientificNotation(cell);

export const isName = (cell = ""): boolean => /^\p{L}[^\d@]*$/u.test(cell);

/** Maps ids of one format, such as B1234 and G5678, to one string. */
export const getIdFormat = (id: string): string => id.replace(/\p{L}/gu, "a").replace(/\d/g, "0");

/** A Turkish mobile number, or a Turkish national id with valid check digits. */
export function isPersonalNumber(cell: string): boolean {
  if (/^(90|0)?5\d{9}$/.test(cell)) return true;
  if (!/^[1-9]\d{10}$/.test(cell)) return false;
  const computeCheckDigit = (weights: number[]) =>
    weights.reduce((sum, weight, index) => sum + weight * Number(cell[index]), 0) % 10;
  return cell.endsWith(`${computeCheckDigit([7, 9, 7, 9, 7, 9, 7, 9, 7])}${computeCheckDigit(Array(10).fill(1))}`);
}

/** In order of precedence. `personalNumber` and `otherData` are never chosen as the id without asking. */
const headingPatterns = {
  studentId: /\b(ogrenci(nin)?|ogr|okul|student|sis user) ?(no|nosu|num|numara|numarasi|number|id)\b|^id ?number$/,
  personalNumber: /\b(t ?c|tckn|tcno|national|passport|pasaport|ssn|tel|telefon[u]?|(tele)?phone|gsm|cep|mobile)\b/,
  genericId: /^(no|nr|numara|numarasi|number|id|user ?(id|name)|kullanici adi|(sis )?login( id)?)$/,
  otherData:
    /\b(ders(in)?|course|sube|section|grup|group|sinif|class|bolum|department|program|fakulte|baba|anne|danisman|tarihi?|date|yili?|year|notu?|puani?|grade|score|vize|final|quiz)\b/,
  name: /\b(ad|adi|soyad|soyadi|adsoyad|isim|soyisim|(sur|first|last|full)?name)\b/,
  student: /^(ogrenci|student)$/,
};

export type HeadingKind = keyof typeof headingPatterns;

/** Longer cells are prose, and normalizing them is slow. */
const maxLabelLength = 60;
const normalizeLabel = (cell: string) => (cell.length > maxLabelLength ? "" : normalizeText(cell));

export function classifyHeading(cell = ""): HeadingKind | undefined {
  const heading = normalizeLabel(cell);
  return (Object.keys(headingPatterns) as HeadingKind[]).find((kind) => headingPatterns[kind].test(heading));
}

export const isIdHeading = (cell = ""): boolean =>
  !isId(cell) && ["studentId", "genericId"].includes(classifyHeading(cell) ?? "");

/** Stricter than `classifyHeading`, because it tells a header from a row of names. */
export const isNameHeading = (cell: string): boolean =>
  /^((ad|adi|soyad|soyadi|isim|soyisim|(sur|first|last|full)?name|first|last|full|ogrenci|student)( |$))+$/.test(
    normalizeLabel(cell),
  );

/** The label of a total, or of the two rows that Canvas adds to a gradebook. */
export const isSummaryLabel = (cell: string): boolean =>
  /^((genel |ara |grand |sub)?(toplam|total|ortalama|average)|ogrenci sayisi|points possible|student test)( (\d+|ogrenci|sayisi|kayit|students?))*$/.test(
    normalizeLabel(cell),
  );
