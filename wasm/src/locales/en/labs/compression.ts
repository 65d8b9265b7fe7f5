import type { FindingArguments, MessageModule } from "../../message-types.ts";

const formatRoundingError = (args: FindingArguments) =>
  `the error ${args.finding.reference === undefined ? "is" : "with the outlier is"} ${args.value}, and ${args.share} of the weights round to zero.`;

const formatMemoryByMethod = ({ finding, formatBytes, count }: FindingArguments) =>
  `a full update holds ${formatBytes(finding.reference)}, LoRA at rank ${count} holds ${formatBytes(finding.high)}, and QLoRA ${formatBytes(finding.value)}`;

const formatRealShare = (args: FindingArguments) =>
  `In ${args.names[0]}, rank ${args.outOf} trains ${args.formatPercent(args.finding.low)} as many weights as the model has.`;

export const compression = {
  labs: { compression: "Compression" },
  settings: {
    quantizers: ["Formats", "Those that are compared. K formats use our own scale search"],
    adapterFormat: ["Adapters stored as", "The format of what frozen layers and adapters train"],
    groupSize: ["Group size", "Weights that share one intN scale; 0 is the whole tensor"],
    minField: ["Target accuracy at least", "Required of the smallest set-up; -1 follows the unquantized model"],
    minGeneral: ["General accuracy at least", "Required of the smallest set-up; -1 follows the unquantized model"],
    blockQuantizer: ["Format", "Whose blocks are inspected"],
    blockLayer: ["Matrix", "Whose weights are inspected"],
    blockPage: ["Page", "Which 128 weights are shown"],
    outlier: ["Outlier size", "Plants one weight this many times the largest; 0 plants none"],
    realModel: ["Real model", "An open model whose training memory is counted beside this network's"],
  },
  tables: {
    trainingMemory: "Memory held while training",
    tradeoff: "Stored bytes and accuracy",
    choice: "The smallest set-up that is good enough",
    blocks: "Weights, block by block",
    blockErrors: "Rounding error",
  },
  columns: {
    adapterRank: "Rank",
    blockSize: "Block size",
    cleanError: "Error without outlier",
    frontier: "Best trade-off",
    frozenWeights: "Frozen weights",
    model: "Model",
    page: "Page",
    pages: "Pages",
    passes: "Passes",
    passing: "Share passing",
    plantedError: "Error with outlier",
    provisional: "Provisional",
    restored: "Restored",
    scheme: "Grid",
    tooClose: "Too close to call",
    trainedWeights: "Trained weights",
    zeroed: "Rounded to zero",
  },
  columnOverrides: { "blocks.weights": "Weights", "trainingMemory.share": "Against a full update" },
  terms: {
    wholeMatrix: "Per-tensor scale",
    smallBlocks: "Per-block scale",
    thisNetwork: "This lab's network",
    realModel: "Real model",
  },
  findings: {
    realModelMemory: (args) =>
      `To fine-tune ${args.names[0]}, ${formatMemoryByMethod(args)}: ${args.share} of the full update's memory, before activations. Frozen weights need no gradients, and only they can be held in 4 bits.`,
    networkMemory: (args) =>
      `For this lab's network, ${formatMemoryByMethod(args)} (${args.share}). It trains with plain SGD, so unlike real fine-tuning it has no optimizer state.`,
    copyBeatsAdapter: (args) =>
      `Storage differs here because the network is so small. Rank ${args.count} trains ${args.share} as many weights as it has, so one adapter (${args.formatBytes(args.finding.value)}) outweighs a whole ${args.names[1]} copy (${args.formatBytes(args.finding.reference)}). ${formatRealShare(args)}`,
    adapterBeatsCopy: (args) =>
      `Rank ${args.count} trains ${args.share} as many weights as this network has, and one adapter (${args.formatBytes(args.finding.value)}) takes no more than a whole ${args.names[1]} copy (${args.formatBytes(args.finding.reference)}). ${formatRealShare(args)}`,
    smallestPassing: (args) =>
      `For this network, the smallest set-up to store that is good enough is ${args.series}, at ${args.formatBytes(args.finding.count)}. It passes in ${args.share} of runs.`,
    nonePasses: (args) => `No set-up meets the minimums in ${args.formatPercent(args.finding.bound)} of runs.`,
    fieldMinimum: (args) =>
      `${args.series} reaches ${args.reference} in the target domain, so that minimum starts at ${args.formatNumber(args.finding.value)}.`,
    generalMinimum: (args) =>
      `${args.series} reaches a general accuracy of ${args.reference}, so that minimum starts at ${args.formatNumber(args.finding.value)}.`,
    choiceSettled: () => "This is settled: it lies well beyond sampling error.",
    tooFewToChoose: (args) => `This is provisional: ${args.runs} cannot settle it.`,
    tooCloseToCall: (args) => `This is provisional. Still too close to call: ${args.others}.`,
    adapterShare: (args) => {
      const [low, high] = [args.formatPercent(args.finding.low), args.formatPercent(args.finding.high)];
      const stored = args.names[0] === "same" ? "like the base" : `as ${args.names[0]}`;
      return `Our adapters are ${low === high ? low : `${low} to ${high}`} of the model, stored ${stored}.`;
    },
    wholeMatrixError: (args) => `With a per-tensor scale, ${formatRoundingError(args)}`,
    smallBlocksError: (args) => `With ${args.names[0]} in blocks, ${formatRoundingError(args)}`,
    baseDiverged: () => "Pretraining diverged, so there are no weights to look at.",
  },
  sections: {
    trainingMemory: [
      "How much memory does fine-tuning need?",
      "This is the question that QLoRA answers. Every trained weight is a floating-point number with a gradient, so a full update can be quantized only afterwards. LoRA freezes the base, and QLoRA also holds it in 4 bits. Our network trains with plain SGD, which keeps no state; real fine-tuning uses AdamW, which keeps two more numbers for each trained weight.",
    ],
    tradeoff: [
      "Once trained, how small can it be stored?",
      "Real storage formats, on the fine-tuning lab's network. A set-up passes if it meets your minimums in 90% of runs.",
    ],
    blocks: [
      "Why do real formats use small blocks?",
      "A grid must reach the largest weight that shares it. One outlier coarsens a whole matrix, or just its own block.",
    ],
  },
  glossary: {
    formatName: [
      "q4_0, nf4, int4",
      "The number is the bits of each weight's code. The scales that blocks share come on top, so q4_0 takes 4.5 bits a weight. The q formats are llama.cpp's, and nf4 is QLoRA's. The K formats (q2_k to q6_k) have llama.cpp's layout, but the search for their scales is ours.",
    ],
    qlora: [
      "QLoRA",
      "Training adapters on a base that is already quantized, as here; a full update is quantized after training. Unlike QLoRA, we quantize the embedding and the head too. Even f32 rounding can change an unstable run.",
    ],
    heldMemory: [
      "what is counted",
      "Weights, gradients and optimizer state, as a training library holds them. Activations depend on the batch and come on top; the sizing lab adds them. Our own trainer computes in double precision and applies each gradient at once, so the network's bars are a count, not a measurement.",
    ],
    flattened: [
      "blocks",
      "Weights that share one scale. Our matrices are narrower than llama.cpp's rows, so we flatten them and pad the last block; bytes include that.",
    ],
    error: [
      "error",
      "The root mean square of what rounding changed, over all weights but the one in the outlier's place.",
    ],
  },
  figures: {
    trainingMemoryFigure: "Memory held while training",
    tradeoffFigure: "Every format with every method",
    blocksFigure: "Real weights under two grids",
  },
  sweep: { questions: { rankSweep: "Which rank is enough on a quantized base?" } },
  compression: {
    trainingRecipes: {
      realModel: "16-bit base (QLoRA: nf4), AdamW",
      thisNetwork: "32-bit base (QLoRA: nf4), plain SGD",
    },
    memorySubject: (runs: string) =>
      `Each model has its own scale · without activations · accuracy: target domain, ${runs}`,
    accuracyLabel: (accuracy: string) => `accuracy ${accuracy}`,
    openSizing: "Add activations, and check a GPU",
    scaleSearch: "K formats: llama.cpp's layout, our own scale search",
    choiceLegend: "Smallest that passes",
    passes: "Passes",
    fails: "Fails",
    cellLegend: "In each cell: bytes, then mean target and general accuracy.",
    oneDomainLegend: "In each cell: bytes, then mean accuracy.",
    passRateLegend: "Last, what decides: runs that meet the minimums.",
    cellHint: "Tap a cell for its details.",
    passRate: (share: string) => `meets the minimums in ${share} of runs`,
    baseModel: "Base model",
    page: (page: string, pages: string) => `page ${page} of ${pages}`,
    lineStride: (stride: string) => `1 line in ${stride} is drawn`,
    weightLegend: "Weight",
    dequantizedLegend: "Restored",
    position: "Place in the flattened matrix",
    errorLegend: "Error",
    adaptersLikeBase: "Store adapters like the base",
    adaptersAsFloat32: "Store adapters as f32",
    addOutlier: "Plant an outlier",
    removeOutlier: "Remove the outlier",
  },
} satisfies MessageModule;
