#include "labs/shared/block_view.hpp"

namespace weightlab {

std::vector<float> BlockScheme::roundTrip(std::vector<float> weights) const {
  std::ignore = format->roundTrip(weights, groupSize);
  return weights;
}

void declareBlockFormat(Settings& settings, const QuantizationFormat*& field) {
  std::vector<const QuantizationFormat*> formats = listFormats();
  std::erase_if(formats, [](const QuantizationFormat* format) { return format->listLevels == nullptr; });
  settings.declareChoice(field, "blockQuantizer", &getFormat("q4_0"), formats,
                         {.role = SettingRole::view, .choiceKind = ChoiceKind::names});
}

std::array<BlockScheme, 2> listBlockSchemes(const QuantizationFormat& blockFormat, int groupSize) {
  constexpr int kDefaultGroupSize = 32;
  return {{{Granularity::perTensor, &getSymmetricFormat(blockFormat.bits), 0},
           {Granularity::perBlock, &blockFormat, groupSize > 0 ? groupSize : kDefaultGroupSize}}};
}

void addBlockRows(const BlockScheme& scheme, const std::vector<float>& weights, int begin, int end, double firstIndex,
                  Table& table) {
  const std::vector<float> restored = scheme.roundTrip(weights);
  for (const BlockGrid& grid : scheme.format->listGrids(weights, scheme.groupSize, begin, end)) {
    const auto sliceValues = [&](const std::vector<float>& values) {
      return Numbers(values.data() + grid.begin, values.data() + grid.end);
    };
    table.addRow({scheme.granularity, firstIndex + static_cast<double>(grid.begin), sliceValues(weights),
                  sliceValues(restored), grid.levels});
  }
}

}  // namespace weightlab
