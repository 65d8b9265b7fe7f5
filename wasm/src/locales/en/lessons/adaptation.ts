import type { FindingArguments, MessageModule } from "../../message-types.ts";

const formatRunScope = (args: FindingArguments) =>
  args.finding.outOf === 1 ? "In this one run" : `On average over ${args.outOf} runs, less any that diverged`;

export const adaptationLesson = {
  lessons: {
    adaptation: {
      title: "Fine-tuning with LoRA",
      introduction:
        "A ten-minute lesson on a tiny neural network that trains in your browser. Every result is computed from your seed.",
    },
  },
  steps: {
    loraNetwork: {
      question: "What does LoRA train?",
      text: "This network sorts Turkish customer messages into topics. *Fine-tuning* (ince ayar) trains it further, here on a repair crew's shorthand. *LoRA* freezes the big matrices (grey). It trains pairs of thin ones beside them (green), and usually the small head too. A pair's thickness is its *rank*.",
      customDatasetText:
        "This network was pretrained to label the texts of your base domain. *Fine-tuning* (ince ayar) trains it further, on your target domain. *LoRA* freezes the big matrices (grey). It trains pairs of thin ones beside them (green), and usually the small head too. A pair's thickness is its *rank*.",
      task: "Move the rank. What grows, and what stays?",
    },
    baseModel: {
      question: "Why fine-tune at all?",
      text: "A text is cut into *tokens* (parça). The *embedding* (arama tablosu) turns them into numbers, a hidden layer mixes those, and the head scores each label. Pretraining showed this *base model* only the general domain. The *target domain* (saha) has the same labels but different wording. Each run starts from different random weights.",
      customDatasetText:
        "A text is cut into *tokens* (parça). The *embedding* (arama tablosu) turns them into numbers, a hidden layer mixes those, and the head scores each label. Pretraining showed this *base model* only your base domain, here called general. It has not been trained on your *target domain* (saha). Each run starts from different random weights.",
      task: "Draw a new seed. Can luck make the base model good at the target domain?",
    },
    loraFormula: {
      question: "How can a frozen matrix change?",
      text: "It does not. LoRA leaves W as it is and adds the product of two thin matrices, B and A, scaled by α/r: a setting, alpha, over the rank. The layer then behaves as if its weights were W′. B starts at zero, so training starts from exactly the base model, and changes B and A in each *epoch*, or pass over the data. Point at a symbol to find it in the figure.",
      task: "Play the training, and watch B fill in.",
    },
    loraCount: {
      question: "How many weights does that save?",
      text: "A matrix with d rows and k columns holds d·k weights. At rank r, B holds d·r and A holds r·k: together r(d + k). The first count is an area, while the second grows only with the sides. So the larger the matrix, the more LoRA saves.",
      task: "Raise the rank, then pick another real model.",
    },
    methods: {
      question: "Is so little enough?",
      text: "Three methods learn from the same target records. A *full update* trains the big matrices themselves. With *frozen layers*, only the head learns. LoRA (düşük ranklı ek) trains its *adapters*, the pairs B and A, at several ranks. Accuracy is the share of test records labelled correctly. A letter in a heading names a run.",
      task: "Find the lowest rank that comes close to the full update.",
    },
    learningRate: {
      question: "Is rank 1 really too small?",
      text: "When rank 1 falls short, it is tempting to blame its size. But we gave every method the same *learning rate* (adım boyu), the size of each training step, and a rate that suits one method may not suit another. Each dot is one run. Means leave out runs that *diverged*: their weights blew up.",
      task: "Halve the learning rate of rank 1. Then try other rates.",
    },
    forgetting: {
      question: "Does it forget what it knew?",
      text: "Training on one domain can erase another. That is *catastrophic forgetting*. Freezing weights is no guarantee against it: both domains pass through the same head and the same adapters. LoRA has a way out, though. Remove the adapters, restore the head, and the base model is back.",
      task: "Compare the methods. Watch the general accuracy.",
    },
    storage: {
      question: "What if you serve many domains?",
      text: "A full update rewrites the model, so each domain needs its own copy. LoRA never touches the base model, so all domains share it, and each adds only the weights that it trained. That is how one server can offer many fine-tuned models.",
      task: "Enter 100 domains. Then only 1.",
    },
    scale: {
      question: "And when the model is large?",
      text: "The hidden layer grows with the square of the network's width, but an adapter only with the width. Real language models are thousands of units wide. In short: LoRA freezes W, trains two thin matrices B and A, and stores little more than those.",
      task: "Add 4096 to the widths.",
    },
  },
  settings: {
    rateFactor: ["Rank 1's rate factor", "Multiplies the learning rate of rank 1, in the comparison of rates alone"],
  },
  tables: {
    merged: "One weight of W′, epoch by epoch",
    matrixCounts: "Weights in one matrix and in its adapter",
    rates: "Rank 1 at two learning rates",
  },
  columns: {
    learningRate: "Learning rate",
    effectiveAlpha: "α",
    firstInput: "First column shown",
    cellIndex: "Cell",
    frozenWeight: "W",
    factorProduct: "BA",
    mergedWeight: "W′",
    mergedWeights: "All of W′",
    changedCells: "Cells changed",
    outputSize: "Rows (d)",
    inputSize: "Columns (k)",
  },
  figures: {
    mergedFigure: "One layer and its adapter",
    matrixCountsFigure: "A matrix and its adapter, each pair to scale",
    ratesFigure: "Target accuracy of each run",
    forgettingFigure: "Both accuracies during fine-tuning",
  },
  findings: {
    baseAccuracy: (args) =>
      `The base model ${args.isMean ? "averages" : "scores"} ${args.reference} in the general domain and ${args.value} in the target domain. A random guess would be right ${args.share} of the time.`,
    liveAccuracy: (args) =>
      `Training ${args.count} weights, ${args.share} as many as the model has, took target accuracy from ${args.reference} to ${args.value}. Frozen weights keep their number and their values.`,
    liveForgets: (args) => `This model forgot: its general accuracy fell from ${args.reference} to ${args.value}.`,
    liveRemembers: (args) =>
      `This model lost little or nothing: its general accuracy was ${args.reference}, and is now ${args.value}.`,
    mergedChange: (args) =>
      `Here B and A hold ${args.formatNumber(args.finding.value)} weights, and W was never trained. By the last epoch, W′ differs from W in ${args.count} of the ${args.outOf} cells shown.`,
    matrixShare: (args) =>
      `At rank ${args.count}, the adapter is ${args.formatPercent(args.finding.reference)} of the size of our embedding, and ${args.share} of the size of this matrix of ${args.names[0]}.`,
    widestShare: (args) =>
      `At width ${args.count}, LoRA trains ${args.formatNumber(args.finding.value)} weights where a full update trains ${args.formatNumber(args.finding.reference)}. That is ${args.share} of the model.`,
    rankOneBesideFull: (args) =>
      `${formatRunScope(args)}, rank 1 scores ${args.value} and the full update ${args.reference}.`,
    rateHelps: (args) =>
      `${formatRunScope(args)}, rank 1 rose from ${args.reference} to ${args.value}, without one extra weight.`,
    rateHurts: (args) =>
      `${formatRunScope(args)}, this rate is worse: rank 1 fell from ${args.reference} to ${args.value}.`,
    rateMattersLittle: (args) =>
      `${formatRunScope(args)}, this rate changes little: rank 1 went from ${args.reference} to ${args.value}.`,
    rateClosesGap: (args) =>
      `The learning rate alone closed ${args.share} of its gap to the full update (${args.reference}).`,
    rateDiverges: (args) => `At this rate, rank 1 diverged in ${args.count} of ${args.outOf}.`,
  },
  adaptationLesson: {
    restoreLora: "Switch back to LoRA",
    needsLora: "This method has no adapter.",
    shownColumns: (shown: string, total: string) => `${shown} of its ${total} columns`,
    markedCell: "The outlined cell:",
    frozen: "frozen",
    trained: "trained",
    merged: "in effect",
    embedding: "Our embedding",
    attentionMatrix: "one attention matrix",
    rankOneRate: "Learning rate",
    rateRow: (series: string, rate: string) => `${series}, rate ${rate}`,
    yourRate: "Your rate will appear here",
    mean: (value: string) => `mean ${value}`,
    divergedCount: (count: string) => `${count} diverged`,
  },
} satisfies MessageModule;
