import { sanitizeLine } from "../../../util/text.ts";
import type { FindingArguments, MessageModule } from "../../message-types.ts";

/** Unlike `args.names`, it is never shortened: tensor names differ at their ends. */
export const getFullName = (args: FindingArguments, index: number): string =>
  sanitizeLine(args.finding.names?.[index] ?? "");

export const weights = {
  labs: { weights: "Weights" },
  settings: {
    tensor: ["Tensor", "The matrix that is inspected, by its full name; empty is the first one inside a layer"],
  },
  tables: {
    dtypes: "Formats in the files",
    skipped: "Tensors that are not measured",
    errors: "Error of each matrix in each format",
    totals: "Size and error of each format",
    commonTotals: "Size and error, over the matrices that every format holds",
    layerErrors: "Error by layer and matrix",
    inspected: "The inspected matrix",
    weightHistogram: "Histogram of its weights",
    outliers: "Its largest weights",
    spectra: "Singular values of each module's update",
    modules: "The adapter's modules",
  },
  tableOverrides: { "weights.tensors": "Tensors", "weights.truncation": "The adapter, cut to each rank" },
  columns: {
    binEnd: "To",
    binStart: "From",
    column: "Column",
    dtype: "Stored as",
    effectiveRank: "Directions for 90%",
    energy: "Energy kept",
    matrices: "Matrices",
    matrix: "Matrix",
    maxAbs: "Largest magnitude",
    module: "Module",
    norm: "Norm",
    outlierCount: "Outliers",
    parameters: "Parameters",
    quantizers: "Formats",
    relativeError: "Relative error",
    rms: "Root mean square",
    rmsMultiple: "Times the root mean square",
    row: "Row",
    scale: "Scale",
    shape: "Shape",
    stack: "Layer stack",
    tensor: "Tensor",
    tensors: "Tensors",
    weightCount: "Weights",
  },
  columnOverrides: {
    "layerErrors.layer": "Layer",
    "layerErrors.tensor": "Tensor with the largest error",
    "spectra.index": "Direction",
  },
  terms: {
    notMatrix: "A vector or a single number",
    manyDimensions: "More than two dimensions",
    alreadyQuantized: "Already quantized",
    notFloat: "Not floating-point numbers",
    emptyTensor: "Empty",
    partialBlocks: "Its rows are not whole blocks",
  },
  findings: {
    lessonNetwork: (args) =>
      `No file is open, so this is the lesson's own network and adapter, trained just now at a width that holds whole blocks: ${args.formatNumber(args.finding.value)} parameters.`,
    modelSize: (args) =>
      `Tensors: ${args.count}, with ${args.formatNumber(args.finding.value)} parameters in ${args.formatBytes(args.finding.reference)}.`,
    skippedQuantized: (args) =>
      `Tensors that are already quantized are not measured: ${args.count} here, with ${args.share} of the parameters.`,
    skippedManyDimensions: (args) =>
      `Tensors with more than two dimensions, such as stacked experts, are not measured: ${args.count} here, with ${args.share} of the parameters.`,
    skippedPartialBlocks: (args) =>
      `A format skips a matrix whose rows are not whole blocks. That affects ${args.count} here, with ${args.share} of the parameters.`,
    largestError: (args) =>
      `In ${args.names[1]}, no matrix has a larger error than ${getFullName(args, 0)}: ${args.value}, against ${args.reference} over all matrices.`,
    formatOverflow: (args) =>
      `Some weights are too large for ${args.names.slice(1).join(", ")}, so their error is not given. One is in ${getFullName(args, 0)}.`,
    noMatrices: () => "There is no floating-point matrix whose rows are whole blocks of these formats.",
    unequalCoverage: (args) =>
      `The formats hold different matrices, so compare them over those that they have in common: ${args.count} of ${args.outOf}.`,
    blocksBeatTensor: (args) =>
      `With a per-tensor scale, ${args.names[1]} has an error of ${args.reference}. With a per-block scale, ${args.names[0]} has ${args.value}.`,
    tensorMatchesBlocks: (args) =>
      `Blocks gain nothing here: ${args.names[0]} has an error of ${args.value}, and ${args.names[1]}, with a per-tensor scale, has ${args.reference}.`,
    bestAtSize: (args) =>
      `At the same ${args.bound} bits a weight, ${args.names[0]} has less error than ${args.names[1]}: ${args.value} against ${args.reference}.`,
    largestWeight: (args) =>
      `The largest weight is ${args.formatNumber(Number(args.finding.value?.toFixed(1)))} times the root mean square. Weights beyond ${args.bound} times: ${args.count} of ${args.outOf}.`,
    tensorNotFound: (args) =>
      `There is no floating-point matrix ${getFullName(args, 0)} here, so this is ${getFullName(args, 1)}.`,
    pageErrors: (args) =>
      `On this page, the relative error is ${args.reference} with a per-tensor scale, and ${args.value} with ${args.names[0]} in blocks.`,
    typicalRank: (args) =>
      `In ${args.count} of ${args.outOf} modules with an update, rank ${args.formatNumber(args.finding.value)} holds at least ${args.formatPercent(args.finding.bound)} of the energy.`,
    unknownScale: () =>
      "Without adapter_config.json the scale of the update is unknown, so every module is shown at a scale of 1.",
    zeroUpdate: (args) => `The update is zero in ${args.count} of ${args.outOf} modules, as it is before training.`,
    rankForEnergy: (args) =>
      `Rank ${args.count} of ${args.outOf} is the lowest that keeps ${args.formatPercent(args.finding.bound)} of the adapter's energy. It keeps ${args.share}, in ${args.formatBytes(args.finding.value)} of ${args.formatBytes(args.finding.reference)}.`,
  },
  weightErrorNote: "Weight error is not accuracy. The K formats have ggml's layout and our own search for scales.",
} satisfies MessageModule;
