#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "quantization/k_layouts.hpp"

namespace weightlab::quantizers {

// With more non-zero weights than this, their rounding errors average out, and SparseSearch gains little for its cost.
inline constexpr int kMaxSparseWeightCount = 16;

inline bool isSparseBlock(std::span<const float> block) {
  int nonZeroCount = 0;
  for (const float x : block) nonZeroCount += x != 0 ? 1 : 0;
  return nonZeroCount <= kMaxSparseWeightCount;
}

// With few non-zero weights, a least-squares fit is nearly exact, and the error is all in how its scale and min are
// rounded. Distant codes then often do better than the nearest, so this tries many, on the non-zero weights only.
template <class Format>
class SparseSearch {
 public:
  // `errorToBeat` is the squared error of the grids found so far.
  SparseSearch(std::span<const float> block, float errorToBeat) : bestError_(errorToBeat) {
    for (int i = 0; i < kSuperBlockSize; ++i) {
      SubBlock& subBlock = subBlocks_[i / kSubBlockSize];
      if (block[i] == 0) continue;
      ++weightCount_;
      subBlock.weights[subBlock.weightCount++] = block[i];
      subBlock.low = std::min(subBlock.low, block[i]);
      subBlock.high = std::max(subBlock.high, block[i]);
    }
  }

  // Returns true if the best grids with `units` are the best so far.
  bool tryUnits(KUnits units) {
    std::array<Choice, kSubBlockCount> choices{};
    float error = 0;
    for (int i = 0; i < kSubBlockCount; ++i) {
      if (subBlocks_[i].weightCount > 0) choices[i] = chooseGrid(subBlocks_[i], units);
      error += choices[i].error;
      if (!(error < bestError_)) return false;
    }
    bestError_ = error;
    choices_ = choices;
    return hasImproved_ = true;
  }

  // Of the non-zero weights.
  int getWeightCount() const { return weightCount_; }
  bool hasImproved() const { return hasImproved_; }

  // Those of the four sub-blocks from 4 * `batchIndex`.
  KGrid<Format> getGrids(int batchIndex) const {
    const Choice* first = &choices_[4 * batchIndex];
    return {Float32x4{first[0].scale, first[1].scale, first[2].scale, first[3].scale},
            Float32x4{first[0].min, first[1].min, first[2].min, first[3].min}};
  }

 private:
  using Grid = KGrid<Format>;

  static constexpr int kSubBlockSize = Format::kLayout.subBlockSize;
  static constexpr int kSubBlockCount = kSuperBlockSize / kSubBlockSize;
  static constexpr int kScaleCandidateCount = 16;

  struct SubBlock {
    std::array<float, kSubBlockSize> weights;  // the non-zero ones
    int weightCount = 0;
    float low = 0;
    float high = 0;
  };

  struct Choice {
    float scale, min, error;
  };

  // Each lane has another scale, from slightly below the one that just spans the weights.
  static Choice chooseGrid(const SubBlock& subBlock, KUnits units) {
    const float extent =
        Grid::kHasMins ? subBlock.high - subBlock.low : (subBlock.high > -subBlock.low ? subBlock.high : subBlock.low);
    const float spanningCode = extent / (Grid::kCodes.getExtreme() * units.scale);
    const float direction = std::copysign(1.0F, spanningCode);
    Choice best{0, 0, INFINITY};
    const auto tryGrid = [&](const Grid& grid) {
      const auto zeroCount = static_cast<float>(kSubBlockSize - subBlock.weightCount);
      Float32x4 errors = zeroCount * grid.computeSquaredError(Float32x4{});
      for (int i = 0; i < subBlock.weightCount; ++i)
        errors += grid.computeSquaredError(splatValue(subBlock.weights[i]));
      for (int lane = 0; lane < 4; ++lane) {
        if (errors[lane] < best.error) best = {grid.scale[lane], grid.min[lane], errors[lane]};
      }
    };
    for (int offset = -2; offset < kScaleCandidateCount - 2; offset += 4) {
      const Float32x4 codes = spanningCode + direction * (Float32x4{0, 1, 2, 3} + static_cast<float>(offset));
      const Float32x4 scales = roundToRange(codes, Grid::kScaleCodes) * units.scale;
      if constexpr (Grid::kHasMins) {
        // The mins that put a level at zero, with the lowest level on either side of `low`.
        const Float32x4 depth = splatValue(-subBlock.low);
        for (const float side : {-0.45F, 0.55F}) {
          const Float32x4 zeroCodes = roundToRange(divideOrZero(depth, scales) + side, Grid::kCodes);
          tryGrid({scales, Grid::roundToUnit(zeroCodes * scales, units.min)});
        }
      } else {
        tryGrid({scales, Float32x4{}});
      }
      if (std::fabs(codes[3]) >= std::fabs(Grid::kScaleCodes.getExtreme())) break;
    }
    return best;
  }

  std::array<SubBlock, kSubBlockCount> subBlocks_;
  std::array<Choice, kSubBlockCount> choices_{};
  float bestError_;
  int weightCount_ = 0;
  bool hasImproved_ = false;
};

}  // namespace weightlab::quantizers
