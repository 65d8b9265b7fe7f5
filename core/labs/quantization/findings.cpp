#include "labs/quantization/findings.hpp"

#include <algorithm>

#include "statistics/interval.hpp"

namespace weightlab::quantization {
namespace {

// Two topic accuracies that differ by at most this are treated as equivalent.
constexpr double kEquivalenceMargin = 0.03;

struct Level {
  Series series;
  double accuracy;  // the mean topic accuracy
};

// In descending order of bit width.
std::vector<Level> listLevels(const Table& summary) {
  std::vector<Level> levels;
  for (const Row& row : summary.rows) {
    if (row.hasTerm("task", kTopic)) levels.push_back({row.getKeySeries(), row.getNumber("mean")});
  }
  std::ranges::sort(levels, {}, [](const Level& level) { return -level.series.bits; });
  return levels;
}

}  // namespace

void deriveSummaryFindings(const TableInputs& inputs, const Table& table, Findings& findings) {
  const auto& config = inputs.getConfig<Config>();
  const std::vector<Level> levels = listLevels(table);
  const Level& finest = levels.front();
  const double baseline = computeMean(inputs.scores->getBaselineAccuracies());
  // A model at the majority-class baseline has no accuracy to lose, and would appear robust to any quantization.
  if (finest.accuracy <= baseline + kEquivalenceMargin) {
    findings.push_back({.id = FindingId::noBetterThanGuess,
                        .series = finest.series,
                        .value = finest.accuracy,
                        .reference = baseline,
                        .bound = kEquivalenceMargin});
    return;
  }

  const auto addComparison = [&](FindingId id, const Level& level) {
    findings.push_back({.id = id,
                        .series = level.series,
                        .rival = finest.series,
                        .value = level.accuracy,
                        .reference = finest.accuracy,
                        .bound = kEquivalenceMargin});
  };
  const auto firstDegraded = std::ranges::find_if(levels, [&](const Level& level) {
    return finest.accuracy - level.accuracy > kEquivalenceMargin + kTieTolerance;
  });
  const Level& lastEquivalent = *(firstDegraded - 1);
  if (lastEquivalent.series != finest.series) {
    addComparison(FindingId::fewestBits, lastEquivalent);
    const std::int64_t before = config.countConcurrentRequests(finest.series.bits, config.stateBits);
    const std::int64_t after = config.countConcurrentRequests(lastEquivalent.series.bits, config.stateBits);
    if (after > before) {
      findings.push_back(
          {.id = FindingId::moreRequests, .value = after, .reference = before, .bits = config.stateBits});
    }
  } else if (firstDegraded != levels.end()) {
    addComparison(FindingId::everyBitCounts, *firstDegraded);
  }
  findings.push_back({.id = FindingId::coarsestLevel, .series = levels.back().series, .value = levels.back().accuracy});
}

// Describes the last of `marginBitWidths`.
void deriveMarginFindings(const TableInputs& inputs, const Table& table, Findings& findings) {
  const auto& config = inputs.getConfig<Config>();
  const int bits = config.marginBitWidths.back();
  findings.push_back({.id = FindingId::marginsUnderStep,
                      .value = table.rows[kTopic].getNumbers("fragile").back(),
                      .reference = table.rows[kUrgency].getNumbers("fragile").back(),
                      .high = config.createGrid(bits).step,
                      .bits = bits});
}

// Compares the configured range with the lesson's, if they differ.
void deriveCollapseFindings(const TableInputs& inputs, const Table& /*table*/, Findings& findings) {
  const auto& config = inputs.getConfig<Config>();
  if (config.rangeLow == kLessonRangeLow && config.rangeHigh == kLessonRangeHigh) return;
  const auto& run = inputs.getRun<QuantizationRun>();
  const UniformGrid grid = config.createGrid(kLessonBits);
  const UniformGrid lessonGrid(kLessonRangeLow, kLessonRangeHigh, kLessonBits);
  findings.push_back({.id = FindingId::rangeChanged,
                      .value = grid.step,
                      .reference = lessonGrid.step,
                      .count = run.countErasedRows(grid),
                      .outOf = run.countErasedRows(lessonGrid),
                      .bits = kLessonBits});
}

// Describes the most bits that erase the token's row, or else the fewest bits in the table.
void deriveTokenFindings(const TableInputs& inputs, const Table& /*table*/, Findings& findings) {
  const auto& config = inputs.getConfig<Config>();
  const TopicRow& row = inputs.getRun<QuantizationRun>().getTokenWeights(config.token);
  int erasingBits = 0;
  for (const int bits : config.tokenBitWidths) {
    if (isErased(roundRow(row, config.createGrid(bits)))) erasingBits = std::max(erasingBits, bits);
  }
  const int bits = erasingBits > 0 ? erasingBits : std::ranges::min(config.tokenBitWidths);
  findings.push_back({.id = erasingBits > 0 ? FindingId::rowErased : FindingId::rowSurvives,
                      .value = std::ranges::max(row) - std::ranges::min(row),
                      .reference = config.createGrid(bits).step,
                      .bits = bits,
                      .names = Strings{std::string(config.token)}});
}

void deriveGridFindings(const TableInputs& /*inputs*/, const Table& table, Findings& findings) {
  const Row& row = table.rows.front();
  const double bits = row.getNumber("bits");
  findings.push_back({.id = FindingId::valuesUsed,
                      .value = row.getNumber("topic"),
                      .count = row.getNumber("distinct"),
                      .outOf = row.getNumber("values"),
                      .bits = bits});
  findings.push_back(
      {.id = FindingId::erasedRows, .count = row.getNumber("erased"), .outOf = row.getNumber("rows"), .bits = bits});
}

void deriveHistogramFindings(const TableInputs& inputs, const Table& table, Findings& findings) {
  // The table has one row per task, in order.
  findings.push_back({.id = FindingId::atRisk,
                      .value = table.rows[kTopic].getNumber("fragile"),
                      .reference = table.rows[kUrgency].getNumber("fragile"),
                      .bits = inputs.getConfig<Config>().gridBits});
}

void deriveMemoryFindings(const TableInputs& /*inputs*/, const Table& table, Findings& findings) {
  const auto getServableBits = [](const Row& row) {
    return row.getNumber("realistic") > 0 ? row.getNumber("bits") : 0;
  };
  const Row& finest = *std::ranges::max_element(table.rows, {}, getServableBits);
  if (getServableBits(finest) == 0) {
    findings.push_back({.id = FindingId::nothingFits,
                        .value = finest.getNumber("budgetGigabytes"),
                        .bits = finest.getNumber("stateBits")});
    return;
  }
  findings.push_back({.id = FindingId::finestThatFits,
                      .series = finest.getKeySeries(),
                      .value = finest.getNumber("budgetGigabytes"),
                      .reference = finest.getNumber("asInLesson"),
                      .count = finest.getNumber("realistic"),
                      .bits = finest.getNumber("stateBits")});
}

}  // namespace weightlab::quantization
