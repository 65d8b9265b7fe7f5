#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <utility>

#include "quantization/k_layouts.hpp"
#include "quantization/k_sparse_search.hpp"
#include "quantization/quantizers.hpp"

// The search for the scales of the K formats. It is ours, not ggml's, and minimizes the unweighted squared error.
namespace weightlab::quantizers {

// Fits one block, which is padded with zeros if it is partial. The search has three stages:
// 1. a real-valued scale and min for each sub-block, by least squares from each trial grid;
// 2. the two units, from a quadratic model of the error around those fits;
// 3. the scale code and min code of each sub-block, by the exact error of the nearest candidates.
// A whole block that is nearly all zeros then gets a SparseSearch.
template <class Format>
class KQuantizer {
 public:
  static constexpr KLayout kLayout = Format::kLayout;
  static constexpr std::ptrdiff_t kSubBlockSize = kLayout.subBlockSize;
  static constexpr IntegerRange kCodes = kLayout.getRange(kLayout.bits);

  explicit KQuantizer(Block block) {
    std::array<float, kSuperBlockSize> padded;
    const bool isPartial = block.size() < padded.size();
    if (isPartial) {
      std::fill(std::ranges::copy(block, padded.begin()).out, padded.end(), 0.0F);
      block = padded;
    }
    for (const float* next = block.data(); Batch& batch : batches_) {
      for (Float32x4& x : batch.weights) {
        x = Float32x4{next[0], next[kSubBlockSize], next[2 * kSubBlockSize], next[3 * kSubBlockSize]};
        ++next;
      }
      next += 3 * kSubBlockSize;
      fitSubBlocks(batch);
    }
    chooseUnits();
    float error = 0;
    for (Batch& batch : batches_) error += chooseGrid(batch);
    if (error > 0 && !hasOverflow_ && !isPartial && isSparseBlock(block)) refineSparseBlock(block, error);
  }

  // Writes the dequantized weights, which are not finite if the block exceeds the format's range.
  void restoreWeights(std::span<float> block) const {
    std::array<float, kSuperBlockSize> restored;
    for (float* next = restored.data(); const Batch& batch : batches_) {
      for (const Float32x4 x : batch.weights) {
        const Float32x4 level = batch.grid.decodeWeights(clearZeroSign(batch.grid.encodeWeights(x)));
        for (int lane = 0; lane < 4; ++lane) next[lane * kSubBlockSize] = level[lane];
        ++next;
      }
      next += 3 * kSubBlockSize;
    }
    if (hasOverflow_) restored.fill(INFINITY);
    std::copy_n(restored.begin(), block.size(), block.begin());
  }

  float decodeWeight(int subBlockIndex, float code) const {
    return hasOverflow_ ? INFINITY
                        : batches_[subBlockIndex / 4].grid.decodeWeights(splatValue(code))[subBlockIndex % 4];
  }

 private:
  using Grid = KGrid<Format>;

  static constexpr bool kHasMins = kLayout.hasMins;
  static constexpr float kWeightCount = kSubBlockSize;
  static constexpr IntegerRange kScaleCodes = kLayout.getRange(kLayout.scaleBits);
  static constexpr int kUnitCandidateCount = 8;
  static constexpr float kMaxHalf = 65504;
  static constexpr float kMinHalf = 0x1p-24F;

  // A least-squares fit, with the sums over its codes that give the error of any other scale and min.
  struct Fit {
    Float32x4 scale, min, codeSum, squaredCodeSum;

    // The min that best compensates for replacing `scale` with `otherScale`.
    Float32x4 adjustMin(Float32x4 otherScale) const { return min + (otherScale - scale) * codeSum / kWeightCount; }
  };

  // Four sub-blocks, transposed.
  struct Batch {
    std::array<Float32x4, kSubBlockSize> weights;
    Fit fit;
    Grid grid;
  };

  void fitSubBlocks(Batch& batch) {
    Float32x4 low{};  // a min code cannot be negative, so every grid starts at or below zero
    Float32x4 high = batch.weights[0];
    for (const Float32x4 x : batch.weights) {
      low = selectMin(low, x);
      high = selectMax(high, x);
    }
    const Float32x4 extent = kHasMins ? high - low : (high > -low ? high : low);
    constexpr float kMaxScale = kMaxHalf * kScaleCodes.getExtreme();
    constexpr float kMaxExtent = kMaxScale * kCodes.getExtreme();
    for (int lane = 0; lane < 4; ++lane) {
      hasOverflow_ |= std::fabs(extent[lane]) > kMaxExtent || (kHasMins && -low[lane] > kMaxScale);
    }

    Float32x4 bestError = splatValue(INFINITY);
    batch.fit = Fit{};
    for (const Overhang overhang : Format::kOverhangs) {
      const float stepCount = kHasMins ? kCodes.high + overhang.low + overhang.high : kCodes.low - overhang.high;
      const Float32x4 scale = extent / stepCount;
      const Grid trial(scale, kHasMins ? selectMax(-low - overhang.low * scale, Float32x4{}) : Float32x4{});
      const auto [fit, error] = refineGrid(batch, trial);
      const auto isBetter = error < bestError;
      // The margin keeps rounding noise from deciding between exact fits.
      bestError = isBetter ? error - 1e-7F * extent * extent : bestError;
      batch.fit =
          Fit{isBetter ? fit.scale : batch.fit.scale, isBetter ? fit.min : batch.fit.min,
              isBetter ? fit.codeSum : batch.fit.codeSum, isBetter ? fit.squaredCodeSum : batch.fit.squaredCodeSum};
    }
  }

  // The least-squares fit to the codes that `grid` assigns, and its squared error. It regresses the residuals rather
  // than the weights, which avoids cancellation in single precision.
  static std::pair<Fit, Float32x4> refineGrid(const Batch& batch, const Grid& grid) {
    Float32x4 codeSum{};
    Float32x4 squaredCodeSum{};
    Float32x4 residualSum{};
    Float32x4 productSum{};
    Float32x4 error{};
    for (const Float32x4 x : batch.weights) {
      const Float32x4 code = grid.encodeWeights(x);
      const Float32x4 residual = (kHasMins ? x + grid.min : x) - code * grid.scale;
      squaredCodeSum += code * code;
      productSum += code * residual;
      error += residual * residual;
      if constexpr (kHasMins) {
        codeSum += code;
        residualSum += residual;
      }
    }
    Float32x4 minChange{};
    if constexpr (kHasMins) {
      const Float32x4 slope = divideOrZero(kWeightCount * productSum - codeSum * residualSum,
                                           kWeightCount * squaredCodeSum - codeSum * codeSum);
      minChange = selectMax((slope * codeSum - residualSum) / kWeightCount, -grid.min);
      error += minChange * (2 * residualSum + kWeightCount * minChange);
      productSum += minChange * codeSum;
    }
    const Float32x4 scaleChange = divideOrZero(productSum, squaredCodeSum);
    return {{grid.scale + scaleChange, grid.min + minChange, codeSum, squaredCodeSum},
            error - scaleChange * productSum};
  }

  // The squared error that rounding the fits to `units` adds if no weight changes its code.
  float estimateError(KUnits units) const {
    Float32x4 error{};
    for (const Batch& batch : batches_) {
      const Fit& fit = batch.fit;
      const Float32x4 scale = Grid::roundToUnit(fit.scale, units.scale);
      const Float32x4 scaleChange = scale - fit.scale;
      error += fit.squaredCodeSum * scaleChange * scaleChange;
      if constexpr (kHasMins) {
        const Float32x4 minChange = Grid::roundToUnit(fit.adjustMin(scale), units.min) - fit.min;
        error += minChange * (kWeightCount * minChange - 2 * fit.codeSum * scaleChange);
      }
    }
    return sumLanes(error);
  }

  // Non-zero binary16 units that map the fits' extreme `field` to the extreme code, the next code, and so on.
  // Subnormal units are coarse, so each candidate is at least one subnormal step larger than the previous one.
  template <int kCount = kUnitCandidateCount>
  std::array<float, kCount> listUnitCandidates(Float32x4 Fit::* field) const {
    float extreme = 0;
    for (const Batch& batch : batches_) {
      for (int lane = 0; lane < 4; ++lane) {
        const float value = (batch.fit.*field)[lane];
        extreme = std::fabs(value) > std::fabs(extreme) ? value : extreme;
      }
    }
    std::array<float, kCount> units;
    float magnitude = 0;
    for (float code = std::fabs(kScaleCodes.getExtreme()); float& unit : units) {
      magnitude = roundToHalf(clampValue(std::fabs(extreme) / code--, magnitude + kMinHalf, kMaxHalf));
      unit = std::copysign(magnitude, extreme * kScaleCodes.getExtreme());
    }
    return units;
  }

  void chooseUnits() {
    const auto scaleUnits = listUnitCandidates(&Fit::scale);
    const auto minUnits = kHasMins ? listUnitCandidates(&Fit::min) : scaleUnits;
    units_ = {scaleUnits[0], minUnits[0]};
    float bestError = INFINITY;
    const auto tryUnits = [&](KUnits units) {
      const float error = estimateError(units);
      if (error < bestError) units_ = units;
      bestError = std::min(bestError, error);
    };
    for (const float unit : scaleUnits) tryUnits({unit, units_.min});
    if constexpr (kHasMins) {
      for (const float unit : minUnits) tryUnits({units_.scale, unit});
    }
  }

  // Returns the squared error.
  float chooseGrid(Batch& batch) const {
    Float32x4 bestError = splatValue(INFINITY);
    Float32x4 bestScale{};
    Float32x4 bestMin{};
    const auto tryGrid = [&](const Grid& grid) {
      Float32x4 error{};
      for (const Float32x4 x : batch.weights) error += grid.computeSquaredError(x);
      bestScale = error < bestError ? grid.scale : bestScale;
      bestMin = error < bestError ? grid.min : bestMin;
      bestError = selectMin(bestError, error);
    };
    for (const float scaleOffset : {0.0F, -1.0F, 1.0F}) {
      const Float32x4 scale = Grid::roundToUnit(batch.fit.scale, units_.scale, scaleOffset);
      if constexpr (kHasMins) {
        const Float32x4 min = batch.fit.adjustMin(scale);
        // The codes on both sides of `min`. An offset of 0.5 would skip an exact odd code, because ties go to even.
        for (const float minOffset : {-0.45F, 0.45F}) tryGrid({scale, Grid::roundToUnit(min, units_.min, minOffset)});
      } else {
        tryGrid({scale, Float32x4{}});
      }
    }
    batch.grid = {bestScale, bestMin};
    return sumLanes(bestError);
  }

  void refineSparseBlock(Block block, float error) {
    SparseSearch<Format> search(block, error);
    // The fewer the weights, the more units it tries. Even the last unit uses about a quarter of the codes or more.
    constexpr int kMaxUnitCount = std::min(48, 3 << (kLayout.scaleBits - (kHasMins ? 2 : 3)));
    const int unitCount =
        std::min(kUnitCandidateCount * kMaxSparseWeightCount / search.getWeightCount(), kMaxUnitCount);
    const auto scaleUnits = listUnitCandidates<kMaxUnitCount>(&Fit::scale);
    float bestScaleUnit = units_.scale;
    for (const float unit : std::span(scaleUnits).first(unitCount)) {
      if (search.tryUnits({unit, units_.min})) bestScaleUnit = unit;
    }
    if constexpr (kHasMins) {
      const auto minUnits = listUnitCandidates<kMaxUnitCount>(&Fit::min);
      for (const float unit : std::span(minUnits).first(unitCount)) search.tryUnits({bestScaleUnit, unit});
    }
    for (int i = 0; search.hasImproved() && i < std::ssize(batches_); ++i) batches_[i].grid = search.getGrids(i);
  }

  std::array<Batch, kSuperBlockSize / kSubBlockSize / 4> batches_;
  KUnits units_;
  bool hasOverflow_ = false;
};

}  // namespace weightlab::quantizers
