#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <expected>
#include <span>
#include <string_view>
#include <vector>

#include "nn/matrix.hpp"
#include "schema/validation_error.hpp"

namespace weightlab {

inline constexpr double kMaxGroupSize = 1e9;

enum class QuantizationError : std::uint8_t { notFinite, overflow };
constexpr auto getEnumNames(QuantizationError) { return std::array{"notFinite", "tooLargeForFormat"}; }

// The weights from index `begin` up to `end` that share one scale, and the dequantized value of each of their codes.
struct BlockGrid {
  std::size_t begin;
  std::size_t end;
  Numbers levels;
};

// Sums over some weights. Those of a tensor are the sums of those of its slices.
struct ErrorSums {
  double squaredError = 0;
  double squaredNorm = 0;

  // 0 for weights that are all zero, which every format restores exactly.
  double computeRelativeError() const { return squaredError == 0 ? 0 : std::sqrt(squaredError / squaredNorm); }
};

struct QuantizationFormat {
  const char* name;
  int bits;
  int fixedBlockSize;  // weights per block; 0 if `groupSize` determines it
  int metadataBytes;   // per block, for the scales and any zero points
  bool padsLastBlock;  // ggml has no partial blocks
  void (*roundTripBlocks)(std::span<float> values, std::size_t blockSize, int bits);
  // The levels of each sub-block of one block; only K formats have more than one. Null for floating-point formats.
  std::vector<Numbers> (*listLevels)(std::span<const float> block, int bits);

  bool isPerTensor() const { return fixedBlockSize == 0; }
  // The number that a matrix's row length must be a multiple of, so that no block spans two rows.
  int getRowMultiple() const { return listLevels == nullptr || isPerTensor() ? 1 : fixedBlockSize; }
  // Counts are doubles, because a tensor can have more than 2^32 weights.
  double getBlockSize(double weightCount, int groupSize) const;
  std::size_t getBlockSize(std::span<const float> values, int groupSize) const {
    return static_cast<std::size_t>(getBlockSize(static_cast<double>(values.size()), groupSize));
  }
  double countBytes(double weightCount, int groupSize) const;

  // Quantizes and dequantizes in place. On failure, the error's `amount` is the index of the first invalid value.
  ValidationResult roundTrip(std::span<float> values, int groupSize) const;
  // The same in row-major order. Weights that overflow the format become infinite or NaN.
  Matrix roundTrip(const Matrix& matrix, int groupSize) const;
  // The error of roundTrip() without groups, with the same failures, over a slice of a tensor that starts at a block
  // boundary. A per-tensor format takes its scale from `tensorMaxAbs`, the largest magnitude in the whole tensor.
  std::expected<ErrorSums, ValidationError> measureError(std::span<const float> values, float tensorMaxAbs) const;
  // The grids of the weights from index `begin` up to `end`, clipped to that range. Requires `listLevels`.
  std::vector<BlockGrid> listGrids(std::span<const float> values, int groupSize, std::size_t begin,
                                   std::size_t end) const;
};

inline const char* getName(const QuantizationFormat* format) { return format->name; }

std::vector<const QuantizationFormat*> listFormats();
// `name` must be that of a format.
const QuantizationFormat& getFormat(std::string_view name);
// int2 to int8.
const QuantizationFormat& getSymmetricFormat(int bits);

std::vector<float> flattenMatrix(const Matrix& matrix);

}  // namespace weightlab
