#include "labs/adaptation/findings.hpp"

#include <algorithm>
#include <cmath>

#include "experiment/sweep_table.hpp"
#include "labs/shared/training_failures.hpp"
#include "statistics/interval.hpp"

namespace weightlab::adaptation {
namespace {

// A series that diverges in a larger share of runs is never recommended, whatever its other runs score.
constexpr double kMaxDivergedShare = 0.05;

struct SeriesSummary {
  Series series;
  double trainableShare;
  double fieldMean;
  double generalMean;
  double divergedCount;
};

using Summaries = std::vector<SeriesSummary>;

bool isWithinMargin(double accuracy, double reference) {
  return reference - accuracy <= kEquivalenceMargin + kTieTolerance;
}

// The summary with the smallest trainable share among those that satisfy `predicate`, or null.
const SeriesSummary* findSmallest(const Summaries& summaries, auto predicate) {
  const SeriesSummary* smallest = nullptr;
  for (const SeriesSummary& summary : summaries) {
    if (predicate(summary) && (smallest == nullptr || summary.trainableShare < smallest->trainableShare)) {
      smallest = &summary;
    }
  }
  return smallest;
}

void addRecommendations(Summaries summaries, int runCount, double baseGeneralMean, Findings& findings) {
  std::erase_if(summaries,
                [&](const SeriesSummary& summary) { return summary.divergedCount > kMaxDivergedShare * runCount; });
  if (summaries.empty()) return;
  const double bestFieldMean = std::ranges::max(summaries, {}, &SeriesSummary::fieldMean).fieldMean;
  const auto isNearBest = [&](const SeriesSummary& summary) {
    return isWithinMargin(summary.fieldMean, bestFieldMean);
  };
  const auto addFinding = [&](FindingId id, const SeriesSummary& summary) {
    findings.push_back({.id = id,
                        .series = summary.series,
                        .value = summary.fieldMean,
                        .reference = bestFieldMean,
                        .share = summary.trainableShare,
                        .bound = kEquivalenceMargin,
                        .count = summary.divergedCount});
  };

  const SeriesSummary& smallest = *findSmallest(summaries, isNearBest);
  addFinding(smallest.series.method == Method::none ? FindingId::noGain : FindingId::smallestChange, smallest);
  if (isWithinMargin(smallest.generalMean, baseGeneralMean)) return;
  findings.push_back({.id = FindingId::smallestForgets,
                      .series = smallest.series,
                      .value = smallest.generalMean,
                      .reference = baseGeneralMean});
  const SeriesSummary* alternative = findSmallest(summaries, [&](const SeriesSummary& summary) {
    return isNearBest(summary) && isWithinMargin(summary.generalMean, baseGeneralMean);
  });
  if (alternative != nullptr) addFinding(FindingId::smallestKeepingBoth, *alternative);
}

// Distinguishes a rank that is too low from a learning rate that is too high, by the rank's accuracy at its best rate.
void deriveLowestRankPeak(const TableInputs& inputs, const Table& table, Findings& findings) {
  const auto& config = inputs.getConfig<Config>();
  const char* rateName = inputs.settings.getSettingName(config.training.fineTuning.schedule.learningRate);
  if (config.sweptSetting != rateName || config.measure != kField) return;

  const Series lowestRank = Series::fromSetup(config.listLoraSetups().back());
  const Series full = Series::fromSetup({Method::full});
  SweepExtrema loraExtrema;
  SweepExtrema fullExtrema;
  for (const Row& row : table.rows) {
    if (!row.hasTerm("measure", kField)) continue;
    if (row.getSeries("series") == lowestRank) loraExtrema.addRow(row);
    if (row.getSeries("series") == full) fullExtrema.addRow(row);
  }
  if (loraExtrema.best == nullptr || fullExtrema.best == nullptr) return;
  findings.push_back({.id = FindingId::lowestRankPeak,
                      .series = lowestRank,
                      .rival = full,
                      .value = loraExtrema.best->getNumber("value"),
                      .reference = fullExtrema.best->getNumber("mean"),
                      .high = loraExtrema.best->getNumber("mean")});
}

}  // namespace

void deriveSummaryFindings(const TableInputs& inputs, const Table& table, Findings& findings) {
  const ModelShape shape = getScoredShape(inputs);
  const int runCount = inputs.scores->getRunCount();
  Summaries summaries;
  for (const Row& row : table.rows) {
    if (row.getNumber("diverged") == runCount) continue;
    const Series series = row.getKeySeries();
    summaries.push_back({series, shape.computeTrainableShare(series.getSetup()), row.getNumber("fieldMean"),
                         row.getNumber("generalMean"), row.getNumber("diverged")});
  }

  // If pretraining diverged in every run, so did every fine-tuned model.
  if (!summaries.empty() && summaries.front().series.method == Method::none) {
    const double baseGeneralMean = summaries.front().generalMean;
    addRecommendations(summaries, runCount, baseGeneralMean, findings);
    const SeriesSummary worst = std::ranges::min(summaries, {}, &SeriesSummary::generalMean);
    if (isWithinMargin(worst.generalMean, baseGeneralMean)) {
      findings.push_back({.id = FindingId::noneForgets, .bound = kEquivalenceMargin});
    } else {
      findings.push_back({.id = FindingId::mostForgetful,
                          .series = worst.series,
                          .value = worst.generalMean,
                          .reference = baseGeneralMean});
    }
    deriveForgettingFindings(inputs, {}, findings);
  }
  deriveRunFailures(inputs, table, findings);
  if (runCount < kMinRunsForInterval) findings.push_back({.id = FindingId::mayBeLuck});
}

void deriveStorageFindings(const TableInputs& inputs, const Table& table, Findings& findings) {
  const auto getTotal = [&](Method method) {
    return std::ranges::find_if(table.rows, [&](const Row& row) { return row.hasTerm("method", method); })
        ->getNumber("total");
  };
  findings.push_back({.id = FindingId::adapterStorage,
                      .value = getTotal(Method::lora),
                      .reference = getTotal(Method::full),
                      .share = getTotal(Method::lora) / getTotal(Method::full),
                      .count = inputs.getConfig<Config>().domainCount});
}

void deriveCurveFindings(const TableInputs& inputs, const Table& table, Findings& findings) {
  const std::vector<Trial>& trials = inputs.getRun<AdaptationRun>().trials;
  deriveTrialFailures(inputs, trials, trials, findings);
  if (!findings.empty()) return;
  if (inputs.getConfig<Config>().training.fineTuning.schedule.epochCount == 0) {
    findings.push_back({.id = FindingId::noEpochs});
    return;
  }
  // Row 0 is the pretraining curve, and point 0 of each curve precedes training.
  const auto fineTuningRows = std::span(table.rows).subspan(1);
  double bestAccuracy = 0;
  for (const Row& row : fineTuningRows) bestAccuracy = std::fmax(bestAccuracy, row.getNumbers("field")[1]);
  std::vector<Series> bestSeries;
  for (const Row& row : fineTuningRows) {
    if (row.getNumbers("field")[1] == bestAccuracy) bestSeries.push_back(row.getKeySeries());
  }
  findings.push_back({.id = FindingId::fastestStart,
                      .others = bestSeries,
                      .value = bestAccuracy,
                      .count = fineTuningRows.front().getNumbers("epochs")[1]});
}

void deriveRankSweepFindings(const TableInputs& inputs, const Table& table, Findings& findings) {
  deriveLowestRankPeak(inputs, table, findings);
  deriveTrainingSweepFindings(inputs, table, findings);
}

}  // namespace weightlab::adaptation
