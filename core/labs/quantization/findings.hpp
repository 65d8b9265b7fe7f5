#pragma once

#include <cstdint>

#include "labs/quantization/quantization.hpp"

namespace weightlab::quantization {

// clang-format off
enum class FindingId : std::uint8_t {
  fewestBits, everyBitCounts, noBetterThanGuess, moreRequests, coarsestLevel,
  valuesUsed, erasedRows, atRisk, finestThatFits, nothingFits,
  marginsUnderStep, rangeChanged, rowErased, rowSurvives, weightsFit, weightsExceedBudget, weightRounded, weightClipped,
  scalesCompared, outlierConfined, blockCost, centralLevels,
};
constexpr auto getEnumNames(FindingId) {
  return std::array{"fewestBits", "everyBitCounts", "noBetterThanGuess", "moreRequests", "coarsestLevel",
                    "valuesUsed", "erasedRows", "atRisk", "finestThatFits", "nothingFits",
                    "marginsUnderStep", "rangeChanged", "rowErased", "rowSurvives", "weightsFit", "weightsExceedBudget",
                    "weightRounded", "weightClipped", "scalesCompared", "outlierConfined", "blockCost", "centralLevels"};
}
// clang-format on

void deriveSummaryFindings(const TableInputs& inputs, const Table& table, Findings& findings);
void deriveMarginFindings(const TableInputs& inputs, const Table& table, Findings& findings);
void deriveCollapseFindings(const TableInputs& inputs, const Table& table, Findings& findings);
void deriveTokenFindings(const TableInputs& inputs, const Table& table, Findings& findings);
void deriveGridFindings(const TableInputs& inputs, const Table& table, Findings& findings);
void deriveHistogramFindings(const TableInputs& inputs, const Table& table, Findings& findings);
void deriveMemoryFindings(const TableInputs& inputs, const Table& table, Findings& findings);

}  // namespace weightlab::quantization
