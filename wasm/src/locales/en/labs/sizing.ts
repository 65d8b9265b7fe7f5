import type { MessageModule } from "../../message-types.ts";

export const sizing = {
  labs: { sizing: "Sizing" },
  settings: {
    model: ["Model", "An open model, whose shape gives the defaults"],
    layers: ["Layers", "Transformer layers, one after another"],
    hidden: ["Hidden size", "The width of the vector that passes between layers"],
    intermediate: ["Feed-forward size", "The width inside each layer's feed-forward block"],
    heads: ["Attention heads", "They share the hidden size equally"],
    kvHeads: ["Key and value heads", "Fewer of them make the cache smaller"],
    vocabulary: ["Vocabulary", "Rows in the lookup table"],
    embeddings: ["Output matrix", "Tied to the lookup table, or separate"],
    rank: ["Rank", "Of every adapter"],
    targets: ["Adapted matrices", "Those in each layer that get an adapter"],
    contextTokens: ["Context length", "Tokens that one request holds"],
    cacheBits: ["Bits of the cache", "For each key and value number that a request holds"],
  },
  tables: {
    counts: "Weights in all, and those that train",
    files: "File size in each format",
    serving: "Requests that fit the budget",
    training: "The least memory for training, in bytes",
    projections: "The matrices of one layer",
  },
  tableOverrides: { "sizing.storage": "Bytes stored for all domains" },
  columns: {
    adapter: "Adapter weights",
    cacheBytes: "Cache for one request (bytes)",
    format: "Format",
    gradients: "Gradients",
    inputs: "Inputs",
    lessonShare: "The lesson's share at rank 2",
    optimizer: "Optimizer state",
    outputs: "Outputs",
    projection: "Matrix",
    targeted: "Adapted",
    trainable: "Trainable",
  },
  columnOverrides: { "training.weights": "Weights", "projections.weights": "Weights" },
  terms: { tied: "Tied", separate: "Separate", qlora: "QLoRA" },
  findings: {
    trainableShare: (args) =>
      `The adapters train ${args.count} weights beside the model's ${args.outOf}, or ${args.share}. In the lesson's small network, rank 2 trains ${args.formatPercent(args.finding.reference)}.`,
    fourBitFile: (args) =>
      `The file takes ${args.formatBytes(args.finding.reference)} as f16 and ${args.formatBytes(args.finding.count)} as ${args.names[0]}. That is ${args.value} bits a weight, not 4: blocks carry their steps, and some matrices keep more bits.`,
    roughFiles: (args) =>
      `This shape falls outside llama.cpp's usual rules, so a real file is only about this size for ${args.nameList}.`,
    mostServed: (args) =>
      `One request's cache takes ${args.formatBytes(args.finding.value)}. In ${args.formatBytes(args.finding.bound)}, no format serves more at once than ${args.names[0]}, with ${args.count}${args.names[0] === "f16" ? "" : `; f16 serves ${args.formatNumber(args.finding.reference)}`}.`,
    noneServed: (args) =>
      `In ${args.formatBytes(args.finding.bound)}, no format leaves room for one request's cache of ${args.formatBytes(args.finding.value)}.`,
    trainingMayFit: (args) =>
      `Not ruled out by ${args.formatBytes(args.finding.bound)}: ${args.nameList}. The lightest needs at least ${args.formatBytes(args.finding.count)}.`,
    noTrainingFits: (args) =>
      `No method can train in ${args.formatBytes(args.finding.bound)}: the lightest needs at least ${args.formatBytes(args.finding.count)}.`,
    trainingFloor: () =>
      "These are floors, since activations are not counted. PEFT measured 22 GB for LoRA on a model whose weights take 6.4 GB.",
    versionsStored: (args) =>
      `For ${args.count} ${args.finding.count === 1 ? "domain" : "domains"}, full copies take ${args.formatBytes(args.finding.reference)}. One base with an adapter for each takes ${args.formatBytes(args.finding.value)}, or ${args.share} of that.`,
    adaptersInLayer: (args) =>
      `A layer's matrices hold ${args.outOf} frozen weights, and its adapters add ${args.count}. The model has ${args.formatNumber(args.finding.value)} of these layers.`,
  },
  sections: {
    layer: [
      "What does LoRA train in a real model?",
      "The matrices are drawn to scale, but an adapter's strips are drawn thick enough to see. Tap a matrix to add or remove its adapter. For a shape of your own, see More settings.",
    ],
    training: [
      "How much memory does training need?",
      "Only what is trained needs gradients and optimizer state. QLoRA also keeps the frozen weights in 4 bits.",
    ],
    serving: [
      "How many requests fit?",
      "The file is loaded once, and each request needs its own cache. A server's working memory is not counted.",
    ],
  },
  glossary: {
    projections: [
      "q, k, v, o, gate, up, down",
      "The seven matrices of a transformer layer. The first four let tokens look at each other; the last three work on each token alone.",
    ],
    optimizer: [
      "gradients, optimizer",
      "For each trained weight, training holds its gradient, and Adam holds two running averages.",
    ],
    activations: [
      "activations",
      "What each layer computed for a batch, kept for the backward pass. It grows with the batch and the text's length.",
    ],
    gguf: ["f16, q8_0, q4_k_m", "llama.cpp's file formats. Some matrices keep more bits than the name says."],
  },
  figures: {
    layerFigure: "One layer and its adapters",
    configList: "The same adapter in Hugging Face PEFT",
    trainingFigure: "Memory for training",
    servingFigure: "Memory for serving",
  },
  sizing: {
    description: "The same idea at full size: each frozen matrix (grey) can get two thin ones (green).",
    trained: "Trained weights",
    realShare: "Share in this model",
    lessonShare: "In the lesson, at rank 2",
    customShape: "Your own shape",
    attention: "Attention",
    feedForward: "Feed-forward",
    weights: "Weights",
    caches: "Requests' caches",
    budget: "Budget",
    tooLarge: "too large",
    atLeast: (size: string) => `at least ${size}`,
    about: (size: string) => `about ${size}`,
    requests: (count: string) => `requests: ${count}`,
    openLab: "Count it for a real model",
  },
} satisfies MessageModule;
