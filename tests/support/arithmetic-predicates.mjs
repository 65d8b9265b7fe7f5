/** Predicates for the findings about the arithmetic of quantization. finding-predicates.mjs includes them. */

const isClose = (a, b, tolerance = 1e-9) => Math.abs(a - b) <= tolerance * Math.max(1, Math.abs(a));
const getStep = ({ rangeLow, rangeHigh }, bits) => (rangeHigh - rangeLow) / (2 ** bits - 1);
const isErased = (weights) => new Set(weights).size === 1;
const getTokenRow = ({ settings, tables }) => tables.weights.find(({ token }) => token === settings.token);

const matchesFootprint = (finding, { parameters, gridBits, budget }) =>
  isClose(finding.value, (parameters * gridBits) / 8e9) &&
  isClose(finding.reference, (parameters * 2) / 1e9) &&
  finding.count === Math.floor(budget / parameters);

function matchesRounding(finding, report) {
  const { exact, rounded } = getTokenRow(report);
  const { rangeLow, gridBits } = report.settings;
  return (
    finding.reference === Math.max(...exact) &&
    isClose(finding.value, Math.abs(Math.max(...rounded) - finding.reference)) &&
    isClose(Math.max(...rounded), rangeLow + finding.count * getStep(report.settings, gridBits))
  );
}

function matchesTokenRow(finding, report) {
  const { exact } = getTokenRow(report);
  return (
    isClose(finding.value, Math.max(...exact) - Math.min(...exact)) &&
    isClose(finding.reference, getStep(report.settings, finding.bits))
  );
}

export const arithmeticPredicates = {
  weightsFit: (finding, { settings }) => matchesFootprint(finding, settings) && finding.value <= finding.bound,
  weightsExceedBudget: (finding, { settings }) => matchesFootprint(finding, settings) && finding.value > finding.bound,
  weightRounded: (finding, report) => matchesRounding(finding, report) && finding.value <= finding.high,
  weightClipped: (finding, report) =>
    matchesRounding(finding, report) &&
    (finding.reference < report.settings.rangeLow || finding.reference > report.settings.rangeHigh),
  rowErased: (finding, report) =>
    matchesTokenRow(finding, report) &&
    finding.bits ===
      Math.max(...report.tables.token.filter(({ weights }) => isErased(weights)).map(({ bits }) => bits)),
  rowSurvives: (finding, report) =>
    matchesTokenRow(finding, report) && !report.tables.token.some(({ weights }) => isErased(weights)),
  marginsUnderStep: (finding, { settings, tables }) =>
    finding.bits === settings.marginBits.at(-1) &&
    isClose(finding.high, getStep(settings, finding.bits)) &&
    finding.value === tables.margins[0].fragile.at(-1) &&
    finding.reference === tables.margins[2].fragile.at(-1),
  rangeChanged: (finding, { settings, tables }) =>
    isClose(finding.value, getStep(settings, 4)) &&
    finding.count === tables.collapse.find(({ bits }) => bits === 4).erased &&
    finding.outOf === tables.weights.filter(({ exact }) => isErased(exact.map((x) => Math.round(x * 7.5)))).length,
  scalesCompared: (finding, { tables: { blockScales } }) =>
    finding.high === blockScales[0].zeroed &&
    finding.low === blockScales[1].zeroed &&
    finding.reference <= finding.high,
  outlierConfined: (finding, { settings, tables }) =>
    finding.value === settings.outlier &&
    finding.value > 1 &&
    finding.outOf === Math.ceil(tables.blockScales[0].blockSize / 32) &&
    finding.count === finding.outOf - 1,
  blockCost: (finding, { settings, tables }) =>
    isClose(finding.share, 16 / settings.blockSize / 4) &&
    finding.value === tables.blockSizes.find(({ blockSize }) => blockSize === settings.blockSize).relativeError &&
    finding.reference === tables.blockScales[0].relativeError,
  centralLevels(finding, { settings, tables }) {
    const countWeights = (bins) => bins.reduce((sum, { weightCount }) => sum + weightCount, 0);
    const centralBins = tables.scaledHistogram.filter(({ binStart, binEnd }) => binStart >= -0.5 && binEnd <= 0.5);
    const [selected, other] = finding.names.map((name) => tables.formatLevels.find((row) => row.quantizer === name));
    return (
      selected.quantizer === settings.levelFormat &&
      isClose(finding.share, countWeights(centralBins) / countWeights(tables.scaledHistogram)) &&
      [finding.count, finding.outOf].join() === { nf4: "10,16", int4: "7,15" }[settings.levelFormat] &&
      finding.value === selected.relativeError &&
      finding.reference === other.relativeError
    );
  },
};
