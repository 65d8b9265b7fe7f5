#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>

// The quantizer of each format, which its constructor fits to one block. encodeWeight() returns a code from
// getMinCode() to getMaxCode(), and decodeWeight() dequantizes it. The formats prescribe single-precision arithmetic.
namespace weightlab::quantizers {

using Block = std::span<const float>;

// Unlike std::clamp, this form compiles to SIMD min and max instructions.
inline float clampValue(float x, float low, float high) {
  const float raised = x < low ? low : x;
  return high < raised ? high : raised;
}

// The nearest binary16 value, ties to even. Adding a power of two that is 2^13 times larger shifts out exactly the
// mantissa bits that binary16 lacks.
inline float roundToHalf(float x) {
  const float magnitude = std::fabs(x);
  const auto power = std::bit_cast<float>(std::bit_cast<std::uint32_t>(magnitude) & 0x7F800000U);
  const float shifter = clampValue(power, 0x1p-14F, 0x1p16F) * 0x1p13F;
  return std::copysign(magnitude < 65520.0F ? (magnitude + shifter) - shifter : INFINITY, x);
}

// Returns 0 if `scale` is zero, or so small that the whole block dequantizes to zeros anyway.
inline float invertScale(float scale) { return std::isfinite(1 / scale) ? 1 / scale : 0; }

// Non-negative floats have the same order as their bit patterns, and an integer maximum vectorizes.
inline float getMaxAbsValue(Block block) {
  std::int32_t maxAbs = 0;
  for (const float x : block) maxAbs = std::max(maxAbs, std::bit_cast<std::int32_t>(x) & INT32_MAX);
  return std::bit_cast<float>(maxAbs);
}

struct Float32 {
  Float32(Block /*block*/, int /*bits*/) {}
  static float encodeWeight(float x) { return x; }
  static float decodeWeight(float code) { return code; }
};

struct Float16 {
  Float16(Block /*block*/, int /*bits*/) {}
  static float encodeWeight(float x) { return roundToHalf(x); }
  static float decodeWeight(float code) { return code; }
};

// ggml's formats encode with the binary32 scale, and decode with the stored binary16 scale.
struct Q8_0 {
  float inverseScale, storedScale;

  Q8_0(Block block, int /*bits*/) {
    const float scale = getMaxAbsValue(block) / 127;
    inverseScale = invertScale(scale);
    storedScale = roundToHalf(scale);
  }
  // Rounds ties away from zero. Adding the largest float below 0.5 is exact and needs no library call.
  float encodeWeight(float x) const { return std::trunc(x * inverseScale + std::copysign(0.49999997F, x)); }
  float decodeWeight(float code) const { return code * storedScale; }
  static int getMinCode() { return -127; }
  static int getMaxCode() { return 127; }
};

struct Q4_0 {
  float inverseScale, storedScale;

  Q4_0(Block block, int /*bits*/) {
    const float maxAbs = getMaxAbsValue(block);
    const float scale = *std::ranges::find_if(block, [&](float x) { return std::fabs(x) == maxAbs; }) / -8;
    inverseScale = invertScale(scale);
    storedScale = roundToHalf(scale);
  }
  float encodeWeight(float x) const { return clampValue(std::trunc(x * inverseScale + 8.5F), 0, 15); }
  float decodeWeight(float code) const { return (code - 8) * storedScale; }
  static int getMinCode() { return 0; }
  static int getMaxCode() { return 15; }
};

struct Q4_1 {
  float minValue, inverseScale, storedScale, storedMinValue;

  Q4_1(Block block, int /*bits*/) {
    // Maps a float's bit pattern to an integer with the same order. It is its own inverse.
    const auto toOrderedBits = [](std::int32_t bits) { return bits ^ ((bits >> 31) & INT32_MAX); };
    std::int32_t minKey = INT32_MAX;
    std::int32_t maxKey = INT32_MIN;
    for (const float x : block) {
      const std::int32_t key = toOrderedBits(std::bit_cast<std::int32_t>(x));
      minKey = std::min(minKey, key);
      maxKey = std::max(maxKey, key);
    }
    minValue = std::bit_cast<float>(toOrderedBits(minKey));
    const float scale = (std::bit_cast<float>(toOrderedBits(maxKey)) - minValue) / 15;
    inverseScale = invertScale(scale);
    storedScale = roundToHalf(scale);
    storedMinValue = roundToHalf(minValue);
  }
  float encodeWeight(float x) const { return clampValue(std::trunc((x - minValue) * inverseScale + 0.5F), 0, 15); }
  float decodeWeight(float code) const { return code * storedScale + storedMinValue; }
  static int getMinCode() { return 0; }
  static int getMaxCode() { return 15; }
};

namespace nf4 {

inline constexpr std::array kLevels{-1.0F,
                                    -0.6961928009986877F,
                                    -0.5250730514526367F,
                                    -0.39491748809814453F,
                                    -0.28444138169288635F,
                                    -0.18477343022823334F,
                                    -0.09105003625154495F,
                                    0.0F,
                                    0.07958029955625534F,
                                    0.16093020141124725F,
                                    0.24611230194568634F,
                                    0.33791524171829224F,
                                    0.44070982933044434F,
                                    0.5626170039176941F,
                                    0.7229568362236023F,
                                    1.0F};

// The upper decision boundary of each level; the last one is unreachable.
inline constexpr auto kBoundaries = [] {
  std::array<float, 16> boundaries{};
  for (int code = 0; code < 16; ++code) boundaries[code] = code < 15 ? (kLevels[code] + kLevels[code + 1]) / 2 : 2;
  return boundaries;
}();

// Each bucket of [-1, 1] contains at most one boundary, which reduces the search to one comparison.
// Adding 2^19 leaves sixteenths in the lowest mantissa bits, which is faster than converting to an integer.
constexpr int getBucket(float scaled) { return std::bit_cast<std::int32_t>(scaled + (0x1p19F + 1)) & 63; }

inline constexpr auto kBoundariesBelowBucket = [] {
  std::array<std::uint8_t, 33> counts{};
  for (int bucket = 0; bucket <= 32; ++bucket) {
    while (getBucket(kBoundaries[counts[bucket]]) < bucket) ++counts[bucket];
  }
  return counts;
}();

}  // namespace nf4

struct Nf4 {
  float maxAbs, inverseScale;

  Nf4(Block block, int /*bits*/) : maxAbs(getMaxAbsValue(block)), inverseScale(invertScale(maxAbs)) {}
  int encodeWeight(float x) const {
    const float scaled = x * inverseScale;
    const int below = nf4::kBoundariesBelowBucket[nf4::getBucket(scaled)];
    return below + static_cast<int>(nf4::kBoundaries[below] < scaled);
  }
  float decodeWeight(int code) const { return nf4::kLevels[code] * maxAbs; }
  static int getMinCode() { return 0; }
  static int getMaxCode() { return 15; }
};

struct Symmetric {
  float maxCode, storedScale, divisor;

  Symmetric(Block block, int bits)
      : maxCode(static_cast<float>((1 << (bits - 1)) - 1)),
        storedScale(roundToHalf(getMaxAbsValue(block) / maxCode)),
        divisor(storedScale == 0 ? 1 : storedScale) {}
  float encodeWeight(float x) const { return clampValue(std::nearbyint(x / divisor), -maxCode, maxCode); }
  float decodeWeight(float code) const { return code * storedScale; }
  int getMinCode() const { return -getMaxCode(); }
  int getMaxCode() const { return static_cast<int>(maxCode); }
};

}  // namespace weightlab::quantizers
