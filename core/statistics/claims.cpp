#include "statistics/claims.hpp"

#include <cmath>

#include "statistics/interval.hpp"

namespace weightlab {
namespace {

// One value per run. Empty if the claim refers to a series that was not run.
Numbers computeStatistic(const Claim& claim, const ScoreMatrix& scores) {
  Numbers sums(scores.getRunCount(), claim.offset);
  for (const auto& [weight, series, measure] : claim.summands) {
    if (!scores.layout.hasSeries(series)) return {};
    const Numbers accuracies = scores.getAccuracies(series, measure);
    for (int run = 0; run < countItems(sums); ++run) sums[run] += weight * accuracies[run];
  }
  return sums;
}

Range getPossibleRange(const Claim& claim) {
  Range range{claim.offset, claim.offset};
  for (const Claim::Summand& summand : claim.summands) (summand.weight < 0 ? range.min : range.max) += summand.weight;
  return range;
}

Range getPassingRange(const Claim& claim) {
  if (claim.test == ClaimTest::above) return {claim.bound + kTieTolerance, HUGE_VAL};
  return {claim.test == ClaimTest::within ? -claim.bound - kTieTolerance : -HUGE_VAL, claim.bound + kTieTolerance};
}

bool isInRange(double value, Range range) { return value >= range.min && value <= range.max; }

Verdict getVerdict(const MeanEstimator& mean, Range passingRange) {
  if (mean.getCount() + mean.getMissingCount() == 0) return Verdict::notRun;
  if (mean.getCount() < kMinRunsForInterval) return Verdict::undecided;
  const double low = mean.getLowerBound();
  const double high = mean.getUpperBound();
  if (isInRange(low, passingRange) && isInRange(high, passingRange)) return Verdict::holds;
  return high < passingRange.min || low > passingRange.max ? Verdict::fails : Verdict::undecided;
}

}  // namespace

void evaluateClaims(std::span<const Claim> claims, const ScoreMatrix& scores, Table& table) {
  for (const Claim& claim : claims) {
    const Numbers values = computeStatistic(claim, scores);
    const Range passingRange = getPassingRange(claim);
    const MeanEstimator mean(values, getPossibleRange(claim));
    double passCount = 0;
    for (const double value : values) passCount += static_cast<int>(isInRange(value, passingRange));
    table.addRow({claim.id, getVerdict(mean, passingRange), claim.test, claim.bound, mean.getCount(), mean.getMean(),
                  mean.getLowerBound(), mean.getUpperBound(),
                  mean.getCount() > 0 ? passCount / mean.getCount() : kMissing, scores.layout.variation});
  }
}

}  // namespace weightlab
