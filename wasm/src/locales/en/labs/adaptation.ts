import type { FindingArguments, MessageModule } from "../../message-types.ts";
import { formatMeanPrefix } from "../findings.ts";

const formatDivergenceNote = (args: FindingArguments) =>
  args.finding.count ? ` It diverged in ${args.count} of ${args.runs}.` : "";

export const adaptation = {
  labs: { adaptation: "Adaptation" },
  settings: {
    storageRank: ["Stored rank", "The adapter's rank in the storage tables"],
    scaleWidths: ["Widths to count", "Counted only, never trained"],
    cutRank: ["Cut to rank", "How many directions of the full update's change are kept"],
    liveMethod: ["Method", "The one that the live network shows"],
    liveRank: ["Rank", "The adapter's rank in the network, the highlighted row, storage and the cut"],
    liveRecord: ["Record", "The test record sent through the live network, from 0; a sentence takes its place"],
  },
  tables: {
    model: "Size of the model",
    base: "The base model, before adapting",
    methods: "Share updated and accuracy",
    scale: "Numbers updated as width grows",
    growth: "Storage as domains grow",
    curves: "Accuracy by epoch",
    changes: "Change in each matrix",
    usage: "Who uses each lookup row",
    spectrum: "Singular values of the full update's change",
    truncation: "The full update, cut to each rank",
    cutChange: "The change, whole and cut",
    frames: "Training, epoch by epoch",
    tensors: "The network's matrices",
    live: "The live network and its text",
    pathway: "The text's way through the network",
  },
  columns: {
    body: "Body",
    columns: "Columns",
    cut: "Cut",
    divergedAt: "Diverged by epoch",
    domains: "Domains",
    epoch: "Epoch",
    epochs: "Epochs",
    fieldHigh: "95% high",
    fieldLow: "95% low",
    first: "First hidden layer",
    frozen: "Frozen layers",
    full: "Full update",
    head: "Head",
    index: "Place",
    largest: "Largest weight",
    layer: "Matrix",
    lookup: "Lookup table",
    lora: "Adapter",
    loss: "Loss",
    moved: "Rows moved",
    part: "Part",
    pieces: "Pieces",
    places: "Rows shown",
    records: "Records",
    second: "Second hidden layer",
    seed: "Seed",
    shownColumns: "Columns shown",
    shownRows: "Rows shown",
    size: "Typical change",
    stage: "Stage",
    trains: "Trains",
    updated: "Updated",
    whole: "Whole",
    width: "Width",
  },
  columnOverrides: {
    "scale.share": "Adapter's share",
    "spectrum.value": "Singular value",
    "cutChange.share": "Share of the change kept",
    "frames.diverged": "Diverged",
    "tensors.count": "Weights",
    "tensors.start": "Before adapting",
    "pathway.scores": "Probabilities",
  },
  terms: {
    both: "Both",
    unused: "Neither",
    down: "First factor",
    up: "Second factor",
    baseAtChance: "In the field, the base model is at the level of a random guess",
    freezingForgets: "Freezing the layers forgets the general domain",
    fullRemembers: "A full update keeps the general domain",
    rankOneFallsShort: "In the field, rank 1 falls short of a full update",
    rankTwoClosesGap: "Rank 2 closes most of the gap between frozen layers and a full update",
    rankFourAddsNothing: "In the field, rank 4 scores about the same as rank 3",
    weights: "Weights",
    base: "Base model",
    adapted: "Adapted",
    switchedOff: "Adaptation switched off",
  },
  findings: {
    smallestChange: (args) =>
      `The smallest reliable change within ${args.bound} of the best ${formatMeanPrefix(args)}field accuracy is ${args.series}: ${args.value}, training ${args.share} as many weights as the model has.${formatDivergenceNote(args)}`,
    noGain: (args) =>
      `No reliable method beats the base model's ${formatMeanPrefix(args)}field accuracy by more than ${args.bound}.`,
    smallestForgets: (args) =>
      `But it forgets: ${formatMeanPrefix(args)}general accuracy falls from ${args.reference} to ${args.value}.`,
    smallestKeepingBoth: (args) =>
      `The smallest that also keeps the general domain is ${args.series}.${formatDivergenceNote(args)}`,
    mostForgetful: (args) =>
      `None forgets more than ${args.series}, whose ${formatMeanPrefix(args)}general accuracy is ${args.value}.`,
    noneForgets: (args) =>
      `No method that finished loses more than ${args.bound} of ${formatMeanPrefix(args)}general accuracy.`,
    someDiverged: (args) => `${args.count} of ${args.outOf} trainings diverged, and no mean includes them.`,
    mayBeLuck: (args) => `With only ${args.runs}, this may be luck.`,
    blewUp: (args) =>
      `${args.series} diverged by epoch ${args.count}: its steps overshot until a weight passed a million. It has no accuracy to report.`,
    pretrainingBlewUp: (args) =>
      `Pretraining diverged by epoch ${args.count}: its steps overshot until a weight passed a million. There is no base model to adapt.`,
    lowerRate: (args) =>
      `Try ${args.formatNumber(args.finding.value)} as the ${args.formatSetting(args.names[0]).toLowerCase()}.`,
    fastestStart: (args) =>
      `After epoch ${args.count}, the highest field accuracy is ${args.value}, reached by ${args.others}.`,
    noEpochs: () => "With no epochs, nothing is learned.",
    ownRowsMoved: (args) =>
      `The full update moved ${args.finding.count ? args.count : "none"} of the ${args.outOf} lookup rows that only the general domain uses.`,
    sharedRowsMoved: (args) => `Of the ${args.outOf} rows that both domains use, it moved ${args.count}.`,
    changesNotDrawn: (args) => `Diverged, and so not drawn: ${args.others}.`,
    adapterStorage: (args) =>
      `For ${args.count} ${args.finding.count === 1 ? "domain" : "domains"}, full updates store ${args.formatNumber(args.finding.reference)} numbers. One base with an adapter for each stores ${args.formatNumber(args.finding.value)}, or ${args.share} of that.`,
    largeValues: (args) =>
      `Of the ${args.outOf} singular values listed for the lookup table's change, ${args.count} ${args.finding.count === 1 ? "is" : "are"} at least ${args.formatPercent(args.finding.bound)} of the largest (${args.value}).`,
    leastRank: (args) =>
      `The lowest listed rank that stays within ${args.bound} of the full update's field accuracy is ${args.count}, of a possible ${args.outOf}: ${args.value} against ${args.reference}.`,
    nothingToCut: () =>
      "The full update diverged or left the lookup table as it was, so there is no change to take apart.",
  },
  sections: {
    growth: [
      "What if there are more domains, or a wider model?",
      "These are counts alone; nothing is trained. A full update's body grows with the square of the width, and an adapter only with the width.",
    ],
    network: [
      "What does adapting change?",
      "A tiny network sorts customers' messages (the general domain) into topics. Now it must also learn a repair crew's shorthand (the field domain). Each cell is a real weight; large matrices are sampled.",
    ],
    lowRank: [
      "Why is a low rank enough?",
      "The full update was free to change anything. Split its change into directions, keep only the largest few, and see what is lost.",
    ],
    model: [
      "What is being adapted?",
      "The base model, before any adapting: how large it is, and how it scores in each domain.",
    ],
    methods: [
      "How much of the model has to change?",
      "Three methods learn from the same field records. Large marks are means; with few runs, dots show each.",
    ],
    curves: [
      "How does it learn, and when does it forget?",
      "Training here is on the field domain, so a fall in general accuracy is forgetting.",
    ],
    changes: [
      "Which weights moved?",
      "A stronger colour is a larger change, and each thin column is one piece's row. A full update moves only the rows that it trains on; an adapter's product reaches them all. Large matrices are sampled.",
    ],
  },
  glossary: {
    layers: [
      "lookup, body, head",
      "The lookup table turns pieces into numbers, the body mixes them, and the head scores each class.",
    ],
    base: ["base model", "The network after pretraining on the general domain alone."],
    full: ["full update", "Adapting by training every layer."],
    frozen: ["frozen layers", "Adapting by training the head alone. The other layers stay as they are."],
    epoch: ["epoch", "One pass over the training records."],
    diverged: [
      "diverged",
      "Training blew up: steps overshot until a weight passed a million. Such a run has no accuracy.",
    ],
    loss: [
      "loss",
      "How little probability the model gives to the right answers, on the field's training records. Training lowers it.",
    ],
    alpha: [
      "alpha",
      "An adapter's product is multiplied by alpha / rank. We train by plain gradient descent, where real runs use Adam, so our rates and alphas do not carry over.",
    ],
    replay: [
      "replay",
      "General records mixed into each epoch, against forgetting. On the lesson's records they are the very texts that general accuracy is measured on, which flatters it.",
    ],
    singular: [
      "singular value",
      "Any matrix is a sum of simple ones, each a column times a row. A singular value is the size of one of them.",
    ],
  },
  figures: {
    methodsFigure: "Accuracy against the share updated",
    networkFigure: "The network",
    lowRankFigure: "The full update, cut to a rank",
    curvesFigure: "Learning curves",
    changesFigure: "The change in each weight",
    storageFigure: "Storage as domains and width grow",
  },
  sweep: {
    questions: {
      rate: "Is rank 1 too small, or is its learning rate too high?",
      replay: "How much replay stops forgetting?",
      records: "How many records are enough?",
    },
  },
  claims: {
    tests: {
      baseAtChance: "Test: its field accuracy minus that of a random guess is",
      freezingForgets: "Test: the fall in general accuracy is",
      fullRemembers: "Test: the fall in general accuracy is",
      rankOneFallsShort: "Test: a full update's lead over it in the field is",
      rankTwoClosesGap: "Test: its lead over the midpoint of frozen layers and a full update is",
      rankFourAddsNothing: "Test: rank 4 minus rank 3 in the field is",
    },
  },
  adaptation: {
    accuracyLabels: { field: "Field accuracy", general: "General accuracy" },
    usedBy: { general: "general rows", both: "rows that both use", field: "field rows", unused: "unused" },
    adapterLegend: "Adapter, by rank",
    shareUpdated: "Share updated",
    chance: "chance",
    epoch: "Epoch",
    factorsLegend: "the thin strips are its two factors",
    numbersStored: "Numbers stored in all",
    numbersPerDomain: "Numbers per domain (log scale)",
    confusionLegend: "Rows: true label. Columns: answer.",
    majorityLabel: "commonest label",
    mostConfused: (count: string) => `The ${count} most confused. Rows: label. Columns: answer.`,
    lowerRate: (name: string, rate: string) => `Lower the ${name.toLowerCase()} to ${rate}`,
    openDiverged: (run: string) => `Open run ${run}, which diverged`,
  },
  network: {
    methods: { full: "Full update", frozen: "Frozen layers", lora: "Adapter (LoRA)" },
    descriptions: {
      none: "The base model, as pretraining left it. Nothing is trained.",
      full: "A full update trains the layers themselves, so each domain needs its own copy of the model.",
      frozen: "The grey layers stay as they are. Only the head learns, and both domains depend on it.",
      lora: "LoRA freezes the big matrices (grey), and trains two thin ones (green) whose product is added.",
    },
    noAdapter: {
      none: [] as string[],
      full: ["No adapter:", "the matrix itself is trained."],
      frozen: ["No adapter:", "this layer cannot learn the field."],
      lora: ["No adapter on this layer."],
    },
    trainedShare: (share: string) => `Trained: ${share}`,
    trainedCount: (count: string) => `${count} trained`,
    frozenCount: (count: string) => `${count} frozen`,
    adapter: "Adapter",
    customDatasetNote:
      "The network is pretrained on your base domain (general), then adapted to your target domain (field). Each cell is a real weight; large matrices are sampled.",
    inspectHint: "Tap a matrix to inspect it.",
    inspection: (matrix: { name: string; shape: string; count: string; isTrained: boolean; value: string }) =>
      `${matrix.name}: ${matrix.shape} = ${matrix.count} ${matrix.isTrained ? "trained" : "frozen"} weights. Marked weight: ${matrix.value}.`,
    play: "Play",
    pause: "Pause",
    step: "Step",
    record: (domain: string, label: string) => `(${domain.toLowerCase()} record; right answer: ${label})`,
    before: "Before adapting:",
    after: (epoch: string) => `After epoch ${epoch}:`,
    switchedOff: "Switched off:",
    noAnswer: "no known piece",
    nextRecord: { field: "Next field record", general: "Next general record" },
    adapterOn: "Adapter and its head switched on",
    switchNote: "Switched off, the base model is back. That is why one base can serve many domains.",
    headOn: "New head switched on",
  },
  lowRank: {
    fullDelta: "The whole change",
    truncatedDelta: (rank: string) => `Cut to rank ${rank}`,
    retainedShare: "Change kept",
    singularValues: "Singular values (lookup)",
    direction: "Direction",
  },
} satisfies MessageModule;
