import { html, nothing, svg } from "lit";
import { type Box, buildRectPath, drawRect } from "../../../charts/index.ts";
import { createViewSlot } from "../../../components/view-state.ts";
import type { NetworkView, TrainingSnapshot } from "./playback.ts";

/** Tapping a matrix of the live network selects one of its weights, and describes both below the figure. */

export type Tensor = NetworkView["tables"]["tensors"][number];

/** `x` and `y` are fractions of the drawn matrix, so the selection stays valid when its shape changes. */
type TappedPoint = Pick<Tensor, "layer" | "part"> & { x: number; y: number };

export const tappedPointSlot = createViewSlot<TappedPoint | undefined>(undefined);

/** Extends each hit area by this many pixels, because an adapter's matrices are thin. */
const hitMargin = 6;
const matrixSymbols = { weights: "W", down: "A", up: "B" } as const;

/** Inputs run along x, except in the classifier head, which would otherwise be too wide. */
export const isTransposed = ({ layer }: Tensor): boolean => layer !== "head";

export const isTraining = ({ trains }: Tensor, { isSwitchedOff }: TrainingSnapshot): boolean =>
  trains && !isSwitchedOff;

/** The sampled weights at the displayed epoch, in row-major order. */
export function getFrameValues(tensor: Tensor, snapshot: TrainingSnapshot): (number | null)[] {
  const size = tensor.shownRows * tensor.shownColumns;
  return isTraining(tensor, snapshot)
    ? tensor.values.slice(snapshot.index * size, (snapshot.index + 1) * size)
    : tensor.start;
}

function findTappedCell({ viewState }: NetworkView, tensor: Tensor) {
  const point = viewState.get(tappedPointSlot);
  if (point?.layer !== tensor.layer || point.part !== tensor.part) return undefined;
  const { shownRows, shownColumns } = tensor;
  const [xCount, yCount] = isTransposed(tensor) ? [shownRows, shownColumns] : [shownColumns, shownRows];
  const toIndex = (fraction: number, count: number) => Math.max(Math.min(Math.floor(fraction * count), count - 1), 0);
  const [x, y] = [toIndex(point.x, xCount), toIndex(point.y, yCount)];
  return { x, y, xCount, yCount, valueIndex: isTransposed(tensor) ? x * shownColumns + y : y * shownColumns + x };
}

/** The hit area of the matrix drawn in `box`, and an outline of its selected weight. */
export function drawInspectionTarget(view: NetworkView, tensor: Tensor, { left, top, right, bottom }: Box): unknown {
  const [width, height] = [right - left, bottom - top];
  const [hitWidth, hitHeight] = [width + 2 * hitMargin, height + 2 * hitMargin];
  const handleClick = ({ currentTarget, clientX, clientY }: MouseEvent) => {
    const bounds = (currentTarget as Element).getBoundingClientRect();
    view.viewState.update(tappedPointSlot, {
      layer: tensor.layer,
      part: tensor.part,
      x: (((clientX - bounds.left) / bounds.width) * hitWidth - hitMargin) / width,
      y: (((clientY - bounds.top) / bounds.height) * hitHeight - hitMargin) / height,
    });
  };
  const cell = findTappedCell(view, tensor);
  const [cellWidth, cellHeight] = [width / (cell?.xCount ?? 1), height / (cell?.yCount ?? 1)];
  return [
    cell
      ? drawRect(left + cell.x * cellWidth - 1, top + cell.y * cellHeight - 1, cellWidth + 2, cellHeight + 2, "tapped")
      : nothing,
    svg`<path d=${buildRectPath(left - hitMargin, top - hitMargin, hitWidth, hitHeight)} class="hit-area"
      data-matrix="${tensor.layer}-${tensor.part}" @click=${handleClick}><title>${view.messages.network.inspectHint}</title></path>`,
  ];
}

function formatInspection(view: NetworkView, snapshot: TrainingSnapshot): string {
  const { network } = view.messages;
  const tensor = view.tables.tensors.find((candidate) => findTappedCell(view, candidate));
  const cell = tensor && findTappedCell(view, tensor);
  if (!cell || (snapshot.isSwitchedOff && tensor.part !== "weights")) return network.inspectHint;
  const shape = isTransposed(tensor) ? [tensor.columns, tensor.rows] : [tensor.rows, tensor.columns];
  const value = getFrameValues(tensor, snapshot)[cell.valueIndex];
  return network.inspection({
    name: `${view.formatTerm(tensor.layer)}, ${matrixSymbols[tensor.part]}`,
    shape: shape.map(view.formatCount).join(" × "),
    count: view.formatCount(tensor.count),
    isTrained: isTraining(tensor, snapshot),
    value: typeof value === "number" && Math.abs(value) < 1e6 ? view.formatReal(value) : view.messages.terms.diverged,
  });
}

export const renderInspection = (view: NetworkView, snapshot: TrainingSnapshot): unknown =>
  html`<p class="matrix-inspection">${formatInspection(view, snapshot)}</p>`;
