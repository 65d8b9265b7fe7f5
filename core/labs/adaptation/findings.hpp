#pragma once

#include <cstdint>

#include "labs/adaptation/adaptation.hpp"

namespace weightlab::adaptation {

// clang-format off
enum class FindingId : std::uint8_t {
  smallestChange, noGain, smallestForgets, smallestKeepingBoth, mostForgetful, noneForgets, mayBeLuck,
  fastestStart, noEpochs,
  ownRowsMoved, sharedRowsMoved, changesNotDrawn,
  adapterStorage, largeValues, leastRank, nothingToCut, lowestRankPeak,
};
constexpr auto getEnumNames(FindingId) {
  return std::array{
      "smallestChange", "noGain", "smallestForgets", "smallestKeepingBoth", "mostForgetful", "noneForgets",
      "mayBeLuck",
      "fastestStart", "noEpochs",
      "ownRowsMoved", "sharedRowsMoved", "changesNotDrawn",
      "adapterStorage", "largeValues", "leastRank", "nothingToCut", "lowestRankPeak"};
}
// clang-format on

void deriveSummaryFindings(const TableInputs& inputs, const Table& table, Findings& findings);
void deriveStorageFindings(const TableInputs& inputs, const Table& table, Findings& findings);
void deriveCurveFindings(const TableInputs& inputs, const Table& table, Findings& findings);
// `lowestRankPeak`, followed by the findings of every sweep.
void deriveRankSweepFindings(const TableInputs& inputs, const Table& table, Findings& findings);

}  // namespace weightlab::adaptation
