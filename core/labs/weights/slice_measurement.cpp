#include "labs/weights/slice_measurement.hpp"

#include <algorithm>
#include <cmath>

#include "quantization/formats.hpp"
#include "util/assertion.hpp"

namespace weightlab::weights {
namespace {

double computeSquaredNorm(std::span<const float> weights) {
  Float64x2 sum{};
  for (std::size_t i = 1; i < weights.size(); i += 2) {
    const Float64x2 pair{weights[i - 1], weights[i]};
    sum += pair * pair;
  }
  const double last = weights.size() % 2 == 1 ? weights.back() : 0;
  return sum[0] + sum[1] + last * last;
}

Distribution computeDistribution(std::span<const float> weights, const SliceRequest& request,
                                 const WeightStats& matrixStats) {
  const double binsPerUnit = matrixStats.maxAbs > 0 ? kHistogramBinCount / (2 * matrixStats.maxAbs) : 0;
  const double threshold = kOutlierRmsMultiple * std::sqrt(matrixStats.squaredNorm / request.matrixWeightCount);
  Distribution distribution{Numbers(kHistogramBinCount)};
  double smallestListed = -1;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const double x = weights[i];
    const double position = x * binsPerUnit + kHistogramBinCount / 2.0;
    ++distribution.binCounts[static_cast<int>(std::clamp(position, 0.0, kHistogramBinCount - 1.0))];
    if (std::fabs(x) > threshold) ++distribution.outlierCount;
    if (std::fabs(x) <= smallestListed) continue;
    distribution.offerOutlier({request.firstIndex + static_cast<double>(i), x});
    if (countItems(distribution.outliers) == kListedOutlierCount) {
      smallestListed = std::fabs(distribution.outliers.back().value);
    }
  }
  return distribution;
}

}  // namespace

void Distribution::mergeDistribution(const Distribution& other) {
  binCounts.resize(kHistogramBinCount);
  for (int bin = 0; bin < kHistogramBinCount; ++bin) binCounts[bin] += other.binCounts[bin];
  outlierCount += other.outlierCount;
  for (const Outlier outlier : other.outliers) offerOutlier(outlier);
}

void Distribution::offerOutlier(Outlier outlier) {
  const auto isSmaller = [&](const Outlier& listed) { return std::fabs(listed.value) < std::fabs(outlier.value); };
  outliers.insert(std::ranges::find_if(outliers, isSmaller), outlier);
  if (countItems(outliers) > kListedOutlierCount) outliers.pop_back();
}

SliceResult measureSlice(const SliceRequest& request) {
  const std::vector<float> weights = request.weights.decodeAllWeights();
  const std::size_t maxIndex = findLargestWeight(weights);
  SliceResult result{
      {computeSquaredNorm(weights), std::fabs(weights[maxIndex]), request.firstIndex + static_cast<double>(maxIndex)}};
  if (!std::isfinite(result.stats.maxAbs)) return result;

  const bool isWholeMatrix = static_cast<double>(weights.size()) == request.matrixWeightCount;
  const WeightStats matrixStats = request.matrixStats.value_or(result.stats);
  const bool hasMatrixStats = request.matrixStats || isWholeMatrix;
  for (const std::string& name : request.formats) {
    const QuantizationFormat& format = getFormat(name);
    WEIGHTLAB_ASSERT(hasMatrixStats || !format.isPerTensor(), name);
    const auto sums = format.measureError(weights, static_cast<float>(matrixStats.maxAbs));
    result.squaredErrors.push_back(sums ? sums->squaredError : INFINITY);
  }
  WEIGHTLAB_ASSERT(hasMatrixStats || !request.needsDistribution);
  if (request.needsDistribution) result.distribution = computeDistribution(weights, request, matrixStats);
  return result;
}

}  // namespace weightlab::weights
