import { failurePredicates } from "./failure-predicates.mjs";
import { stepPredicates } from "./step-predicates.mjs";
import { weightFindingPredicates } from "./weight-finding-predicates.mjs";

/** For each finding id, a predicate (finding, report) that verifies its claim from the report's tables. */

import { arithmeticPredicates } from "./arithmetic-predicates.mjs";

const epsilon = 1e-9;
const isClose = (a, b) => Math.abs(a - b) < epsilon;
const seriesKeys = ["method", "rank", "quantizer", "bits"];

function getSeriesRows({ tables }, table, id) {
  const series = tables.series.find((row) => row.series === id);
  return tables[table].filter((row) => seriesKeys.every((key) => row[key] === series[key]));
}
const getSeriesRow = (report, table, id) => getSeriesRows(report, table, id)[0];

const createMinimumPredicate = (measure, setting) => (finding, report) =>
  report.settings[setting] === -1 &&
  finding.reference - finding.value >= Math.min(finding.bound, finding.reference) - epsilon &&
  finding.reference - finding.value < finding.bound + 0.01 &&
  getSeriesRow(report, "tradeoff", finding.series)[measure].includes(finding.reference);

const createMemoryPredicate = (model) => (finding, report) => {
  const [full, lora, qlora] = report.tables.trainingMemory.filter((row) => row.model === model);
  return (
    [finding.reference, finding.high, finding.value].join() === [full.total, lora.total, qlora.total].join() &&
    isClose(finding.share, qlora.total / full.total) &&
    finding.count === qlora.adapterRank
  );
};

/** The lesson's network has 2292 weights, and a whole nf4 copy of it takes 1294 bytes. */
function matchesAdapter(finding, { settings, tables }) {
  const { trainedWeights, adapterRank } = tables.trainingMemory.at(-1);
  return (
    finding.reference === 1294 &&
    finding.count === adapterRank &&
    isClose(finding.share, trainedWeights / 4 / 2292) &&
    (settings.adapterFormat !== "f32" || finding.value === trainedWeights)
  );
}

const getInspectedAccuracy = (finding, report) =>
  getSeriesRow(report, report.tables.methods ? "methods" : "tradeoff", finding.series).field[0];

const getMethodSummaries = ({ tables }) => tables.summary.map((row, i) => ({ ...row, share: tables.methods[i].share }));
const getStableMethods = (report) =>
  getMethodSummaries(report).filter(({ diverged }) => diverged <= 0.05 * report.settings.runs);
const getFinishedMethods = (report) => getMethodSummaries(report).filter(({ fieldMean }) => fieldMean !== null);
const getBaseGeneralAccuracy = ({ tables }) => tables.summary[0].generalMean;

function isSmallestMethod(finding, report, isEligible = () => true) {
  const best = Math.max(...getStableMethods(report).map((row) => row.fieldMean));
  const candidates = getStableMethods(report).filter(
    (row) => row.fieldMean >= best - finding.bound - epsilon && isEligible(row),
  );
  const { share } = getSeriesRow(report, "methods", finding.series);
  return (
    candidates.some((row) => row.share === share && row.fieldMean === finding.value) &&
    candidates.every((row) => row.share >= share)
  );
}

const getEmbeddingSingularValues = ({ tables }) =>
  tables.spectrum.flatMap(({ layer, value }) => (layer === "lookup" ? [value] : []));

const getTopicAccuracy = (report, id) => getSeriesRow(report, "summary", id).mean;
const getTopicRows = ({ tables }) => tables.summary.filter(({ task }) => task === "topic");
const getMaxBitsSeries = ({ settings }) => String(Math.max(...settings.bits));
const getMisclassifications = ({ tables }) => tables.confusion.filter(({ label, answer }) => label !== answer);
const createMovedRowsPredicate =
  (part) =>
  (finding, { tables }) =>
    tables.changes.some(
      (row) => row.method === "full" && row.part === part && row.moved === finding.count && row.rows === finding.outOf,
    );
const createRoundingErrorPredicate =
  (index) =>
  (finding, { tables, settings }) =>
    finding.value === tables.blockErrors[index][settings.outlier ? "plantedError" : "cleanError"] &&
    finding.share === tables.blockErrors[index].zeroed;
const matchesComparison = (
  finding,
  {
    tables: {
      comparison: [row],
    },
  },
) =>
  finding.value === row.mean &&
  finding.low === row.low &&
  finding.high === row.high &&
  finding.count === row.pairs &&
  row.low < row.high;
const canChangeChoice = (finding, report) =>
  finding.others.length > 0 &&
  finding.others.every(
    (id) => getSeriesRow(report, "summary", id).bytes <= (report.tables.choice[0]?.bytes ?? Infinity),
  );

const getSweepRows = ({ tables, settings }) => tables.sweep.filter(({ measure }) => measure === settings.measure);
const getSweepRow = (report, series, value) =>
  getSweepRows(report).find((row) => row.series === series && row.value === value);
function getSweepExtremes(report) {
  const finding = report.tables.findings.find(({ id }) => id === "sweepMoves");
  return [getSweepRow(report, finding.series, finding.value), getSweepRow(report, finding.rival, finding.reference)];
}
function hasDisjointExtremes(report) {
  const [best, worst] = getSweepExtremes(report);
  return best.low !== null && worst.high !== null && best.low > worst.high;
}
function getMaxSweepRange(report) {
  const rows = getSweepRows(report);
  const seriesCount = rows.length / report.settings.sweepValues.length;
  const getSeriesMeans = (seriesIndex) =>
    rows.flatMap(({ mean }, i) => (i % seriesCount === seriesIndex && mean !== null ? [mean] : []));
  return Math.max(
    ...Array.from(
      { length: seriesCount },
      (_, seriesIndex) => Math.max(...getSeriesMeans(seriesIndex)) - Math.min(...getSeriesMeans(seriesIndex)),
    ),
  );
}

export const findingPredicates = {
  ...failurePredicates,
  ...stepPredicates,
  ...weightFindingPredicates,
  smallestChange: (finding, report) => finding.series !== "none" && isSmallestMethod(finding, report),
  noGain: (finding, report) => finding.series === "none" && isSmallestMethod(finding, report),
  smallestKeepingBoth: (finding, report) =>
    isSmallestMethod(
      finding,
      report,
      (row) => row.generalMean >= getBaseGeneralAccuracy(report) - finding.bound - epsilon,
    ),
  smallestForgets: (finding, report) =>
    finding.value === getSeriesRow(report, "summary", finding.series).generalMean &&
    finding.reference === getBaseGeneralAccuracy(report) &&
    finding.value < finding.reference - 0.05,
  mostForgetful: (finding, report) =>
    finding.value === getSeriesRow(report, "summary", finding.series).generalMean &&
    getFinishedMethods(report).every((row) => row.generalMean >= finding.value),
  noneForgets: (finding, report) =>
    getFinishedMethods(report).every(
      (row) => row.generalMean >= getBaseGeneralAccuracy(report) - finding.bound - epsilon,
    ),
  adaptersForgetMore: (finding, report) =>
    finding.others.every(
      (id) =>
        getSeriesRow(report, "summary", id).generalMean <
        getSeriesRow(report, "summary", finding.rival).generalMean - finding.bound,
    ),
  mayBeLuck: (_, { tables }) => tables.summary.every((row) => row.fieldLow === null),
  fastestStart: (finding, report) =>
    finding.others.every((id) => getSeriesRow(report, "curves", id).field[1] === finding.value) &&
    report.tables.curves.slice(1).filter((row) => row.field[1] >= finding.value).length === finding.others.length,
  noEpochs: (_, { tables }) => tables.methods.every((row) => row.field[0] === tables.methods[0].field[0]),
  ownRowsMoved: createMovedRowsPredicate("general"),
  sharedRowsMoved: createMovedRowsPredicate("both"),
  changesNotDrawn: (finding, report) => finding.others.every((id) => getSeriesRows(report, "changes", id).length === 0),
  adapterStorage: (finding, { tables }) =>
    finding.reference === tables.storage[0].total && finding.value === tables.storage[2].total,
  commonestMistake: (finding, report) =>
    getMisclassifications(report).every(({ count }) => count <= finding.count) &&
    getMisclassifications(report).some(
      ({ label, answer, count }) => count === finding.count && String([label, answer]) === String(finding.names),
    ),
  noMistakes: (finding, report) => getInspectedAccuracy(finding, report) === 1,
  inspectedDiverged: (finding, report) => getInspectedAccuracy(finding, report) === null,
  largeValues(finding, report) {
    const values = getEmbeddingSingularValues(report);
    return (
      finding.value === Math.max(...values) &&
      finding.outOf === values.length &&
      finding.count === values.filter((value) => value >= finding.bound * finding.value).length
    );
  },
  leastRank(finding, report) {
    const lowestRankRow = report.tables.truncation.find(
      (row) => row.field >= finding.reference - finding.bound - epsilon,
    );
    return (
      finding.reference === getSeriesRow(report, "methods", "full").field[0] &&
      lowestRankRow.rank === finding.count &&
      lowestRankRow.field === finding.value
    );
  },
  nothingToCut: (_, report) => getEmbeddingSingularValues(report).every((value) => value === 0),

  fewestBits: (finding, report) =>
    finding.rival === getMaxBitsSeries(report) &&
    finding.reference > 0.25 &&
    getTopicRows(report).every(
      (row) => row.bits < Number(finding.series) || row.mean >= finding.reference - finding.bound - epsilon,
    ),
  everyBitCounts: (finding, report) =>
    getTopicAccuracy(report, finding.series) < getTopicAccuracy(report, getMaxBitsSeries(report)) - finding.bound &&
    getTopicRows(report).filter((row) => row.bits > Number(finding.series)).length === 1,
  noBetterThanGuess: (finding, report) =>
    finding.value === getTopicAccuracy(report, getMaxBitsSeries(report)) &&
    finding.value <= finding.reference + finding.bound,
  moreRequests: (finding, { tables }) =>
    finding.value > finding.reference &&
    [finding.value, finding.reference].every((count) => tables.levels.some((row) => row.concurrent === count)),
  coarsestLevel: (finding, report) =>
    Number(finding.series) === Math.min(...report.settings.bits) &&
    finding.value === getTopicAccuracy(report, finding.series),
  valuesUsed: (finding, { tables }) =>
    finding.count === new Set(tables.weights.flatMap((row) => row.rounded)).size && finding.outOf === 2 ** finding.bits,
  erasedRows: (finding, { tables }) =>
    finding.count === tables.weights.filter((row) => new Set(row.rounded).size === 1).length,
  atRisk: (finding, { tables }) =>
    finding.value === tables.histogram[0].fragile && finding.reference === tables.histogram[2].fragile,
  finestThatFits: (finding, report) =>
    finding.count > 0 &&
    finding.count === getSeriesRow(report, "memory", finding.series).realistic &&
    report.tables.memory.every((row) => row.bits <= Number(finding.series) || row.realistic === 0),
  nothingFits: (_, { tables }) => tables.memory.every((row) => row.realistic === 0),
  ...arithmeticPredicates,

  smallestPassing(finding, report) {
    const { runs } = report.settings;
    const getFindingValue = (id) => report.tables.findings.find((row) => row.id === id)?.value;
    const minField = getFindingValue("fieldMinimum") ?? report.settings.minField;
    const minGeneral = getFindingValue("generalMinimum") ?? report.settings.minGeneral;
    const getPassRate = (row) =>
      row.field.filter(
        (field, i) => field !== null && field >= minField - epsilon && row.general[i] >= minGeneral - epsilon,
      ).length / runs;
    return (
      isClose(finding.share, getPassRate(getSeriesRow(report, "tradeoff", finding.series))) &&
      finding.share >= finding.bound &&
      report.tables.tradeoff.every((row) => row.bytes >= finding.count || getPassRate(row) < finding.bound)
    );
  },
  nonePasses: (finding, { tables }) => tables.summary.every((row) => row.passing < finding.bound),
  fieldMinimum: createMinimumPredicate("field", "minField"),
  generalMinimum: createMinimumPredicate("general", "minGeneral"),
  choiceSettled: (_, { tables }) => tables.choice.every((row) => !row.provisional && row.runs > 60),
  tooFewToChoose: canChangeChoice,
  tooCloseToCall: canChangeChoice,
  adapterShare: (finding) => isClose(finding.low, 270 / 2292) && isClose(finding.high, 900 / 2292),
  wholeMatrixError: createRoundingErrorPredicate(0),
  smallBlocksError: createRoundingErrorPredicate(1),
  realModelMemory: createMemoryPredicate("realModel"),
  networkMemory: createMemoryPredicate("thisNetwork"),
  copyBeatsAdapter: (finding, report) => finding.reference < finding.value && matchesAdapter(finding, report),
  adapterBeatsCopy: (finding, report) => finding.reference >= finding.value && matchesAdapter(finding, report),
  baseDiverged: (_, { tables }) => tables.tradeoff.every((row) => row.general[0] === null),

  trainableShare: (finding, { tables }) =>
    finding.count === tables.counts[0].trainable &&
    isClose(finding.share, finding.count / finding.outOf) &&
    isClose(finding.reference, 480 / 2292),
  fourBitFile: (finding, { tables }) =>
    finding.value > 4 && finding.count === tables.files[3].bytes && finding.reference === tables.files[0].bytes,
  roughFiles: (finding, { tables }) =>
    tables.files.every(({ format, exact }) => exact !== finding.names.includes(format)),
  mostServed: (finding, { tables }) =>
    finding.count > 0 &&
    tables.serving.every((row) =>
      row.format === finding.names[0] ? row.concurrent === finding.count : row.concurrent <= finding.count,
    ),
  noneServed: (finding, { tables }) =>
    tables.files.every(({ bytes }) => bytes + finding.value > finding.bound) &&
    tables.files.some(({ bytes }) => bytes <= finding.bound),
  noFileFits: (finding, { tables }) =>
    finding.value > finding.bound && finding.value === Math.min(...tables.files.map(({ bytes }) => bytes)),
  textModelOnly: (_, { settings }) => settings.multimodal === "on",
  expertsNotAdapted: (_, { tables }) => tables.projections.some(({ experts, adapter }) => experts && adapter === 0),
  trainingMayFit: (finding, { tables }) =>
    tables.training.every(
      ({ method, required }) =>
        required >= finding.count && required <= finding.bound === finding.names.includes(method),
    ),
  largestBatch: (finding, { settings, tables }) =>
    finding.count >= settings.batchSize &&
    tables.training.some(({ method, maxBatchSize }) => method === finding.names[0] && maxBatchSize === finding.count),
  noTrainingFits: (finding, { tables }) =>
    finding.count > finding.bound && tables.training.every(({ required }) => required >= finding.count),
  trainingNotModelled: (_, { settings, tables }) => settings.experts > 0 && tables.training.length === 0,
  logitsDominate: (finding, { tables }) =>
    tables.training.some(
      ({ method, logits, activations }) =>
        method === finding.names[0] && logits === finding.value && isClose(finding.share, logits / activations),
    ),
  singleRemedies: (_, { tables }) => tables.remedies.every(({ fits }) => fits),
  combinedRemedies: (finding, { tables: { remedies } }) =>
    remedies.every(
      ({ method, fits }, index) => method === finding.names[0] && fits === (index === remedies.length - 1),
    ),
  noRemedy: (_, { tables }) => tables.remedies.length === 0 && tables.training.every(({ fits }) => !fits),
  versionsStored: (finding, { tables }) =>
    finding.reference === tables.storage[0].total && finding.value === tables.storage[1].total,
  adaptersInLayer: (finding, { tables }) =>
    finding.count * finding.value === tables.counts[0].trainable &&
    finding.outOf === tables.projections.reduce((sum, row) => sum + row.weights, 0),

  tooFewRuns: (_, { tables }) => tables.distribution.every((row) => row.low === null),
  widestSpread(finding, { tables }) {
    const drawn = tables.distribution.filter((row) => row.drawn);
    return (
      drawn.some((row) => row.series === finding.series && row.least === finding.low && row.most === finding.high) &&
      drawn.every((row) => row.most - row.least <= finding.high - finding.low)
    );
  },
  ahead: (finding, report) =>
    matchesComparison(finding, report) &&
    (finding.series === report.settings.compareA ? finding.low > 0 : finding.high < 0),
  noClearLead: (finding, report) => matchesComparison(finding, report) && finding.low <= 0 && finding.high >= 0,
  withinTolerance: (finding, { tables }) =>
    tables.comparison[0].low >= -finding.bound && tables.comparison[0].high <= finding.bound,
  tooFewPairs: (finding, { tables }) =>
    tables.comparison[0].low === null && tables.comparison[0].pairs === finding.count,
  nothingToCompare: (_, { settings }) => settings.compareA === settings.compareB,

  lowestRankPeak(finding, report) {
    const getBestMean = (id) =>
      Math.max(...getSweepRows(report).map(({ series, mean }) => (series === id ? (mean ?? 0) : 0)));
    return (
      finding.series === `lora${Math.min(...report.settings.ranks)}` &&
      finding.high === getSweepRow(report, finding.series, finding.value).mean &&
      finding.high === getBestMean(finding.series) &&
      finding.reference === getBestMean("full")
    );
  },
  sweepMoves(finding, report) {
    const [best, worst] = getSweepExtremes(report);
    return (
      best.mean === finding.high &&
      worst.mean === finding.low &&
      isClose(finding.high - finding.low, getMaxSweepRange(report))
    );
  },
  sweepClear: (_, report) => hasDisjointExtremes(report),
  sweepUnsure: (_, report) => !hasDisjointExtremes(report),
  sweepFlat: (finding, report) => getMaxSweepRange(report) <= finding.bound + epsilon,
  sweepDiverged: (finding, report) =>
    finding.count > 0 &&
    getSweepRow(report, finding.series, finding.value).diverged === finding.count &&
    report.tables.sweep.every((row) => row.diverged <= finding.count),
};
