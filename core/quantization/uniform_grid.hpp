#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace weightlab {

// The quantization lesson's quantizer: 2^bits evenly spaced levels from `low` to `high`.
struct UniformGrid {
  double low;
  double high;
  double stepCount;
  double step;

  UniformGrid(double rangeLow, double rangeHigh, int bits)
      : low(rangeLow),
        high(rangeHigh),
        stepCount(static_cast<double>((std::uint64_t{1} << bits) - 1)),
        step((high - low) / stepCount) {}

  // The index of the nearest level. Ties go to the even index, as in Python's round().
  double encodeWeight(double weight) const { return std::nearbyint((std::clamp(weight, low, high) - low) / step); }
  double roundWeight(double weight) const { return low + encodeWeight(weight) * step; }
};

}  // namespace weightlab
