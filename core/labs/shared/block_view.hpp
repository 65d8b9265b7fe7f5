#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "quantization/formats.hpp"
#include "schema/settings.hpp"
#include "schema/table.hpp"

// One page of a matrix's weights under per-tensor and block-wise quantization at the same bit width.
namespace weightlab {

inline constexpr int kBlockPageSize = 128;

enum class Granularity : std::uint8_t { perTensor, perBlock };
constexpr auto getEnumNames(Granularity) { return std::array{"wholeMatrix", "smallBlocks"}; }

struct BlockScheme {
  Granularity granularity;
  const QuantizationFormat* format;
  int groupSize;

  // Weights that overflow the format become non-finite, which the tables show as null.
  std::vector<float> roundTrip(std::vector<float> weights) const;
};

inline constexpr std::array kBlockColumns{column::term("scheme", kNames<Granularity>, column::kKey),
                                          column::count("start", column::kKey), column::real("weights", column::kList),
                                          column::real("restored", column::kNullable, column::kList),
                                          column::real("levels", column::kNullable, column::kList, column::kChartOnly)};

// The setting `blockQuantizer`.
void declareBlockFormat(Settings& settings, const QuantizationFormat*& field);

// The per-tensor format with the bit width of `blockFormat`, then `blockFormat`. A `groupSize` of 0 means 32.
std::array<BlockScheme, 2> listBlockSchemes(const QuantizationFormat& blockFormat, int groupSize);

// Adds a row of kBlockColumns for each grid from `weights[begin]` up to `weights[end]`. `firstIndex` is the index of
// `weights[0]` in its matrix.
void addBlockRows(const BlockScheme& scheme, const std::vector<float>& weights, int begin, int end, double firstIndex,
                  Table& table);

}  // namespace weightlab
