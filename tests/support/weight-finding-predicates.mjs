/** The predicates of the weights lab's findings. See finding-predicates.mjs. */

const isClose = (a, b) => Math.abs(a - b) < 1e-9;
const sumColumn = (rows, column) => rows.reduce((sum, row) => sum + row[column], 0);
const findFormatRow = (rows, name) => rows.find(({ quantizer }) => quantizer === name);

const matchesSize = ({ count, value, reference }, { tables: { tensors } }) =>
  count === tensors.length && value === sumColumn(tensors, "parameters") && reference === sumColumn(tensors, "bytes");

const createSkipPredicate =
  (reason) =>
  (finding, { tables }) => {
    const names = tables.skipped.filter((row) => row.reason === reason).map(({ tensor }) => tensor);
    const tensors = tables.tensors.filter(({ tensor }) => names.includes(tensor));
    return (
      finding.count === names.length &&
      isClose(finding.share, sumColumn(tensors, "parameters") / sumColumn(tables.tensors, "parameters"))
    );
  };

function matchesComparison({ names, value, reference }, { tables }) {
  const [subject, rival] = names.map((name) => findFormatRow(tables.commonTotals, name));
  return subject.relativeError === value && rival.relativeError === reference && subject.matrices === rival.matrices;
}

export const weightFindingPredicates = {
  lessonNetwork: (finding, report) =>
    matchesSize(finding, report) && report.tables.tensors.at(-1).tensor === "head.weight",
  modelSize: matchesSize,
  skippedQuantized: createSkipPredicate("alreadyQuantized"),
  skippedManyDimensions: createSkipPredicate("manyDimensions"),
  skippedPartialBlocks: createSkipPredicate("partialBlocks"),
  largestError({ names: [tensor, format], value, reference }, { tables }) {
    const rows = tables.errors.filter(({ quantizer }) => quantizer === format);
    return (
      rows.find((row) => row.tensor === tensor).relativeError === value &&
      rows.every(({ relativeError }) => relativeError <= value) &&
      findFormatRow(tables.totals, format).relativeError === reference
    );
  },
  formatOverflow: ({ names: [tensor, ...formats] }, { tables }) =>
    tables.errors.some((row) => row.tensor === tensor && row.relativeError === null) &&
    tables.totals.every(({ quantizer, relativeError }) => (relativeError === null) === formats.includes(quantizer)),
  noMatrices: (_, { tables }) => tables.errors.length === 0,
  unequalCoverage: ({ count, outOf }, { tables }) =>
    count < outOf &&
    tables.commonTotals.every(({ matrices }) => matrices === count) &&
    outOf === new Set(tables.errors.map(({ tensor }) => tensor)).size,
  blocksBeatTensor: (finding, report) => matchesComparison(finding, report) && finding.value < finding.reference,
  tensorMatchesBlocks: (finding, report) => matchesComparison(finding, report) && finding.value >= finding.reference,
  bestAtSize: (finding, report) =>
    matchesComparison(finding, report) &&
    finding.value < finding.reference &&
    finding.names.every((name) => findFormatRow(report.tables.commonTotals, name).bitsPerWeight === finding.bound),
  largestWeight: ({ value, count, outOf }, { tables }) =>
    isClose(value, tables.outliers[0].rmsMultiple) &&
    count === tables.inspected[0].outlierCount &&
    outOf === sumColumn(tables.weightHistogram, "weightCount"),
  tensorNotFound: ({ names }, { settings, tables }) =>
    names[0] === settings.tensor && names[1] === tables.inspected[0].tensor && names[0] !== names[1],
  pageErrors: ({ value, reference }, { tables: { blockErrors } }) =>
    reference === blockErrors[0].relativeError && value === blockErrors[1].relativeError,
  typicalRank({ value, count, outOf, bound }, { tables }) {
    const sumSquares = (rows) => rows.reduce((sum, row) => sum + row.value ** 2, 0);
    const spectra = [...Map.groupBy(tables.spectra, ({ module }) => module).values()].filter(sumSquares);
    const sufficient = spectra.filter((rows) => sumSquares(rows.slice(0, value)) >= bound * sumSquares(rows));
    return outOf === spectra.length && count === sufficient.length && 2 * count >= outOf;
  },
  unknownScale: (_, { tables }) => tables.modules.every(({ scale }) => scale === null),
  zeroUpdate: ({ count, outOf }, { tables: { modules } }) =>
    outOf === modules.length && count === modules.filter(({ norm }) => norm === 0).length,
  rankForEnergy({ count, outOf, share, bound, value, reference }, { tables: { truncation } }) {
    const row = truncation.find(({ energy }) => energy >= bound);
    const last = truncation.at(-1);
    return (
      [row.rank, row.energy, row.bytes, last.rank, last.bytes].join() === [count, share, value, outOf, reference].join()
    );
  },
};
