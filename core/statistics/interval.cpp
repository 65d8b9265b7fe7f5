#include "statistics/interval.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace weightlab {
namespace {

constexpr double kNormal975 = 1.959963984540054;
// From this many degrees of freedom, approximateT() is accurate to 1e-14.
constexpr int kLargeSample = 1000;

// The Cornish-Fisher expansion of t in powers of 1/ν (Abramowitz and Stegun, 26.7.5).
double approximateT(double degreesOfFreedom) {
  constexpr double z = kNormal975;
  constexpr double s = z * z;
  constexpr double first = z * (s + 1) / 4;
  constexpr double second = z * ((5 * s + 16) * s + 3) / 96;
  constexpr double third = z * (((3 * s + 19) * s + 17) * s - 15) / 384;
  constexpr double fourth = z * ((((79 * s + 776) * s + 1482) * s - 1920) * s - 945) / 92160;
  return z + (first + (second + (third + fourth / degreesOfFreedom) / degreesOfFreedom) / degreesOfFreedom) /
                 degreesOfFreedom;
}

// With t = √ν · tan θ the density is proportional to cos^(ν-1) θ, whose integral has a recurrence.
// Returns Newton's correction to t.
double computeNewtonStep(double t, int degreesOfFreedom) {
  const double root = std::sqrt(degreesOfFreedom);
  const double cosSquared = degreesOfFreedom / (degreesOfFreedom + t * t);
  const double cosine = std::sqrt(cosSquared);
  const double sine = t / root * cosine;
  const bool isOdd = degreesOfFreedom % 2 == 1;
  double partialIntegral = isOdd ? std::atan(t / root) : sine;  // ∫ cosⁿ from 0 to θ
  double fullIntegral = isOdd ? std::numbers::pi / 2 : 1;       // ∫ cosⁿ from 0 to π/2
  double cosPower = isOdd ? 1 : cosine;
  for (int n = isOdd ? 2 : 3; n < degreesOfFreedom; n += 2) {
    partialIntegral = (cosPower * cosine * sine + (n - 1) * partialIntegral) / n;
    fullIntegral *= (n - 1.0) / n;
    cosPower *= cosSquared;
  }
  return (0.95 * fullIntegral - partialIntegral) * root / (cosPower * cosSquared);
}

}  // namespace

double computeStudentT95(int degreesOfFreedom) {
  double t = approximateT(degreesOfFreedom);
  for (bool hasConverged = degreesOfFreedom >= kLargeSample; !hasConverged;) {
    const double newtonStep = computeNewtonStep(t, degreesOfFreedom);
    t += newtonStep;
    hasConverged = std::fabs(newtonStep) < 1e-9;
  }
  return t;
}

MeanEstimator::MeanEstimator(const Numbers& values, Range range) : range_(range) {
  for (const double value : values) addValue(value);
}

void MeanEstimator::addValue(double value) {
  if (std::isnan(value)) {
    ++missingCount_;
    return;
  }
  const double deviation = value - runningMean_;
  sum_ += value;
  runningMean_ += deviation / ++count_;
  sumOfSquares_ += deviation * (value - runningMean_);
}

double MeanEstimator::computeBound(double pseudoObservation, int direction) const {
  if (count_ < kMinRunsForInterval) return kMissing;
  MeanEstimator augmented = *this;
  augmented.addValue(pseudoObservation);
  const double standardError = std::sqrt(augmented.sumOfSquares_ / count_ / augmented.count_);
  return std::clamp(augmented.getMean() + direction * computeStudentT95(count_) * standardError, range_.min,
                    range_.max);
}

TestOutcome runBinomialTest(int successCount, int trialCount, double rate) {
  constexpr double kSignificanceLevel = 0.001;
  // The probabilities are accumulated as logarithms, because 0.1^1000 underflows.
  double lowerTail = 0;
  double upperTail = 0;
  double logProbability = trialCount * std::log(1 - rate);
  for (int count = 0; count <= trialCount; ++count) {
    if (count > 0) logProbability += std::log((trialCount - count + 1.0) / count * rate / (1 - rate));
    if (count <= successCount) lowerTail += std::exp(logProbability);
    if (count >= successCount) upperTail += std::exp(logProbability);
  }
  if (upperTail < kSignificanceLevel) return TestOutcome::above;
  return lowerTail < kSignificanceLevel ? TestOutcome::below : TestOutcome::inconclusive;
}

}  // namespace weightlab
