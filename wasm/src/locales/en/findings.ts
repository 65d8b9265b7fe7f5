import type { FindingArguments, MessageModule } from "../message-types.ts";

export const formatMeanPrefix = (args: FindingArguments) => (args.isMean ? "mean " : "");
const formatInterval = (args: FindingArguments) =>
  `Over ${args.count} pairs, the first side minus the second averages ${args.formatSigned(args.finding.value)} (95% interval ${args.formatSigned(args.finding.low)} to ${args.formatSigned(args.finding.high)}).`;

/** Findings that several labs report. */
export const findings = {
  findings: {
    adaptersForgetMore: (args) =>
      `Here a full update forgets less than ${args.others}; in large models it is usually adapters that forget less.`,
    commonestMistake: (args) =>
      `For ${args.series}, no mistake is commoner than answering “${args.names[1]}” for “${args.names[0]}” (${args.count} of ${args.outOf}).`,
    noMistakes: (args) => `${args.series} gets every one of these records right.`,
    inspectedDiverged: (args) => `${args.series} diverged, so it has no answers.`,
    blewUp: (args) =>
      `${args.series || "This model"} diverged by epoch ${args.count}: its steps overshot until a weight passed a million. It has no accuracy to report.`,
    pretrainingBlewUp: (args) =>
      `Pretraining diverged${args.finding.count === undefined ? "" : ` by epoch ${args.count}`}: its steps overshot until a weight passed a million. There is no base model to fine-tune.`,
    collapsed: (args) =>
      `${args.series || "This model"} collapsed: it ends with a target accuracy of ${args.value} and a general accuracy of ${args.reference}. Training updates that are too large can ruin a model even though its weights stay finite.`,
    someDiverged: (args) => `${args.count} of ${args.outOf} trainings diverged, and no mean includes them.`,
    someCollapsed: (args) =>
      `${args.count} of ${args.outOf} trainings collapsed (${args.others}), ending well behind in both domains.`,
    sweepFailures: (args) =>
      `At no value do more trainings diverge or collapse than at ${args.formatNumber(args.finding.value)}: ${args.count} of ${args.outOf}.`,
    lowerAlpha: (args) =>
      `Alpha / rank is ${args.formatNumber(args.finding.reference)} / ${args.formatNumber(args.finding.value)}, and a ratio above 1 enlarges the adapter's steps. Try an alpha equal to the rank.`,
    lowerRate: (args) =>
      `Try ${args.formatNumber(args.finding.value)} as the ${args.formatSetting(args.names[0]).toLowerCase()}.`,
    lowerReplay: (args) =>
      `Less replay may help too: it lengthens each epoch by ${args.count} ${args.finding.count === 1 ? "step" : "steps"}, and any step can overshoot.`,
    tooFewRuns: (args) => `${args.runs} cannot tell a real difference from luck. An interval needs ${args.bound}.`,
    widestSpread: (args) =>
      `Over ${args.runs}, none of these ranges wider than ${args.series}: from ${args.low} to ${args.high}.`,
    ahead: (args) => `${formatInterval(args)} The interval favours ${args.series}.`,
    noClearLead: (args) =>
      `${formatInterval(args)} The interval includes zero, so these runs do not show which is better.`,
    withinTolerance: (args) => `The difference is within the tolerance of ${args.bound}.`,
    tooFewPairs: (args) => `A comparison needs ${args.bound} finished pairs, and has ${args.count}.`,
    nothingToCompare: () => "Both sides are the same, so there is nothing to compare.",
    lowestRankPeak: (args) =>
      `At no rate here does ${args.series} beat its ${formatMeanPrefix(args)}target accuracy at ${args.formatNumber(args.finding.value)}, which is ${args.high}. The full update's best is ${args.reference}.`,
    sweepMoves: (args) =>
      `${args.formatSetting(args.names[0])} moves ${formatMeanPrefix(args)}${args.formatTerm(args.names[1]).toLowerCase()} accuracy most for ${args.rival}: from ${args.low} at ${args.formatNumber(args.finding.reference)} to ${args.high} at ${args.formatNumber(args.finding.value)}${args.series === args.rival ? "" : ` (${args.series})`}.`,
    sweepClear: () => "The 95% intervals at those two values do not overlap.",
    sweepUnsure: () => "The intervals at those two values overlap or need more runs, so this may be luck.",
    sweepFlat: (args) =>
      `Over these values, no ${formatMeanPrefix(args)}${args.formatTerm(args.names[1]).toLowerCase()} accuracy moves by more than ${args.bound}.`,
    sweepDiverged: (args) =>
      `Nothing diverges more often than ${args.series} at ${args.formatNumber(args.finding.value)}: in ${args.count} of ${args.outOf} runs. No mean includes a diverged run.`,
  },
} satisfies MessageModule;
