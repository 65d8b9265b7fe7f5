#include "quantization/formats.hpp"

#include <algorithm>
#include <cmath>

#include "quantization/k_quants.hpp"
#include "quantization/quantizers.hpp"
#include "util/assertion.hpp"

namespace weightlab {
namespace {

using namespace quantizers;

// A partial last block is fitted to its own weights, which is equivalent to padding it with one of them.
template <class Quantizer>
void roundTripBlocks(std::span<float> values, std::size_t blockSize, int bits) {
  for (std::size_t start = 0; start < values.size(); start += blockSize) {
    const std::span<float> block = values.subspan(start, std::min(blockSize, values.size() - start));
    const Quantizer quantizer(block, bits);
    for (float& x : block) x = quantizer.decodeWeight(quantizer.encodeWeight(x));
  }
}

template <class Quantizer>
std::vector<Numbers> listLevels(Block block, int bits) {
  const Quantizer quantizer(block, bits);
  Numbers levels(quantizer.getMaxCode() - quantizer.getMinCode() + 1);
  auto code = static_cast<decltype(quantizer.encodeWeight(0))>(quantizer.getMinCode());
  for (double& level : levels) level = quantizer.decodeWeight(code++);
  return {levels};
}

template <class Format>
void roundTripSuperBlocks(std::span<float> values, std::size_t blockSize, int /*bits*/) {
  for (std::size_t start = 0; start < values.size(); start += blockSize) {
    const std::span<float> block = values.subspan(start, std::min(blockSize, values.size() - start));
    KQuantizer<Format>(block).restoreWeights(block);
  }
}

template <class Format>
std::vector<Numbers> listSubBlockLevels(Block block, int bits) {
  const KQuantizer<Format> quantizer(block);
  std::vector<Numbers> grids(kSuperBlockSize / Format::kLayout.subBlockSize, Numbers(std::size_t{1} << bits));
  for (int subBlockIndex = 0; Numbers& levels : grids) {
    float code = KQuantizer<Format>::kCodes.low;
    for (double& level : levels) level = quantizer.decodeWeight(subBlockIndex, code++);
    ++subBlockIndex;
  }
  return grids;
}

template <class Format>
constexpr QuantizationFormat createKFormat(const char* name) {
  return {name, Format::kLayout.bits,         kSuperBlockSize,           Format::kLayout.countMetadataBytes(),
          true, roundTripSuperBlocks<Format>, listSubBlockLevels<Format>};
}

constexpr QuantizationFormat createSymmetricFormat(const char* name, int bits) {
  return {name, bits, 0, 2, false, roundTripBlocks<Symmetric>, listLevels<Symmetric>};
}

constexpr int kFloatBlockSize = 4096;  // arbitrary, because floating-point formats have no scale

constexpr std::array kFormats{
    QuantizationFormat{"f32", 32, kFloatBlockSize, 0, false, roundTripBlocks<Float32>, nullptr},
    QuantizationFormat{"f16", 16, kFloatBlockSize, 0, false, roundTripBlocks<Float16>, nullptr},
    QuantizationFormat{"q8_0", 8, 32, 2, true, roundTripBlocks<Q8_0>, listLevels<Q8_0>},
    QuantizationFormat{"q4_1", 4, 32, 4, true, roundTripBlocks<Q4_1>, listLevels<Q4_1>},
    QuantizationFormat{"q4_0", 4, 32, 2, true, roundTripBlocks<Q4_0>, listLevels<Q4_0>},
    QuantizationFormat{"nf4", 4, 64, 4, false, roundTripBlocks<Nf4>, listLevels<Nf4>},
    createSymmetricFormat("int8", 8),
    createSymmetricFormat("int7", 7),
    createSymmetricFormat("int6", 6),
    createSymmetricFormat("int5", 5),
    createSymmetricFormat("int4", 4),
    createSymmetricFormat("int3", 3),
    createSymmetricFormat("int2", 2),
    createKFormat<Q6_K>("q6_k"),
    createKFormat<Q5_K>("q5_k"),
    createKFormat<Q4_K>("q4_k"),
    createKFormat<Q3_K>("q3_k"),
    createKFormat<Q2_K>("q2_k"),
};

ValidationResult checkFinite(Block values, QuantizationError code) {
  if (std::isfinite(getMaxAbsValue(values))) return {};
  const auto invalid = std::ranges::find_if(values, [](float x) { return !std::isfinite(x); });
  return createError(code, {}, static_cast<double>(invalid - values.begin()));
}

// Sums even and odd indices in separate lanes, in the same order on every target.
void addErrorSums(Block original, Block restored, ErrorSums& sums) {
  Float64x2 squaredError{};
  Float64x2 squaredNorm{};
  const auto addPair = [&](Float64x2 weights, Float64x2 levels) {
    squaredError += (levels - weights) * (levels - weights);
    squaredNorm += weights * weights;
  };
  for (std::size_t i = 1; i < original.size(); i += 2) {
    addPair(Float64x2{original[i - 1], original[i]}, Float64x2{restored[i - 1], restored[i]});
  }
  if (original.size() % 2 == 1) addPair(Float64x2{original.back(), 0}, Float64x2{restored[original.size() - 1], 0});
  sums.squaredError += squaredError[0] + squaredError[1];
  sums.squaredNorm += squaredNorm[0] + squaredNorm[1];
}

}  // namespace

double QuantizationFormat::getBlockSize(double weightCount, int groupSize) const {
  if (fixedBlockSize > 0) return fixedBlockSize;
  return groupSize > 0 ? groupSize : std::max(weightCount, 1.0);
}

double QuantizationFormat::countBytes(double weightCount, int groupSize) const {
  const double blockSize = getBlockSize(weightCount, groupSize);
  const double blockCount = std::ceil(weightCount / blockSize);
  return std::ceil((padsLastBlock ? blockCount * blockSize : weightCount) * bits / 8) + blockCount * metadataBytes;
}

ValidationResult QuantizationFormat::roundTrip(std::span<float> values, int groupSize) const {
  return checkFinite(values, QuantizationError::notFinite).and_then([&] {
    roundTripBlocks(values, getBlockSize(values, groupSize), bits);
    return checkFinite(values, QuantizationError::overflow);
  });
}

Matrix QuantizationFormat::roundTrip(const Matrix& matrix, int groupSize) const {
  std::vector<float> values = flattenMatrix(matrix);
  std::ignore = roundTrip(values, groupSize);  // the caller detects non-finite weights as divergence
  Matrix dequantized(matrix.getRowCount(), matrix.getColumnCount());
  const float* next = values.data();
  for (int row = 0; row < matrix.getRowCount(); ++row) {
    for (double& weight : dequantized[row]) weight = *next++;
  }
  return dequantized;
}

std::expected<ErrorSums, ValidationError> QuantizationFormat::measureError(Block values, float tensorMaxAbs) const {
  constexpr std::size_t kChunkSize = 4096;  // whole blocks of every format; with its copy, it fits in the L1 cache
  ErrorSums sums;
  std::vector<float> restored;
  for (std::size_t start = 0; start < values.size(); start += kChunkSize) {
    const Block chunk = values.subspan(start, std::min(kChunkSize, values.size() - start));
    restored.assign(chunk.begin(), chunk.end());
    // This weight gives the chunk the scale of the tensor, and is not measured.
    if (isPerTensor()) restored.push_back(tensorMaxAbs);
    if (ValidationResult result = roundTrip(restored, 0); !result) {
      result.error().amount += static_cast<double>(start);
      return std::unexpected(result.error());
    }
    addErrorSums(chunk, restored, sums);
  }
  return sums;
}

std::vector<BlockGrid> QuantizationFormat::listGrids(Block values, int groupSize, std::size_t begin,
                                                     std::size_t end) const {
  const std::size_t blockSize = getBlockSize(values, groupSize);
  std::vector<BlockGrid> grids;
  for (std::size_t start = begin / blockSize * blockSize; start < end;) {
    std::vector<Numbers> subBlocks =
        listLevels(values.subspan(start, std::min(blockSize, values.size() - start)), bits);
    for (Numbers& levels : subBlocks) {
      const std::size_t stop = start + blockSize / subBlocks.size();
      if (begin < stop && start < end)
        grids.push_back({std::max(start, begin), std::min(stop, end), std::move(levels)});
      start = stop;
    }
  }
  return grids;
}

std::vector<const QuantizationFormat*> listFormats() {
  std::vector<const QuantizationFormat*> formats;
  formats.reserve(kFormats.size());
  for (const QuantizationFormat& format : kFormats) formats.push_back(&format);
  return formats;
}

const QuantizationFormat& getFormat(std::string_view name) {
  const auto found = std::ranges::find(kFormats, name, &QuantizationFormat::name);
  WEIGHTLAB_ASSERT(found != kFormats.end(), name);
  return *found;
}

const QuantizationFormat& getSymmetricFormat(int bits) {
  return *std::ranges::find_if(
      kFormats, [&](const QuantizationFormat& format) { return format.isPerTensor() && format.bits == bits; });
}

std::vector<float> flattenMatrix(const Matrix& matrix) {
  std::vector<float> values(static_cast<std::size_t>(matrix.getRowCount()) * matrix.getColumnCount());
  float* next = values.data();
  for (int row = 0; row < matrix.getRowCount(); ++row) {
    for (const double weight : matrix[row]) *next++ = static_cast<float>(weight);
  }
  return values;
}

}  // namespace weightlab
