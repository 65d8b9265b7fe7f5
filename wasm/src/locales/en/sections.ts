import type { MessageModule } from "../message-types.ts";

/** Sections, glossary terms and figures that several labs show. */
export const sections = {
  parts: {
    lesson: "Lesson",
    answer: "The answer",
    inside: "Inside",
    experiments: "Experiments",
    luck: "Is it luck?",
  },
  sections: {
    sweep: [
      "What if a setting were different?",
      "Each point is a mean over many seeds, and its line is the 95% interval. Tap a point to open those settings.",
    ],
    storage: [
      "What does each new domain cost?",
      "A full update stores a whole model for each domain. The other methods store the base once, and then only what they trained.",
    ],
    mistakes: ["Which records does it get wrong?", "The list shows up to 200 different records, the wrong ones first."],
    sentence: [
      "Try a sentence",
      "The model sees only the tokens that it knows, in no order. The class with the highest score is its answer.",
    ],
    runs: [
      "Is that real, or is it the seed?",
      "One or two runs cannot tell a real difference from luck. Many seeds show how far results scatter, and which differences last.",
    ],
    spread: ["How far do runs scatter?", "Bars count the runs at each accuracy. Tap one to open a run from it."],
    pair: [
      "Is one really better than the other?",
      "The band is the 95% interval of the difference, as runs are added.",
    ],
    claims: [
      "Do the lesson's conclusions hold?",
      "A conclusion holds when its whole 95% interval passes the test, and does not when none of it does.",
    ],
    tables: ["Tables", ""],
  },
  glossary: {
    token: [
      "token",
      "The unit of text that a model reads (the lesson's “piece”). Here words are cut into tokens of up to five letters. The model has one row of weights for each token that it knows.",
    ],
    accuracy: ["accuracy", "The share of records that get the right answer."],
    run: ["run", "The whole experiment from one seed. The first two are called A and B."],
    adapter: [
      "LoRA adapter",
      "Low-rank adaptation: two thin matrices, A and B, beside a frozen layer. They are trained in its place, and their product is added to it.",
    ],
    rank: ["rank", "The thickness of an adapter's two matrices: how many directions its change can have."],
    step: ["grid and step", "The grid is the set of allowed values, and the step is the distance between neighbours."],
    state: [
      "KV cache",
      "The keys and values that a transformer holds for the tokens of each request in progress. The lesson calls it the request's “state”.",
    ],
    interval: [
      "95% interval",
      "How well the mean is known, not where single runs fall. It allows for a rare bad run that has not turned up yet.",
    ],
    paired: ["pair", "Both sides on the same seed. A pair in which either side diverged is left out."],
  },
  figures: {
    sweepFigure: "Accuracy against a setting",
    confusionFigure: "Confusion matrix",
    sentenceList: "Try a sentence",
    distributionFigure: "Every run's accuracy",
    narrowingFigure: "The difference as runs are added",
    claimsList: "The lesson's conclusions",
  },
  shortMethods: { none: "None", full: "Full", frozen: "Frozen", lora: "LoRA" },
  sweep: {
    noSetting: "(none)",
    empty: "Tap a question, or choose a setting.",
    divergedLegend: "Share of runs that diverged",
    open: "Open the lab at:",
  },
  sentence: {
    example: "Sayaç ARIZASI!",
    empty: "Type a sentence to see its tokens and each model's answer.",
    examples:
      "The lessons' models know only Turkish: try “sayaç arızası” (meter fault) or “fatura yüksek” (high bill).",
    legend: "Filled tokens are known to the model; dashed ones are ignored.",
    known: "known",
    unknown: "unknown",
    noKnownTokens: "The model knows none of these tokens, so it has no answer.",
    tie: (answer: string) => `tie (${answer} by the alphabet)`,
  },
  variance: {
    runSeeds: (runs: string) => `Run ${runs} seeds`,
    meanLegend: "Mean, with 95% interval",
    lessonLegend: "The lesson's runs",
    divergedCount: (count: string) => `${count} diverged`,
    openRun: "Open one run of",
    worst: "Worst",
    best: "Best",
    diverged: "Diverged",
    noInterval: "Too few finished runs for an interval.",
    fixRecords: "Keep the same records in every run, as the lesson does",
  },
  claims: {
    above: (bound: string) => `above ${bound}.`,
    below: (bound: string) => `at most ${bound}.`,
    within: (bound: string) => `within ±${bound}.`,
    measured: (runs: string, mean: string, low: string, high: string, share: string) =>
      `Over ${runs} runs: ${mean} (${low} to ${high}); ${share} of single runs pass.`,
  },
} satisfies MessageModule;
