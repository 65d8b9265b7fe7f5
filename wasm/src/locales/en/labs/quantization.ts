import type { FindingArguments, MessageModule } from "../../message-types.ts";
import { formatMeanPrefix } from "../findings.ts";

const formatStateBits = (args: FindingArguments) => `each KV cache kept at ${args.bits}`;

export const quantization = {
  labs: { quantization: "Quantization" },
  settings: {
    bits: ["Bits", "One row for each number of bits per weight"],
    requests: ["Requests", "How many support requests are scored"],
    suffixShare: ["Distracting share", "Requests that end with an off-topic phrase"],
    rangeLow: ["Grid from", "The lowest value that a weight can take"],
    rangeHigh: ["Grid to", "The highest value that a weight can take"],
    marginBits: ["Bits for margins", "Whose steps the margins are set against"],
    collapseBits: ["Bits for erased rows", "Levels at which distinct values are counted"],
    token: ["Token", "Whose row of weights is shown"],
    tokenBits: ["Bits for the token", "Levels at which its row is shown"],
    parameters: ["Model size", "Parameters, such as 7B"],
    statePerRequest: ["KV cache per request", "Numbers held for each request (the lesson's “state”), such as 150M"],
    stateBits: [
      "Bits of the KV cache",
      "For each number that a request holds; 0 is the weights' bits, as in the lesson",
    ],
    gridBits: ["Bits per weight", "The grid that is drawn over the weights"],
  },
  tables: {
    levels: "Memory and accuracy at each bit level",
    margins: "Margins against the step",
    collapse: "Distinct values and erased rows",
    token: "One token's weights",
    memory: "Memory in gigabytes",
    grid: "The grid",
    weights: "The weight table",
    histogram: "Requests by margin",
  },
  columns: {
    asInLesson: "By the lesson's count",
    binWidth: "Bin width",
    budgetGigabytes: "Budget (GB)",
    distinct: "Distinct values",
    erased: "Erased",
    fitHigh: "Weights to",
    fitLow: "Weights from",
    fragile: "Under the step",
    fragileCounts: "Counts under the step",
    realistic: "Requests at once",
    rounded: "",
    stateBits: "Bits of the KV cache",
    step: "Step",
    task: "Task",
    team: "Team",
    tied: "Tie",
    token: "Token",
    topic: "Topic",
    urgency: "Urgency",
    weightBits: "Weights (bits)",
    weightGigabytes: "Weights (GB)",
  },
  columnOverrides: {
    "margins.mean": "Mean margin",
    "collapse.erased": "Erased rows",
    "memory.concurrent": "As in the main table",
    "histogram.low": "First bin starts at",
    "grid.erased": "Erased rows",
    "grid.values": "Grid values",
    "grid.topic": "Topic accuracy",
  },
  terms: {
    eightBitsFree: "Going from 16 bits to 8 leaves topic accuracy about the same",
    cliffBelowFour: "Going from 4 bits to 3 costs more topic accuracy than going from 8 to 4",
    fineFirstAtFour: "At 4 bits, the fine task (topic) loses more than the coarse one (urgency)",
    fineFirstAtThree: "At 3 bits, the fine task (topic) loses more than the coarse one (urgency)",
    twoBitsCollapse: "At 2 bits, topic accuracy is at the level of a random guess",
    steeperBelowThree: "Going from 3 bits to 2 costs more again than going from 4 to 3",
  },
  findings: {
    fewestBits: (args) =>
      `From ${args.rival} down to ${args.series}, ${formatMeanPrefix(args)}topic accuracy loses no more than ${args.bound}.`,
    everyBitCounts: (args) =>
      `The very first step, from ${args.rival} to ${args.series}, lowers ${formatMeanPrefix(args)}topic accuracy from ${args.reference} to ${args.value}.`,
    noBetterThanGuess: (args) =>
      `Even at ${args.series}, ${formatMeanPrefix(args)}topic accuracy is ${args.value}, and always answering the commonest topic scores ${args.reference}. There is next to nothing for rounding to lose.`,
    moreRequests: (args) =>
      `Requests served at once rise from ${args.formatNumber(args.finding.reference)} to ${args.formatNumber(args.finding.value)}, ${args.finding.bits ? `with ${formatStateBits(args)}` : "if their KV cache shrinks with the weights, as the lesson assumes"}.`,
    coarsestLevel: (args) => `At ${args.series}, ${formatMeanPrefix(args)}topic accuracy is ${args.value}.`,
    valuesUsed: (args) =>
      `At ${args.bits} the grid has ${args.outOf} values, and the weights land on ${args.count} of them. Topic accuracy is ${args.value}.`,
    erasedRows: (args) => `At ${args.bits}, rounding erases ${args.count} of the ${args.outOf} rows.`,
    atRisk: (args) =>
      `At ${args.bits}, ${args.formatPercent(args.finding.value)} of topic decisions are at risk, and ${args.formatPercent(args.finding.reference)} of urgency decisions.`,
    finestThatFits: (args) =>
      `In ${args.formatNumber(args.finding.value)} GB, the finest listed level with room for a request is ${args.series}. It serves ${args.count} at once, with ${formatStateBits(args)}. The lesson holds the cache at the weights' bits, and would count ${args.formatNumber(args.finding.reference)}.`,
    nothingFits: (args) =>
      `In ${args.formatNumber(args.finding.value)} GB, no listed level leaves room for a request, with ${formatStateBits(args)}.`,
  },
  sections: {
    bits: [
      "What do fewer bits do?",
      "A tiny model sorts support requests by topic. Move the slider: each weight is rounded to the nearest line. Memory is counted for a far larger model.",
    ],
    levels: [
      "How few bits are enough?",
      "The same requests at each number of bits. The table describes the first run.",
    ],
    lessonMargins: [
      "Why does accuracy fall?",
      "Rounding can undo a decision only when its margin is under the step. It does not shrink weights; it makes them equal.",
    ],
    grid: [
      "Does the grid's range matter?",
      "The same number of values can be spread over a wide range, or just over the weights.",
    ],
    margins: [
      "Why do fine distinctions go first?",
      "A coarser task has fewer rivals, so its margins are at least as wide.",
    ],
    erased: [
      "What does rounding erase?",
      "Each token has five weights, one for each topic. When all five round to one value, the row points nowhere.",
    ],
    memory: [
      "Would your model fit?",
      "The weights are paid for once, and the rest of the budget holds requests. Real servers usually keep the KV cache at 16 bits, however the weights are stored.",
    ],
  },
  glossary: {
    bit: ["bit", "A binary digit. Each one doubles the values that a weight can take: 4 bits allow 16."],
    task: [
      "topic, team, urgency",
      "One answer read three ways: as one of five topics, as the team that handles it, and as urgent or not.",
    ],
    margin: ["margin", "How far a request's best topic leads the nearest one that would change the answer."],
  },
  figures: {
    levelsFigure: "Accuracy and memory against bits",
    gridFigure: "The weights and the grid",
    marginsFigure: "Requests by their margin",
    weightsFigure: "Every token's row after rounding",
    bitsFigure: "What rounding does",
  },
  sweep: { questions: { range: "How does the grid's range matter?" } },
  claims: {
    tests: {
      eightBitsFree: "Test: the topic accuracy lost from 16 bits is",
      cliffBelowFour: "Test: the topic accuracy lost from 4 to 3 bits, minus that lost from 8 to 4, is",
      fineFirstAtFour: "Test: topic's loss from 16 bits, minus urgency's, is",
      fineFirstAtThree: "Test: topic's loss from 16 bits, minus urgency's, is",
      steeperBelowThree: "Test: the topic accuracy lost from 3 to 2 bits, minus that lost from 4 to 3, is",
      twoBitsCollapse: "Test: topic accuracy minus that of a random guess is",
    },
  },
  quantization: {
    tasks: { topic: "Topic (5 classes)", team: "Team (3)", urgency: "Urgency (2)" },
    accuracy: "Accuracy",
    meanAccuracy: "Mean accuracy",
    lessonRequests: "Requests at once, by the lesson's count",
    weightMemory: "Weights' memory",
    rowLegend: "A token's five weights",
    exactLegend: "Exact weights",
    roundedLegend: "After rounding",
    erasedLegend: "Erased row",
    margin: "Margin",
    fitRange: "Fit the grid to the weights",
    resetRange: "Back to the lesson's range",
    stepLegend: (bits: string) => `The step at ${bits}`,
    atRiskShare: (task: string, share: string) => `${task}: ${share} under the step`,
  },
} satisfies MessageModule;
