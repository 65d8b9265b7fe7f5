/** The predicates of the findings with which the adaptation lesson's steps answer. See finding-predicates.mjs. */

const epsilon = 1e-9;
const isClose = (a, b) => Math.abs(a - b) < epsilon;
const getMean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const getRateMeans = ({ tables }) => tables.rates.map(({ field }) => getMean(field.filter((value) => value !== null)));

const createRatePredicate = (isExpectedGain) => (finding, report) => {
  const [, original, scaled] = getRateMeans(report);
  return (
    isClose(finding.value, scaled) &&
    isClose(finding.reference, original) &&
    finding.outOf === report.tables.rates[2].field.length &&
    isExpectedGain(scaled - original, finding.bound + epsilon)
  );
};

const createForgettingPredicate =
  (hasForgotten) =>
  ({ value, reference, bound }, { tables: { frames } }) =>
    value === frames.at(-1).general &&
    reference === frames[0].general &&
    reference - value > bound + epsilon === hasForgotten;

export const stepPredicates = {
  baseAccuracy: ({ value, reference, share }, { tables }) =>
    value === tables.summary[0].fieldMean &&
    reference === tables.summary[0].generalMean &&
    isClose(share * tables.model[0].classes, 1),
  liveAccuracy: ({ value, reference, count, share }, { tables: { frames, tensors, model } }) =>
    value === frames.at(-1).field &&
    reference === frames[0].field &&
    count === tensors.reduce((sum, tensor) => sum + (tensor.trains ? tensor.count : 0), 0) &&
    isClose(share, count / model[0].total),
  liveForgets: createForgettingPredicate(true),
  liveRemembers: createForgettingPredicate(false),
  mergedChange({ value, count, outOf }, { tables: { merged, tensors } }) {
    const [first, last] = [merged[0].mergedWeights, merged.at(-1).mergedWeights];
    const [, loraA, loraB] = tensors.filter(({ layer }) => layer === merged[0].layer);
    const changedCount = last.filter((weight, index) => weight !== first[index]).length;
    return value === loraA.count + loraB.count && count === changedCount && outOf === last.length;
  },
  matrixShare: ({ reference, share, count, names }, { tables, settings }) =>
    tables.matrixCounts.every(({ outputSize: d, inputSize: k }, index) =>
      isClose([reference, share][index], (count * (d + k)) / (d * k)),
    ) && names[0] === settings.realModel,
  widestShare: ({ value, reference, share, count }, { tables, settings }) =>
    count === Math.max(...settings.scaleWidths) &&
    tables.scale.some(
      (row) => [row.width, row.lora, row.full, row.share].join() === [count, value, reference, share].join(),
    ),
  rankOneBesideFull: ({ value, reference }, report) =>
    isClose(reference, getRateMeans(report)[0]) && isClose(value, getRateMeans(report).at(-1)),
  rateHelps: createRatePredicate((gain, margin) => gain > margin),
  rateHurts: createRatePredicate((gain, margin) => gain < -margin),
  rateMattersLittle: createRatePredicate((gain, margin) => Math.abs(gain) <= margin),
  rateClosesGap({ share, reference }, report) {
    const [full, original, scaled] = getRateMeans(report);
    return (
      share > 0 && share < 1 && isClose(reference, full) && isClose(share, (scaled - original) / (full - original))
    );
  },
  rateDiverges({ count, outOf }, { tables }) {
    const { field } = tables.rates.at(-1);
    return count > 0 && count === field.filter((value) => value === null).length && outOf === field.length;
  },
};
