import type { Point } from "./shapes.ts";

/** Label fitting. Widths are estimated from the character count, so drawing never forces a layout. */

const characterWidth = 6.6;
const lineHeight = 14;

export const estimateTextWidth = (label: string): number => label.length * characterWidth;

/** Elides the middle, since labels often share a prefix. */
export function truncateLabel(label: string, maxWidth: number): string {
  const characters = [...label];
  const halfLength = Math.max(Math.floor((maxWidth / characterWidth - 1) / 2), 1);
  if (characters.length <= 2 * halfLength + 2) return label;
  return `${characters.slice(0, halfLength).join("")}…${characters.slice(-halfLength).join("")}`;
}

/** Truncates each label. Labels that then collide lose their common prefix, or failing that are numbered. */
export function truncateDistinctLabels(labels: string[], maxWidth: number): string[] {
  const truncated = labels.map((label) => truncateLabel(label, maxWidth));
  const shortened = labels.map((label, i) => {
    const collisions = labels.filter((_, j) => truncated[j] === truncated[i]).map((other) => [...other]);
    const prefixLength = [...label].findIndex((character, j) => collisions.some((other) => other[j] !== character));
    return collisions.length > 1 && prefixLength > 0
      ? truncateLabel(`…${[...label].slice(prefixLength).join("")}`, maxWidth)
      : (truncated[i] as string);
  });
  return shortened.map((label, i) =>
    shortened.indexOf(label) === shortened.lastIndexOf(label)
      ? label
      : truncateLabel(`${i + 1} ${labels[i]}`, maxWidth),
  );
}

/** Drops each item that is within `minGap` horizontally and one line vertically of an earlier retained item. */
export function filterOverlappingLabels<T extends { position: Point }>(items: T[], minGap: number): T[] {
  const retained: T[] = [];
  for (const item of items) {
    const [x, y] = item.position;
    if (!retained.some(({ position }) => Math.abs(position[0] - x) < minGap && Math.abs(position[1] - y) < lineHeight))
      retained.push(item);
  }
  return retained;
}
