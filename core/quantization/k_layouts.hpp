#pragma once

#include <array>

// ggml's K formats. A block of 256 weights stores a binary16 scale unit and min unit, and each of its sub-blocks an
// integer multiple of both: weight = (scaleUnit * scaleCode) * code - (minUnit * minCode).
namespace weightlab::quantizers {

inline constexpr int kSuperBlockSize = 256;

struct IntegerRange {
  float low, high;

  // The bound with the larger magnitude.
  constexpr float getExtreme() const { return low < 0 ? low : high; }
};

struct KLayout {
  int bits;
  int subBlockSize;
  int scaleBits;  // of each scale code and min code
  bool hasMins;   // without mins, codes and scale codes are signed

  constexpr IntegerRange getRange(int bitCount) const {
    const auto count = static_cast<float>(1 << bitCount);
    return hasMins ? IntegerRange{0, count - 1} : IntegerRange{-count / 2, count / 2 - 1};
  }
  constexpr int countMetadataBytes() const {
    return (kSuperBlockSize / subBlockSize * scaleBits / 8 + 2) * (hasMins ? 2 : 1);
  }
};

// A trial grid for a sub-block: by how many steps the extreme weights lie beyond its ends (negative: inside them).
// Without mins, `high` applies to the weight with the largest magnitude.
struct Overhang {
  float low, high;
};

// Each format's first overhang is zero, and wins ties. An overhang of -1 fits weights that are already on a grid.
struct Q2_K {
  static constexpr KLayout kLayout{2, 16, 4, true};
  static constexpr auto kOverhangs = std::to_array<Overhang>({{0, 0}, {0, -1}, {0.4, 0.4}, {0, 0.7}, {0.7, 0}});
};

struct Q3_K {
  static constexpr KLayout kLayout{3, 16, 6, false};
  static constexpr auto kOverhangs = std::to_array<Overhang>({{0, 0}, {0, -1}, {0, -0.4}, {0, 0.5}});
};

struct Q4_K {
  static constexpr KLayout kLayout{4, 32, 6, true};
  static constexpr auto kOverhangs = std::to_array<Overhang>({{0, 0},
                                                              {0, -1},
                                                              {0.4, 0.4},
                                                              {0, 0.4},
                                                              {0.4, 0},
                                                              {-0.35, 0.35},
                                                              {0.35, -0.35},
                                                              {0, -0.4},
                                                              {-0.4, 0},
                                                              {-0.4, -0.4},
                                                              {0.1, 0.85},
                                                              {0.85, 0.1}});
};

struct Q5_K {
  static constexpr KLayout kLayout{5, 32, 6, true};
  static constexpr auto kOverhangs = Q4_K::kOverhangs;
};

struct Q6_K {
  static constexpr KLayout kLayout{6, 16, 8, false};
  static constexpr auto kOverhangs =
      std::to_array<Overhang>({{0, 0}, {0, -1}, {0, 0.4}, {0, -0.35}, {0, -0.7}, {0, -1.5}, {0, -2}, {0, -3}});
};

// One SIMD register. Each lane belongs to a different sub-block.
using Float32x4 = float __attribute__((vector_size(16)));

inline Float32x4 splatValue(float x) { return Float32x4{x, x, x, x}; }
inline Float32x4 selectMin(Float32x4 a, Float32x4 b) { return b < a ? b : a; }
inline Float32x4 selectMax(Float32x4 a, Float32x4 b) { return a < b ? b : a; }
inline float sumLanes(Float32x4 x) { return (x[0] + x[1]) + (x[2] + x[3]); }

// Returns 0 in lanes whose `divisor` is zero or nearly so.
inline Float32x4 divideOrZero(Float32x4 dividend, Float32x4 divisor) {
  return selectMax(divisor, -divisor) > 1e-20F ? dividend / divisor : Float32x4{};
}

// The nearest integer in `range`, ties to even. The sign of a zero result depends on the target.
inline Float32x4 roundIgnoringZeroSign(Float32x4 x, IntegerRange range) {
  const Float32x4 clamped = selectMin(splatValue(range.high), selectMax(splatValue(range.low), x));
#ifdef __wasm_simd128__
  return __builtin_wasm_nearest_f32x4(clamped);
#else
  return (clamped + 0x1.8p23F) - 0x1.8p23F;  // adding 1.5 * 2^23 shifts out the fraction
#endif
}

// A stored code is an integer, which has no negative zero.
inline Float32x4 clearZeroSign(Float32x4 x) { return x + 0.0F; }
inline Float32x4 roundToRange(Float32x4 x, IntegerRange range) {
  return clearZeroSign(roundIgnoringZeroSign(x, range));
}

struct KUnits {
  float scale, min;
};

// Four grids of `Format`.
template <class Format>
struct KGrid {
  static constexpr KLayout kLayout = Format::kLayout;
  static constexpr bool kHasMins = kLayout.hasMins;
  static constexpr IntegerRange kCodes = kLayout.getRange(kLayout.bits);
  static constexpr IntegerRange kScaleCodes = kLayout.getRange(kLayout.scaleBits);

  Float32x4 scale, min, inverseScale;

  KGrid() = default;
  KGrid(Float32x4 scales, Float32x4 mins)
      : scale(scales), min(mins), inverseScale(divideOrZero(splatValue(1), scales)) {}
  Float32x4 encodeWeights(Float32x4 x) const {
    return roundIgnoringZeroSign((kHasMins ? x + min : x) * inverseScale, kCodes);
  }
  Float32x4 decodeWeights(Float32x4 codes) const { return kHasMins ? codes * scale - min : codes * scale; }
  Float32x4 computeSquaredError(Float32x4 x) const {
    const Float32x4 residual = x - decodeWeights(encodeWeights(x));
    return residual * residual;
  }

  // The multiple of `unit` that is `codeOffset` codes from the nearest to `value`.
  static Float32x4 roundToUnit(Float32x4 value, float unit, float codeOffset = 0) {
    return roundToRange(value * (1 / unit) + codeOffset, kScaleCodes) * unit;
  }
};

}  // namespace weightlab::quantizers
