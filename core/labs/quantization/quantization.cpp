#include "labs/quantization/quantization.hpp"

#include <algorithm>

#include "experiment/sweep_table.hpp"
#include "labs/quantization/findings.hpp"
#include "labs/shared/text_tables.hpp"

namespace weightlab::quantization {

void Config::declareSettings(Settings& settings) {
  using enum SettingRole;
  declareRunSettings(settings, 1);
  settings.declareInteger(bitWidths, "bits", Numbers{16, 12, 8, 6, 5, 4, 3, 2}, 1, 32);
  settings.declareInteger(requestCount, "requests", 120, 1, 1'000'000);
  settings.declareReal(suffixShare, "suffixShare", 0.34, 0, 1);
  settings.declareReal(rangeLow, "rangeLow", kLessonRangeLow, -1000, 1000);
  settings.declareReal(rangeHigh, "rangeHigh", kLessonRangeHigh, -1000, 1000);
  settings.declareInteger(marginBitWidths, "marginBits", Numbers{8, 4, 3}, 1, 32, {.role = reporting});
  settings.declareInteger(collapseBitWidths, "collapseBits", Numbers{16, 8, 4, 3, 2}, 1, 32, {.role = reporting});
  std::vector<std::string_view> tokens(getVocabulary().size());
  for (int tokenId = 0; tokenId < countItems(tokens); ++tokenId) tokens[tokenId] = getVocabulary()[tokenId];
  settings.declareChoice(token, "token", "endek", tokens, {.role = reporting, .choiceKind = ChoiceKind::tokens});
  settings.declareInteger(tokenBitWidths, "tokenBits", Numbers{16, 8, 4, 3}, 1, 32, {.role = reporting});
  settings.declareInteger(parameterCount, "parameters", 2144337920, 1, 1e14, {.role = reporting, .unit = Unit::count});
  settings.declareInteger(stateSizePerRequest, "statePerRequest", 157286400, 1, 1e14,
                          {.role = reporting, .unit = Unit::count});
  settings.declareInteger(stateBits, "stateBits", 0, 0, 32, {.role = reporting});
  settings.declareInteger(budgetBits, "budget", 48e9, 0, 9e15, {.role = reporting, .unit = Unit::bits});
  settings.declareInteger(gridBits, "gridBits", kLessonBits, 1, 16, {.role = view});
  settings.declareReal(outlierFactor, "outlier", 0, 0, 100, {.role = view});
  settings.declareInteger(blockSize, "blockSize", 32, 2, 256, {.role = view});
  settings.declareChoice(levelFormat, "levelFormat", listLevelFormats().front(), listLevelFormats(),
                         {.role = view, .choiceKind = ChoiceKind::names});
  declareSentence(settings, sentence);

  // The default comparison is the lesson's 4 and 8 bits, or else the last and first series.
  const ScoreLayout layout = getLayout();
  const Series fourBits = Series::fromBits(4);
  const Series eightBits = Series::fromBits(8);
  declareAnalysisSettings(settings, {layout.hasSeries(fourBits) ? fourBits : layout.series.back(),
                                     layout.hasSeries(eightBits) ? eightBits : layout.series.front()});
}

ValidationResult Config::validateSettings(const Settings& settings) const {
  // In a narrower range, the step of a 32-bit grid would be lost to the weights' rounding error.
  if (rangeHigh - rangeLow >= 1e-9) return {};
  return createError(LabError::emptyRange, {settings.getSettingName(rangeLow), settings.getSettingName(rangeHigh)});
}

Cost Config::estimateCost() const { return {15'000 + 25.0 * requestCount + 2000.0 * countItems(bitWidths), 100'000}; }

ScoreLayout Config::getLayout() const {
  ScoreLayout layout{{}, {kTasks.begin(), kTasks.end()}, Variation::weightsAndRequests};
  for (const int bits : bitWidths) layout.addSeries(Series::fromBits(bits));
  return layout;
}

std::unique_ptr<Run> Config::createRun(Seed runIndex, RunContext /*context*/) const {
  return std::make_unique<QuantizationRun>(*this, runIndex);
}

std::int64_t Config::countConcurrentRequests(int weightBits, int requestStateBits) const {
  const std::int64_t freeBits = std::max<std::int64_t>(budgetBits - parameterCount * weightBits, 0);
  return freeBits / (stateSizePerRequest * (requestStateBits > 0 ? requestStateBits : weightBits));
}

Lab declareLab() {
  Lab lab{.name = "quantization",
          .mainTable = "levels",
          .createConfig = createConfig<Config>,
          .figures = {"bitsFigure", "levelsFigure", "marginsFigure", "weightsFigure", "gridFigure", "sentenceList",
                      "claimsList", "sweepFigure", "distributionFigure", "narrowingFigure", "footprintFigure",
                      "roundingFigure", "scalesFigure", "formatLevelsFigure", "blockSizesFigure"},
          .measures = kNames<ClassificationTask>,
          .variations = kNames<Variation>};
  lab.addFindingIds(kNames<FindingId>);
  addLessonTables(lab);
  addDetailTables(lab);
  addArithmeticTables(lab);
  addScaleTables(lab);
  addMultiRunTables(lab);
  addSweepTable(lab);
  return lab;
}

}  // namespace weightlab::quantization
