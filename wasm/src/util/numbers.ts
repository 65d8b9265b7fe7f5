/**
 * A locale's number separators. Intl.NumberFormat is avoided: its first use costs a tenth of page startup, and it
 * rounds the shortest decimal representation, in which 1/160 appears to be a tie.
 */
export interface NumberSymbols {
  decimalMark: string;
  groupMark: string;
}

/** Rounds the exact binary value half to even, as the lessons' Python does. `toFixed` rounds ties away from zero. */
export function formatFixed(
  value: number,
  digits: number,
  { decimalMark }: Pick<NumberSymbols, "decimalMark">,
  positiveSign = "",
): string {
  const magnitude = Math.abs(value);
  const roundedAway = magnitude.toFixed(digits);
  const isTie = (magnitude * 2 ** (digits + 1)) % 2 === 1;
  const rounded =
    isTie && /[13579]$/.test(roundedAway) ? magnitude.toFixed(digits + 1).replace(/\.?5$/, "") : roundedAway;
  const sign = Number(rounded) === 0 ? "" : value < 0 ? "-" : positiveSign;
  return sign + rounded.replace(".", decimalMark);
}

/** Formats `value` unrounded, with thousands separators. */
export const formatNumber = (value: number, { decimalMark, groupMark }: NumberSymbols): string =>
  String(value).replace(/(?<!\.\d*)\B(?=(\d{3})+\b)|\./g, (match) => (match ? decimalMark : groupMark));

/** Rounds to three significant digits. For axis ticks and estimates, not for user input. */
export const formatApproximate = (value: number, symbols: NumberSymbols): string =>
  formatNumber(Number(value.toPrecision(3)), symbols);

export function formatByteSize(bytes: number, symbols: NumberSymbols): string {
  const units = ["B", "KB", "MB", "GB", "TB"];
  const rounded = Number(bytes.toPrecision(3));
  const power = Math.min(Math.floor(Math.log10(Math.max(rounded, 1)) / 3), units.length - 1);
  return `${formatApproximate(rounded / 1000 ** power, symbols)} ${units[power]}`;
}
