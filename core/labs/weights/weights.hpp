#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "experiment/lab.hpp"
#include "quantization/formats.hpp"

// The weights lab measures a model's files: each format's error on its matrices, and the spectra of its adapter.
// The package reads the files and distributes slices and modules; the tables are pure functions of the results.
namespace weightlab::weights {

// clang-format off
enum class FindingId : std::uint8_t {
  lessonNetwork, modelSize, skippedQuantized, skippedManyDimensions, skippedPartialBlocks, largestError,
  formatOverflow, noMatrices, unequalCoverage, blocksBeatTensor, tensorMatchesBlocks, bestAtSize, largestWeight,
  tensorNotFound, pageErrors, typicalRank, unknownScale, zeroUpdate, rankForEnergy,
};
constexpr auto getEnumNames(FindingId) {
  return std::array{
      "lessonNetwork", "modelSize", "skippedQuantized", "skippedManyDimensions", "skippedPartialBlocks", "largestError",
      "formatOverflow", "noMatrices", "unequalCoverage", "blocksBeatTensor", "tensorMatchesBlocks", "bestAtSize",
      "largestWeight", "tensorNotFound", "pageErrors", "typicalRank", "unknownScale", "zeroUpdate", "rankForEnergy"};
}
// clang-format on

struct Config final : LabConfig {
  std::vector<const QuantizationFormat*> formats;  // without duplicates
  std::string tensorName;
  const QuantizationFormat* blockFormat = nullptr;
  double blockPage = 0;  // from 1; 0 is the page of the largest weight

  void declareSettings(Settings& settings) override;
  // The cost depends on the files, so the package estimates it from the MeasurementPlan.
  Cost estimateCost() const override { return {}; }
};

void addListingTables(Lab& lab);
void addFormatTables(Lab& lab);
void addInspectionTables(Lab& lab);
void addAdapterTables(Lab& lab);

}  // namespace weightlab::weights
