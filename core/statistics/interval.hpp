#pragma once

#include <cstdint>

#include "util/containers.hpp"

namespace weightlab {

// The two-sided 95% critical value of Student's t-distribution.
double computeStudentT95(int degreesOfFreedom);

// The possible values of one observation.
struct Range {
  double min;
  double max;
};

inline constexpr Range kAccuracyRange{0, 1};
inline constexpr Range kDifferenceRange{-1, 1};

// With fewer runs, an interval with the nominal coverage spans most of the range.
inline constexpr int kMinRunsForInterval = 10;

// An online mean with its 95% confidence interval. Missing values are counted separately.
//
// Accuracies are heavily skewed: most runs score alike and a rare one fails badly. A small sample therefore
// underestimates the variance, and Student's interval undercovers. To compensate, each bound is Student's bound for
// the sample plus one pseudo-observation at that end of the range.
class MeanEstimator {
 public:
  explicit MeanEstimator(const Numbers& values, Range range = kAccuracyRange);

  void addValue(double value);

  int getCount() const { return count_; }
  int getMissingCount() const { return missingCount_; }
  // kMissing for an empty sample.
  double getMean() const { return count_ > 0 ? sum_ / count_ : kMissing; }
  // kMissing for fewer than kMinRunsForInterval values.
  double getLowerBound() const { return computeBound(range_.min, -1); }
  double getUpperBound() const { return computeBound(range_.max, 1); }

 private:
  double computeBound(double pseudoObservation, int direction) const;

  Range range_;
  int count_ = 0;
  int missingCount_ = 0;
  double sum_ = 0;
  double runningMean_ = 0;
  double sumOfSquares_ = 0;  // of deviations from the mean, by Welford's algorithm
};

inline double computeMean(const Numbers& values) { return MeanEstimator(values).getMean(); }

enum class TestOutcome : std::uint8_t { below, inconclusive, above };

// Whether the true success rate is below or above `rate`: two one-sided exact binomial tests at a significance level
// of 0.001.
TestOutcome runBinomialTest(int successCount, int trialCount, double rate);

}  // namespace weightlab
