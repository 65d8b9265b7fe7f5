#pragma once

#include <cmath>
#include <cstdint>

#include "nn/exp_table.hpp"

namespace weightlab::ops {

// The constants of Arm's Optimized Routines, which musl and glibc use. Mutable, so that each is one load: a
// WebAssembly engine builds a vector literal with three instructions.
[[gnu::used]] inline struct {
  Float64x2 stepsPerUnit = Float64x2{} + 0x1.71547652b82fep7;  // 128 / ln 2
  Float64x2 roundingShift = Float64x2{} + 0x1.8p52;
  Float64x2 stepHigh = Float64x2{} + 0x1.62e42fefa0000p-8;  // ln 2 / 128, in two parts
  Float64x2 stepLow = Float64x2{} + 0x1.cf79abc9e3b39p-47;
  Float64x2 c2 = Float64x2{} + 0x1.ffffffffffdbdp-2;
  Float64x2 c3 = Float64x2{} + 0x1.555555555543cp-3;
  Float64x2 c4 = Float64x2{} + 0x1.55555cf172b91p-5;
  Float64x2 c5 = Float64x2{} + 0x1.1111167a4d017p-7;
} expConstants;

[[gnu::noinline, gnu::cold]] inline Float64x2 computeExpNearUnderflow(Float64x2 x) {
  return Float64x2{std::exp(x[0]), std::exp(x[1])};
}

// e^x for x <= 0, with the same bits as the C library's exp without fused multiply-add. Stored scores depend on them.
[[gnu::always_inline]] inline Float64x2 computeExp(Float64x2 x) {
  using Uint64x2 = std::uint64_t __attribute__((vector_size(16)));
  if (!(x[0] + x[1] > -512)) [[unlikely]]
    return computeExpNearUnderflow(x);
  const auto& [stepsPerUnit, roundingShift, stepHigh, stepLow, c2, c3, c4, c5] = expConstants;
  // x = k · ln 2 / 128 + r, so e^x = 2^(k / 128) · e^r. The integer k is in the low bits of `shifted`.
  const Float64x2 shifted = x * stepsPerUnit + roundingShift;
  const Float64x2 k = shifted - roundingShift;
  const Float64x2 r = x - k * stepHigh - k * stepLow;
  const auto bits = Uint64x2(shifted);
  const Float64x2 first = kFractionalPowersOfTwo[bits[0] % 128], second = kFractionalPowersOfTwo[bits[1] % 128];
  const auto power = Float64x2(Uint64x2(__builtin_shufflevector(first, second, 0, 2)) + (bits >> 7 << 52));
  const Float64x2 powerError = __builtin_shufflevector(first, second, 1, 3);
  const Float64x2 r2 = r * r;
  return power + power * (powerError + r + r2 * (c2 + r * c3) + r2 * r2 * (c4 + r * c5));
}

// In place. It stores whole pairs only, because a vector load stalls after a narrower store.
template <class Size>
[[gnu::always_inline]] inline void applySoftmax(Float64x2* logits, Size size) {
  const auto selectMax = [](Float64x2 a, Float64x2 b) { return a < b ? b : a; };
  const auto splatFirst = [](Float64x2 pair) { return __builtin_shufflevector(pair, pair, 0, 0); };
  const int fullPairCount = size / 2;
  if (size % 2 == 1) logits[fullPairCount] = splatFirst(logits[fullPairCount]);
  Float64x2 maxLogit = logits[0];
  for (int j = 1; j < countPairs(size); ++j) maxLogit = selectMax(maxLogit, logits[j]);
  maxLogit = selectMax(maxLogit, __builtin_shufflevector(maxLogit, maxLogit, 1, 0));
  Float64x2 sum{-0.0, -0.0};
  for (int j = 0; j < countPairs(size); ++j) {
    const Float64x2 exponentials = computeExp(logits[j] - maxLogit);
    sum += splatFirst(exponentials);
    if (j < fullPairCount) sum += __builtin_shufflevector(exponentials, exponentials, 1, 1);
    logits[j] = j < fullPairCount ? exponentials : Float64x2{exponentials[0], 0};
  }
  for (int j = 0; j < countPairs(size); ++j) logits[j] /= sum;
}

}  // namespace weightlab::ops
