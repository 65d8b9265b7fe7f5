#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "util/enum_names.hpp"

namespace weightlab::weights {

// The dtypes whose tensors are measured.
enum class FloatType : std::uint8_t { f16, bf16, f32, f64 };
constexpr auto getEnumNames(FloatType) { return std::array{"f16", "bf16", "f32", "f64"}; }

// Binary data, which JavaScript sees as a Uint8Array.
struct Bytes {
  std::string data;
};

// Floating-point numbers as a file stores them, in little-endian order.
struct EncodedWeights {
  FloatType dtype = FloatType::f32;
  Bytes bytes;

  static EncodedWeights encodeWeights(FloatType dtype, std::span<const float> weights);

  std::size_t countWeights() const;
  // Fills `output` with the weights from index `begin`. Exact, except that f64 is rounded.
  void decodeWeights(std::size_t begin, std::span<float> output) const;
  std::vector<float> decodeAllWeights() const;
};

// The index of the first weight with the largest magnitude. NaN counts as larger than infinity. `weights` is not empty.
std::size_t findLargestWeight(std::span<const float> weights);

}  // namespace weightlab::weights
