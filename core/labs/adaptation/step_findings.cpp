#include "labs/adaptation/step_findings.hpp"

#include <algorithm>
#include <cmath>

#include "statistics/interval.hpp"

namespace weightlab::adaptation {

void deriveBaseFindings(const TableInputs& inputs, const Table& /*table*/, Findings& findings) {
  const Series base{Method::none};
  const double fieldMean = computeMean(inputs.scores->getAccuracies(base, kField));
  if (std::isnan(fieldMean)) return;
  findings.push_back({.id = StepFindingId::baseAccuracy,
                      .value = fieldMean,
                      .reference = computeMean(inputs.scores->getAccuracies(base, kGeneral)),
                      .share = 1.0 / getScoredShape(inputs).classCount});
}

void deriveScaleFindings(const TableInputs& /*inputs*/, const Table& table, Findings& findings) {
  const Row& widest = *std::ranges::max_element(table.rows, {}, [](const Row& row) { return row.getNumber("width"); });
  findings.push_back({.id = StepFindingId::widestShare,
                      .value = widest.getNumber("lora"),
                      .reference = widest.getNumber("full"),
                      .share = widest.getNumber("share"),
                      .count = widest.getNumber("width")});
}

void deriveLiveFindings(const TableInputs& inputs, const Table& table, Findings& findings) {
  const auto& run = inputs.getRun<AdaptationRun>();
  if (!run.liveTrial || run.liveTrial->hasDiverged || run.trials.front().hasDiverged) return;
  const PerDomain<double>& before = run.trials.front().accuracy;
  const PerDomain<double>& after = run.liveTrial->accuracy;
  findings.push_back({.id = StepFindingId::liveAccuracy,
                      .value = after[kField],
                      .reference = before[kField],
                      .share = table.rows.front().getNumber("share"),
                      .count = table.rows.front().getNumber("updated")});
  const bool hasForgotten = before[kGeneral] - after[kGeneral] > kEquivalenceMargin + kTieTolerance;
  findings.push_back({.id = hasForgotten ? StepFindingId::liveForgets : StepFindingId::liveRemembers,
                      .value = after[kGeneral],
                      .reference = before[kGeneral],
                      .bound = kEquivalenceMargin});
}

}  // namespace weightlab::adaptation
