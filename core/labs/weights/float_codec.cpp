#include "labs/weights/float_codec.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "quantization/quantizers.hpp"
#include "util/assertion.hpp"

namespace weightlab::weights {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::uint32_t kExponentBiasDifference = (127 - 15) << 23;

// Branch-free, so that it vectorizes, and without arithmetic on subnormal floats, which is slow on x86.
float decodeHalf(std::uint16_t half) {
  const std::int32_t magnitude = half & 0x7FFF;
  const std::uint32_t normal = (magnitude << 13) + (magnitude >= 0x7C00 ? 2 : 1) * kExponentBiasDifference;
  const auto subnormal = std::bit_cast<std::uint32_t>(static_cast<float>(magnitude) * 0x1p-24F);
  return std::bit_cast<float>((magnitude < 0x400 ? subnormal : normal) | (half & 0x8000U) << 16);
}

std::uint16_t encodeHalf(float x) {
  const float magnitude = std::fabs(quantizers::roundToHalf(x));
  const std::uint32_t code = magnitude < 0x1p-14F
                                 ? static_cast<std::uint32_t>(magnitude * 0x1p24F)
                                 : (std::bit_cast<std::uint32_t>(magnitude) - kExponentBiasDifference) >> 13;
  return static_cast<std::uint16_t>(std::min(code, 0x7C00U) | (std::signbit(x) ? 0x8000U : 0));
}

float decodeBfloat(std::uint16_t code) { return std::bit_cast<float>(std::uint32_t{code} << 16); }

// Rounds to nearest, ties to even.
std::uint16_t encodeBfloat(float x) {
  const auto bits = std::bit_cast<std::uint32_t>(x);
  return static_cast<std::uint16_t>((bits + 0x7FFFU + (bits >> 16 & 1U)) >> 16);
}

template <class Code>
void decodeCodes(const char* bytes, std::span<float> output, auto decodeCode) {
  for (std::size_t i = 0; i < output.size(); ++i) {
    Code code;
    std::memcpy(&code, bytes + i * sizeof code, sizeof code);
    output[i] = decodeCode(code);
  }
}

std::size_t getByteWidth(FloatType dtype) { return dtype == FloatType::f64 ? 8 : dtype == FloatType::f32 ? 4 : 2; }

}  // namespace

EncodedWeights EncodedWeights::encodeWeights(FloatType dtype, std::span<const float> weights) {
  EncodedWeights encoded{dtype, {std::string(weights.size() * getByteWidth(dtype), '\0')}};
  char* next = encoded.bytes.data.data();
  const auto appendCode = [&](auto code) {
    std::memcpy(next, &code, sizeof code);
    next += sizeof code;
  };
  for (const float x : weights) {
    if (dtype == FloatType::f16) appendCode(encodeHalf(x));
    if (dtype == FloatType::bf16) appendCode(encodeBfloat(x));
    if (dtype == FloatType::f32) appendCode(x);
    if (dtype == FloatType::f64) appendCode(double{x});
  }
  return encoded;
}

std::size_t EncodedWeights::countWeights() const { return bytes.data.size() / getByteWidth(dtype); }

void EncodedWeights::decodeWeights(std::size_t begin, std::span<float> output) const {
  WEIGHTLAB_ASSERT(begin + output.size() <= countWeights(), begin, output.size(), countWeights());
  const char* first = bytes.data.data() + begin * getByteWidth(dtype);
  const auto convertToFloat = [](auto x) { return static_cast<float>(x); };
  switch (dtype) {
    case FloatType::f16:
      return decodeCodes<std::uint16_t>(first, output, [](std::uint16_t code) { return decodeHalf(code); });
    case FloatType::bf16:
      return decodeCodes<std::uint16_t>(first, output, [](std::uint16_t code) { return decodeBfloat(code); });
    case FloatType::f32:
      return decodeCodes<float>(first, output, convertToFloat);
    case FloatType::f64:
      return decodeCodes<double>(first, output, convertToFloat);
  }
}

std::vector<float> EncodedWeights::decodeAllWeights() const {
  std::vector<float> weights(countWeights());
  decodeWeights(0, weights);
  return weights;
}

std::size_t findLargestWeight(std::span<const float> weights) {
  const auto maxAbsBits = std::bit_cast<std::uint32_t>(quantizers::getMaxAbsValue(weights));
  const auto isLargest = [&](float x) { return std::bit_cast<std::uint32_t>(std::fabs(x)) == maxAbsBits; };
  return std::ranges::find_if(weights, isLargest) - weights.begin();
}

}  // namespace weightlab::weights
