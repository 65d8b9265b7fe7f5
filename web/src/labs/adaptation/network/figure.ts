import { sum } from "d3-array";
import { nothing } from "lit";
import {
  createLineItem,
  createScale,
  type Drawing,
  drawCircle,
  drawCross,
  drawLegend,
  drawLine,
  drawPath,
  drawReadouts,
  drawRect,
  drawSegment,
  drawText,
  drawWeightMap,
  estimateTextWidth,
  getExtent,
  type Point,
  stackDrawings,
  truncateLabel,
} from "../../../charts/index.ts";
import {
  drawClassifierHead,
  drawEmbeddingLayer,
  drawHiddenLayer,
  findTensor,
  getEmbeddingHeight,
  getHiddenLayerWidth,
  getLayerHeight,
  padding,
  type Scene,
  titleHeight,
} from "./layers.ts";
import { getSnapshot, type NetworkView } from "./playback.ts";

/** The forward pass of one text: tokens, embedding, hidden layer, classifier head and label probabilities. */

const tokenRowHeight = 32;
const maxLabelCount = 5;

function drawTrainingReadouts({ view, snapshot }: Scene, width: number): Drawing {
  const { tables, messages, settings } = view;
  const { updated = 0, share = 0 } = snapshot.isSwitchedOff ? {} : (tables.live[0] ?? {});
  const createAccuracyReadout = (domain: "field" | "general") => {
    const value = snapshot.frame[domain];
    return {
      label: messages.adaptation.accuracyLabels[domain],
      value: value === null ? view.messages.terms.diverged : view.formatReal(value),
      fraction: value ?? 0,
      series: domain,
    };
  };
  const trained = {
    label: messages.network.trainedShare(view.formatPercent(share)),
    value: view.formatCount(updated),
    fraction: share,
    series: settings.liveMethod,
  };
  return drawReadouts([trained, createAccuracyReadout("field"), createAccuracyReadout("general")], width, 80);
}

/** The text's tokens, each connected to its column of the embedding. */
function drawTokens(scene: Scene, width: number): unknown {
  const [live] = scene.view.tables.live;
  const columnCount = findTensor(scene, "lookup", "weights")?.shownRows ?? 1;
  const totalWidth = sum(live?.pieces ?? [], (token) => estimateTextWidth(token) + 6);
  let x = Math.max((width - totalWidth) / 2, 0);
  return (live?.pieces ?? []).map((token, i) => {
    const [left, chipWidth] = [x, estimateTextWidth(token) + 4];
    x += chipWidth + 2;
    if (x > width - 10) return left <= width - 10 ? drawText(left, 12, "…", "muted") : nothing;
    const columnIndex = live?.places[i];
    const columnX = padding + (((columnIndex ?? 0) + 0.5) / columnCount) * (width - 2 * padding);
    const isKnown = Boolean(live?.known[i]);
    return [
      drawRect(left, 0, chipWidth, 16, isKnown ? "chip" : "reference-line"),
      drawText(left + chipWidth / 2, 12, token, `anchor-middle text-small ${isKnown ? "" : "muted"}`),
      typeof columnIndex === "number"
        ? [
            drawSegment([left + chipWidth / 2, 16], [columnX, tokenRowHeight], "connector"),
            drawPath(`M${columnX} ${tokenRowHeight + titleHeight - 3}v${scene.matrixSize + 6}`, "connector bold"),
          ]
        : nothing,
    ];
  });
}

/** An activation vector as a column, normalized to its maximum. */
function drawActivations({ matrixSize }: Scene, values: (number | null)[] | undefined, x: number, y: number): unknown {
  const [, maxActivation] = getExtent(values?.flatMap((value) => value ?? []) ?? []);
  return drawWeightMap(
    values ?? [],
    1,
    { left: x, top: y, right: x + 6, bottom: y + matrixSize },
    maxActivation || 1,
    "activation",
    false,
    Infinity,
  );
}

const drawArrow = (x: number, y: number, length: number) =>
  drawPath(`M${x} ${y}h${length}m-3 -3l3 3l-3 3`, "connector bold");

function drawProbabilities({ view, snapshot }: Scene, x: number, y: number, width: number, height: number): unknown {
  const { labels = [], label: trueLabel } = view.tables.live[0] ?? {};
  const { pass, basePass } = snapshot;
  // Keep the true label and those most probable before or after adaptation, so that rows do not move during playback.
  const getRelevance = (i: number) =>
    Math.max(
      basePass?.scores[i] ?? 0,
      view.tables.pathway.findLast(({ stage }) => stage === "adapted")?.scores[i] ?? 0,
      Number(labels[i] === trueLabel),
    );
  const shownIndices = [...labels.keys()]
    .sort((a, b) => getRelevance(b) - getRelevance(a))
    .slice(0, maxLabelCount)
    .sort((a, b) => a - b);
  const barHeight = height / maxLabelCount;
  return shownIndices.map((index, row) => {
    const label = labels[index] ?? "";
    const probability = pass?.answer === undefined ? undefined : (pass.scores[index] ?? undefined);
    const top = y + row * barHeight;
    const translation = width > 150 && view.getTranslation(label);
    const name =
      truncateLabel(translation ? `${label} (${translation})` : label, width - 38) + (label === trueLabel ? " ✓" : "");
    const fontClass = label === pass?.answer ? "bold" : "";
    return [
      drawRect(x, top + 1, width, barHeight - 2, "background"),
      drawRect(x, top + 1, width * (probability ?? 0), barHeight - 2, "fill translucent activation"),
      drawText(x + 3, top + barHeight / 2 + 4, name, `${fontClass} ${width < 110 ? "text-small" : ""}`),
      drawText(
        x + width - 2,
        top + barHeight / 2 + 4,
        view.formatReal(probability, 2),
        `anchor-end ${fontClass} ${width < 110 ? "text-small" : ""}`,
      ),
    ];
  });
}

function drawLayers(scene: Scene, width: number): Drawing {
  const { matrixSize, snapshot } = scene;
  const gap = width < 500 ? 5 : 14;
  const top = tokenRowHeight + getEmbeddingHeight(matrixSize) + 10;
  const [activationsTop, centerY] = [top + titleHeight, top + titleHeight + matrixSize / 2];
  const hiddenLeft = 6 + gap + 2;
  const hiddenOutputLeft = hiddenLeft + getHiddenLayerWidth(matrixSize) + gap + 1;
  const headLeft = hiddenOutputLeft + 6 + gap + 1;
  const headWidth = width < 500 ? 42 : 130;
  const probabilitiesLeft = headLeft + headWidth + gap + 1;
  return {
    height: top + getLayerHeight(matrixSize) + 2,
    marks: [
      drawEmbeddingLayer(scene, tokenRowHeight, width),
      drawTokens(scene, width),
      drawPath(`M3 ${top - 10}V${activationsTop - 2}m-3 -3l3 3l3 -3`, "connector bold"),
      drawActivations(scene, snapshot.pass?.first, 0, activationsTop),
      drawArrow(7, centerY, gap),
      drawHiddenLayer(scene, hiddenLeft, top),
      drawArrow(hiddenOutputLeft - gap - 1, centerY, gap),
      drawActivations(scene, snapshot.pass?.second, hiddenOutputLeft, activationsTop),
      drawArrow(hiddenOutputLeft + 6, centerY, gap),
      drawClassifierHead(scene, headLeft, top, headWidth),
      drawArrow(probabilitiesLeft - gap - 1, centerY, gap),
      drawProbabilities(scene, probabilitiesLeft, top, width - probabilitiesLeft, getLayerHeight(matrixSize)),
    ],
  };
}

/** The loss and both accuracies up to the current epoch. */
function drawTimeline({ view, snapshot }: Scene, width: number): Drawing {
  const { frames } = view.tables;
  const lossLabel = `${view.messages.columns.loss} ${snapshot.frame.diverged ? view.messages.terms.diverged : view.formatReal(snapshot.frame.loss, 2)}`;
  const legend = drawLegend(
    [
      createLineItem("line dash2", lossLabel),
      createLineItem("line field", view.formatTerm("field")),
      createLineItem("line general", view.formatTerm("general")),
    ],
    width,
  );
  const [top, bottom] = [legend.height + 2, legend.height + (width < 500 ? 40 : 54)];
  const x = createScale({ domain: [0, frames.at(-1)?.epoch || 1] }, 4, width - 4);
  // The loss is scaled to its initial value, so a diverging loss is clamped to the top.
  const curves = (
    [
      ["general", 1],
      ["field", 1],
      ["loss", 1.15 * (frames[0]?.loss || 1)],
    ] as const
  ).map(([name, yLimit]) => {
    const y = createScale({ domain: [0, yLimit] }, bottom, top);
    const toPoints = (shownFrames: typeof frames) =>
      shownFrames.flatMap((frame): Point[] =>
        frame[name] === null || frame.diverged ? [] : [[x(frame.epoch), y(frame[name])]],
      );
    const classes = name === "loss" ? "dash2" : name;
    const points = toPoints(frames.slice(0, snapshot.isSwitchedOff ? 1 : snapshot.index + 1));
    return [
      drawLine(points, `line ${classes}`),
      points
        .slice(-1)
        .map((point) =>
          snapshot.frame.diverged ? drawCross(point, "error-series") : drawCircle(point, 3, `fill ${classes}`),
        ),
    ];
  });
  return {
    height: bottom + 4,
    marks: [legend.marks, drawRect(0, top, width, bottom - top, "background"), curves],
  };
}

export function drawNetwork(view: NetworkView, width: number, showsTimeline = true): Drawing {
  const scene: Scene = {
    view,
    snapshot: getSnapshot(view),
    matrixSize: Math.floor(Math.min(width < 500 ? (width - 204) / 3.3 : width / 8, 72)),
  };
  return stackDrawings(
    drawTrainingReadouts(scene, width),
    drawLayers(scene, width),
    ...(showsTimeline ? [drawTimeline(scene, width)] : []),
  );
}
