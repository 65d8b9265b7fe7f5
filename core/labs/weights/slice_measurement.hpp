#pragma once

#include <optional>
#include <vector>

#include "labs/weights/float_codec.hpp"

// What a worker computes from one slice of a matrix in row-major order. Each is a pure function of its request.
namespace weightlab::weights {

inline constexpr int kHistogramBinCount = 101;  // odd, so that zero is the center of a bin
inline constexpr int kListedOutlierCount = 10;
inline constexpr double kOutlierRmsMultiple = 6;

// Of a slice, or of a whole matrix.
struct WeightStats {
  double squaredNorm = 0;
  double maxAbs = 0;    // not finite if any weight is not
  double maxIndex = 0;  // in the matrix, of the first weight with that magnitude
};

struct Outlier {
  double index;  // in the matrix
  double value;
};

struct Distribution {
  Numbers binCounts;              // from the matrix's -maxAbs to its maxAbs
  double outlierCount = 0;        // weights beyond kOutlierRmsMultiple times the matrix's root mean square
  std::vector<Outlier> outliers;  // at most kListedOutlierCount, largest magnitude first

  // `other` must describe later weights, so that ties go to the lowest index.
  void mergeDistribution(const Distribution& other);
  void offerOutlier(Outlier outlier);
};

struct SliceRequest {
  EncodedWeights weights;
  double firstIndex = 0;  // in the matrix; a multiple of every format's block size
  double matrixWeightCount = 0;
  // Required by per-tensor formats and by the distribution, unless the slice is the whole matrix.
  std::optional<WeightStats> matrixStats;
  Strings formats;
  bool needsDistribution = false;
};

struct SliceResult {
  WeightStats stats;
  Numbers squaredErrors;  // by requested format; infinite if the weights overflow it
  std::optional<Distribution> distribution;
};

// If `stats.maxAbs` is not finite, nothing else is measured.
SliceResult measureSlice(const SliceRequest& request);

}  // namespace weightlab::weights
