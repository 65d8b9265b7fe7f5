import type { FindingArguments, MessageModule } from "../../message-types.ts";

const formatGigabytes = (args: FindingArguments, gigabytes = 0) => args.formatBytes(gigabytes * 1e9);
const formatBitLimit = ({ count, finding }: FindingArguments) =>
  `${count} ${finding.count === 1 ? "bit" : "bits"} a weight`;
const formatSmall = (args: FindingArguments, value = 0) => args.formatNumber(Number(value.toPrecision(3)));
const formatFootprint = (args: FindingArguments) =>
  `At ${args.bits} the weights take ${formatGigabytes(args, args.finding.value)}${args.finding.bits === 16 ? "" : `; at 16 they take ${formatGigabytes(args, args.finding.reference)}`}.`;

/** The tables, findings and figures that show the arithmetic of quantization. */
export const quantizationArithmetic = {
  settings: {
    blockSize: ["Block size", "How many weights share one scale"],
    levelFormat: ["Levels", "The 4-bit format whose levels are drawn: nf4, or the evenly spaced int4"],
  },
  tables: {
    footprint: "Memory of the weights",
    rounding: "One weight, rounded",
    blockScales: "One scale against a scale for each block",
    blockSizes: "Cost and error at each block size",
    scaledHistogram: "Scaled weights, counted in bins",
    formatLevels: "Levels and error of two 4-bit formats",
  },
  columns: {
    budgetPerWeight: "Budget per weight (bits)",
    code: "Code",
    codeBits: "Bits of a code",
    error: "Error",
    maxCode: "Largest code",
    outlierIndex: "Index of the outlier",
    quotient: "In steps",
    scaleBits: "Bits of a scale",
    unquantizedGigabytes: "At 16 bits (GB)",
    weight: "Weight",
  },
  columnOverrides: { "rounding.label": "Topic" },
  findings: {
    weightsFit: (args) =>
      `${formatFootprint(args)} They fit in ${formatGigabytes(args, args.finding.bound)}, which has room for ${formatBitLimit(args)}.`,
    weightsExceedBudget: (args) =>
      `${formatFootprint(args)} They do not fit in ${formatGigabytes(args, args.finding.bound)}, ${args.finding.count ? `which has room for ${formatBitLimit(args)}` : "and would not with a single bit each"}.`,
    weightRounded: (args) =>
      `The weight of “${args.names[0]}” is stored as the code ${args.count}, and comes back ${formatSmall(args, args.finding.value)} off. Inside the grid, no weight moves by more than half the scale: ${formatSmall(args, args.finding.high)}.`,
    weightClipped: (args) =>
      `The weight of “${args.names[0]}”, ${args.reference}, lies outside the grid. It gets the code at the nearer end, ${args.count}, and comes back ${args.value} off.`,
    rowErased: (args) =>
      `The weights of “${args.names[0]}” differ by up to ${args.value}. At ${args.bits} the step is ${args.reference}, and all five round to one level: the row is erased.`,
    rowSurvives: (args) =>
      `The weights of “${args.names[0]}” differ by up to ${args.value}. Even at ${args.bits}, with a step of ${args.reference}, they do not all round to one level.`,
    marginsUnderStep: (args) =>
      `At ${args.bits} the step is ${args.high}. It exceeds the margin of ${args.formatPercent(args.finding.value)} of topic decisions, and of ${args.formatPercent(args.finding.reference)} of urgency decisions.`,
    rangeChanged: (args) =>
      `At the same ${args.bits}, this range has a step of ${args.value} and erases ${args.count} rows. The range 0 to 2 has a step of ${args.reference} and erases ${args.outOf}.`,
    scalesCompared: (args) =>
      `With one scale, ${args.formatPercent(args.finding.high)} of the weights become zero (at 8 bits, ${args.formatPercent(args.finding.reference)}). With a scale for each block, ${args.formatPercent(args.finding.low)} do.`,
    outlierConfined: (args) =>
      `The outlier makes the tensor's scale ${args.formatNumber(args.finding.value)} times as large. With blocks it affects only its own: ${args.count} of the ${args.outOf} blocks do not change at all.`,
    blockCost: (args) =>
      `Blocks of ${args.count} add ${args.share} to the memory of the codes. Their error is ${args.formatPercent(args.finding.value)}, against ${args.formatPercent(args.finding.reference)} with one scale.`,
    centralLevels: (args) =>
      `${args.share} of these weights lie within ±${args.bound}, where ${args.names[0]} has ${args.count} of its ${args.outOf} levels. Its error is ${args.formatPercent(args.finding.value)}; that of ${args.names[1]} is ${args.formatPercent(args.finding.reference)}.`,
  },
  figures: {
    footprintFigure: "Memory as weights times bits",
    roundingFigure: "One weight on the grid",
    scalesFigure: "Trained weights at 4 bits",
    formatLevelsFigure: "Levels over the weights' histogram",
    blockSizesFigure: "What each block size costs",
  },
  quantizationFigures: {
    budget: "Budget",
    weightColumns: (count: string) => `N = ${count} weights`,
    pickHint: "Tap a dot to pick its weight",
    cellMeaning: "A column stands for a weight, and a cell for one of its bits",
    dotMeaning: "Each dot is a token's largest weight, and each line is a level",
    zeroedShare: (share: string) => `${share} become 0`,
    originalLegend: "Weight",
    restoredLegend: "Restored",
    levelLegend: "Level",
    formatError: (format: string) => `Error of ${format}`,
    levelCount: (format: string, count: string) => `The ${count} levels of ${format}`,
    scaledWeight: "Weight ÷ largest magnitude in its block",
    block: "Block",
    wholeTensor: "all",
    trainedWeights: "The fine-tuning lab's embedding: its pretrained rows",
    shownWeights: (count: string, total: string) => `the first ${count} of ${total} weights`,
    tensorSubscript: "tensor",
    blockName: (index: number) => `block ${index}`,
    nextLevel: (level: string) => `next level: ${level}`,
  },
} satisfies MessageModule;
