#pragma once

#include <array>
#include <cstdint>

#include "labs/adaptation/adaptation.hpp"

// The findings with which the guided lesson's steps answer the reader.
namespace weightlab::adaptation {

// clang-format off
enum class StepFindingId : std::uint8_t {
  baseAccuracy, liveAccuracy, liveForgets, liveRemembers, mergedChange, matrixShare, widestShare,
  rankOneBesideFull, rateHelps, rateHurts, rateMattersLittle, rateClosesGap, rateDiverges,
};
constexpr auto getEnumNames(StepFindingId) {
  return std::array{
      "baseAccuracy", "liveAccuracy", "liveForgets", "liveRemembers", "mergedChange", "matrixShare", "widestShare",
      "rankOneBesideFull", "rateHelps", "rateHurts", "rateMattersLittle", "rateClosesGap", "rateDiverges"};
}
// clang-format on

void deriveBaseFindings(const TableInputs& inputs, const Table& table, Findings& findings);
void deriveScaleFindings(const TableInputs& inputs, const Table& table, Findings& findings);
void deriveLiveFindings(const TableInputs& inputs, const Table& table, Findings& findings);

}  // namespace weightlab::adaptation
