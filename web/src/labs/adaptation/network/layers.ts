import { sum } from "d3-array";
import { nothing, svg } from "lit";
import { drawRect, drawText, drawWeightMap, estimateTextWidth } from "../../../charts/index.ts";
import { drawInspectionTarget, getFrameValues, isTraining, isTransposed, type Tensor } from "./inspection.ts";
import type { NetworkView, TrainingSnapshot } from "./playback.ts";

/** The three layers, each a frame around its matrices. Inputs run along x and outputs along y. */

type Layer = Tensor["layer"];

export interface Scene {
  view: NetworkView;
  snapshot: TrainingSnapshot;
  /** Pixels that represent the network's width. Ranks use the same scale. */
  matrixSize: number;
}

export const padding = 6;
export const titleHeight = 19;
const operatorWidth = 14;
/** The magnitude at which the colour saturates. */
const saturationWeight = 0.6;

export const findTensor = ({ view }: Scene, layer: Layer, part: Tensor["part"]): Tensor | undefined =>
  view.tables.tensors.find((tensor) => tensor.layer === layer && tensor.part === part);

const getWeights = (scene: Scene, layer: Layer) => findTensor(scene, layer, "weights") as Tensor;

const getThickness = ({ view, matrixSize }: Scene, rank: number) =>
  Math.max(2, Math.min(rank / view.settings.width, 1) * matrixSize);

/** Grey if frozen, and in the method's colour if trainable. */
function drawTensor(
  { view, snapshot }: Scene,
  tensor: Tensor,
  x: number,
  y: number,
  width: number,
  height: number,
): unknown {
  if (snapshot.isSwitchedOff && tensor.part !== "weights") return drawRect(x, y, width, height, "reference-line");
  const series = isTraining(tensor, snapshot) ? view.settings.liveMethod : "none";
  const box = { left: x, top: y, right: x + width, bottom: y + height };
  const values = getFrameValues(tensor, snapshot);
  return [
    drawWeightMap(values, tensor.shownColumns, box, saturationWeight, series, isTransposed(tensor)),
    isTraining(tensor, snapshot) ? drawRect(x, y, width, height, `thin-line ${series}`) : nothing,
    drawInspectionTarget(view, tensor, box),
  ];
}

function getParameterLabel(
  { view, snapshot }: Scene,
  tensors: Tensor[],
  isShort: boolean,
): [label: string, classes: string] {
  const count = view.formatCount(sum(tensors, (tensor) => tensor.count));
  const isTrained = tensors.some((tensor) => isTraining(tensor, snapshot));
  const { network } = view.messages;
  return [
    isShort ? count : isTrained ? network.trainedCount(count) : network.frozenCount(count),
    isTrained ? `bold series-text ${view.settings.liveMethod}` : "muted",
  ];
}

function drawLayerFrame(scene: Scene, layer: Layer, x: number, y: number, width: number, height: number): unknown {
  const { view } = scene;
  const weights = getWeights(scene, layer);
  const name = view.formatTerm(layer);
  const [longLabel] = getParameterLabel(scene, [weights], false);
  const [label, classes] = getParameterLabel(
    scene,
    [weights],
    estimateTextWidth(name + longLabel) + 2 * padding + 8 > width,
  );
  const isBelow = estimateTextWidth(name + label) + 2 * padding > width;
  return [
    svg`<rect x=${x} y=${y} width=${width} height=${height} rx="6" class="layer" />`,
    drawText(x + padding, y + 14, name, "bold"),
    isBelow
      ? drawText(x + width / 2, y + height - 5, label, `anchor-middle ${classes}`)
      : drawText(x + width - padding, y + 14, label, `anchor-end ${classes}`),
  ];
}

const drawOperator = (x: number, y: number, label: string) =>
  drawText(x + operatorWidth / 2, y + 5, label, "anchor-middle operator");

/** Draws `+ B × A` from `x`. In the embedding, A extends to `right`. */
function drawAdapter(
  scene: Scene,
  layer: Layer,
  x: number,
  y: number,
  right: number,
): { marks: unknown; label: string; labelClasses: string } | undefined {
  const [loraA, loraB] = [findTensor(scene, layer, "down"), findTensor(scene, layer, "up")];
  if (!loraA || !loraB) return undefined;
  const { matrixSize } = scene;
  const thickness = getThickness(scene, loraB.rows);
  const left = x + 2 * operatorWidth + thickness;
  const centerY = y + matrixSize / 2;
  const marks = [
    drawOperator(x, centerY, "+"),
    drawTensor(scene, loraB, x + operatorWidth, y, thickness, matrixSize),
    drawOperator(left - operatorWidth, centerY, "×"),
    drawTensor(scene, loraA, left, centerY - thickness / 2, layer === "lookup" ? right - left : matrixSize, thickness),
  ];
  const [label, labelClasses] = getParameterLabel(scene, [loraA, loraB], false);
  return { marks, label, labelClasses };
}

function formatAdapterTitle({ view }: Scene): string {
  const { alpha, liveRank } = view.settings;
  return `${view.messages.network.adapter}, α/r = ${view.formatCount(alpha || liveRank)}/${liveRank}`;
}

/** Includes space for an adapter under every method, so that switching methods causes no layout shift. */
export const getEmbeddingHeight = (matrixSize: number): number => 2 * (titleHeight + matrixSize) + padding;

export function drawEmbeddingLayer(scene: Scene, y: number, width: number): unknown {
  const { matrixSize, view } = scene;
  const height = getEmbeddingHeight(matrixSize);
  const adapterTop = y + titleHeight + matrixSize;
  const adapter = drawAdapter(scene, "lookup", padding, adapterTop + titleHeight, width - padding);
  const noAdapterLines = view.messages.network.noAdapter[view.settings.liveMethod];
  return [
    drawLayerFrame(scene, "lookup", 0, y, width, height),
    drawTensor(scene, getWeights(scene, "lookup"), padding, y + titleHeight, width - 2 * padding, matrixSize),
    adapter
      ? [
          drawText(padding, adapterTop + 14, formatAdapterTitle(scene), "bold"),
          drawText(width - padding, adapterTop + 14, adapter.label, `anchor-end ${adapter.labelClasses}`),
          adapter.marks,
        ]
      : noAdapterLines.map((line, i) =>
          drawText(width / 2, adapterTop + (titleHeight + matrixSize) / 2 + 15 * i, line, "anchor-middle muted"),
        ),
  ];
}

export const getHiddenLayerWidth = (matrixSize: number): number => 3 * matrixSize + 2 * operatorWidth + 2 * padding;
export const getLayerHeight = (matrixSize: number): number => 2 * titleHeight + matrixSize;

export function drawHiddenLayer(scene: Scene, x: number, y: number): unknown {
  const { matrixSize } = scene;
  const [width, height] = [getHiddenLayerWidth(matrixSize), getLayerHeight(matrixSize)];
  const adapter = drawAdapter(scene, "body", x + padding + matrixSize, y + titleHeight, x + width);
  return [
    drawLayerFrame(scene, "body", x, y, width, height),
    drawTensor(scene, getWeights(scene, "body"), x + padding, y + titleHeight, matrixSize, matrixSize),
    adapter
      ? [
          adapter.marks,
          drawText(
            x + width - padding,
            y + height - 5,
            `${scene.view.messages.shortMethods.lora}: ${adapter.label}`,
            `anchor-end ${adapter.labelClasses}`,
          ),
        ]
      : nothing,
  ];
}

export function drawClassifierHead(scene: Scene, x: number, y: number, width: number): unknown {
  const { matrixSize } = scene;
  const head = getWeights(scene, "head");
  const matrixWidth = Math.min(width - 2 * padding, getThickness(scene, head.columns));
  return [
    drawLayerFrame(scene, "head", x, y, width, getLayerHeight(matrixSize)),
    drawTensor(scene, head, x + (width - matrixWidth) / 2, y + titleHeight, matrixWidth, matrixSize),
  ];
}
