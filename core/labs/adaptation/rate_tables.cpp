// Rank 1 at two learning rates, beside the full update. It separates the effect of the rate from that of the rank.
#include <algorithm>
#include <array>
#include <cmath>

#include "labs/adaptation/step_findings.hpp"
#include "statistics/interval.hpp"

namespace weightlab::adaptation {
namespace {

using namespace column;

constexpr Setup kFull{Method::full};
constexpr Setup kRankOne{Method::lora, 1};
// One run cannot tell a rate's effect from luck, so the table has its own runs: as many as fit in kMaxWork.
constexpr double kMaxRunCount = 20;
constexpr double kMaxWork = 300e6;  // in nanoseconds

double estimateTrialWork(const CostModel& costModel, Setup setup) {
  return costModel.estimateFineTuning(setup) + costModel.estimateEvaluation(setup);
}

double estimateRunWork(const CostModel& costModel) {
  return costModel.estimatePretraining() + estimateTrialWork(costModel, kFull) +
         2 * estimateTrialWork(costModel, kRankOne);
}

int countRuns(const CostModel& costModel) {
  return static_cast<int>(std::clamp(kMaxWork / (estimateRunWork(costModel) + 1), 1.0, kMaxRunCount));
}

// The first run's base model and full update exist already.
double estimateComparisonWork(const LabConfig& labConfig) {
  const CostModel costModel(static_cast<const Config&>(labConfig).training);
  return 2 * estimateTrialWork(costModel, kRankOne) + (countRuns(costModel) - 1) * estimateRunWork(costModel);
}

Task appendFieldAccuracy(const TrainingPipeline& pipeline, const Trial& base, Setup setup, Numbers& accuracies,
                         WorkBudget& budget) {
  Trial trial;
  co_await pipeline.runFineTuning(trial, base, setup, {}, budget);
  accuracies.push_back(trial.accuracy[kField]);
}

Task compareRates(const TableInputs& inputs, WorkBudget& budget) {
  const auto& config = inputs.getConfig<Config>();
  auto& run = inputs.getRun<AdaptationRun>();
  const std::optional<RateComparison>& previous = run.rateComparison;
  if (previous && previous->rateFactor == config.rateFactor && previous->resampling == config.resampling) co_return;
  RateComparison comparison{.rateFactor = config.rateFactor, .resampling = config.resampling};
  const int runCount = countRuns(CostModel(config.training));
  for (int offset = 0; offset < runCount; ++offset) {
    TrainingPipeline pipeline = run.createPipeline(config.getRunConfig(config.firstRun + offset));
    Trial base;
    if (offset == 0) {
      base = run.trials.front();
      comparison.full.push_back(run.getTrial(kFull).accuracy[kField]);
    } else {
      co_await pipeline.runPretraining(base, {}, budget);
      co_await appendFieldAccuracy(pipeline, base, kFull, comparison.full, budget);
    }
    co_await appendFieldAccuracy(pipeline, base, kRankOne, comparison.originalRate, budget);
    if (config.rateFactor == 1) continue;
    pipeline.config.fineTuning.schedule.learningRate *= config.rateFactor;
    co_await appendFieldAccuracy(pipeline, base, kRankOne, comparison.scaledRate, budget);
  }
  run.rateComparison = std::move(comparison);
}

constexpr Prerequisite kRateComparison{compareRates, estimateComparisonWork};

constexpr std::array kRateColumns{kMethod,
                                  kRank,
                                  real("learningRate", kKey),
                                  count("runs"),
                                  count("diverged"),
                                  accuracy("fieldMean", kNullable),
                                  accuracy("field", kNullable, kList, kChartOnly)};

// The third row exists only if `rateFactor` is not 1.
void fillRates(const TableInputs& inputs, Table& table) {
  const std::optional<RateComparison>& comparison = inputs.getRun<AdaptationRun>().rateComparison;
  if (!comparison) return;
  const double rate = inputs.getConfig<Config>().training.fineTuning.schedule.learningRate;
  const auto addRow = [&](Setup setup, double learningRate, const Numbers& accuracies) {
    const MeanEstimator estimator(accuracies);
    table.addRow({setup.method, setup.rank, learningRate, accuracies.size(), estimator.getMissingCount(),
                  estimator.getMean(), accuracies});
  };
  addRow(kFull, rate, comparison->full);
  addRow(kRankOne, rate, comparison->originalRate);
  if (!comparison->scaledRate.empty()) addRow(kRankOne, rate * comparison->rateFactor, comparison->scaledRate);
}

void deriveRateFindings(const TableInputs& /*inputs*/, const Table& table, Findings& findings) {
  using enum StepFindingId;
  const double fullMean = table.rows[0].getNumber("fieldMean");
  const double originalMean = table.rows[1].getNumber("fieldMean");
  const Row& lastRow = table.rows.back();
  const double mean = lastRow.getNumber("fieldMean");
  const double runCount = lastRow.getNumber("runs");
  const bool isScaled = table.rows.size() > 2;
  if (isScaled && !std::isnan(mean - originalMean)) {
    const double gain = mean - originalMean;
    const bool isWithinMargin = std::abs(gain) <= kEquivalenceMargin + kTieTolerance;
    const StepFindingId direction = gain > 0 ? rateHelps : rateHurts;
    findings.push_back({.id = isWithinMargin ? rateMattersLittle : direction,
                        .value = mean,
                        .reference = originalMean,
                        .bound = kEquivalenceMargin,
                        .outOf = runCount});
    if (!isWithinMargin && gain > 0 && mean < fullMean) {
      findings.push_back({.id = rateClosesGap, .reference = fullMean, .share = gain / (fullMean - originalMean)});
    }
  } else if (!std::isnan(mean - fullMean)) {
    findings.push_back({.id = rankOneBesideFull, .value = mean, .reference = fullMean, .outOf = runCount});
  }
  if (lastRow.getNumber("diverged") > 0) {
    findings.push_back({.id = rateDiverges, .count = lastRow.getNumber("diverged"), .outOf = runCount});
  }
}

}  // namespace

void addRateTables(Lab& lab) {
  lab.addTable("rates", TableSource::firstRun, kRateColumns, fillRates,
               {.deriveFindings = deriveRateFindings, .prerequisite = &kRateComparison});
}

}  // namespace weightlab::adaptation
