// The terms of the lesson's two formulas at the bit width `gridBits`: the memory of all weights, and one weight's code.
#include <algorithm>
#include <cmath>

#include "labs/quantization/findings.hpp"

namespace weightlab::quantization {
namespace {

using namespace column;

constexpr int kUnquantizedBits = 16;

constexpr std::array kFootprintColumns{kBits,
                                       count("parameters"),
                                       real("weightGigabytes"),
                                       real("unquantizedGigabytes"),
                                       real("budgetGigabytes"),
                                       real("budgetPerWeight"),
                                       flag("fits")};

void fillFootprint(const TableInputs& inputs, Table& table) {
  const auto& config = inputs.getConfig<Config>();
  const double weightBits = config.countWeightBits(config.gridBits);
  const auto budgetBits = static_cast<double>(config.budgetBits);
  table.addRow({config.gridBits, config.parameterCount, weightBits / kBitsPerGigabyte,
                config.countWeightBits(kUnquantizedBits) / kBitsPerGigabyte, budgetBits / kBitsPerGigabyte,
                budgetBits / config.countWeightBits(1), weightBits <= budgetBits});
}

void deriveFootprintFindings(const TableInputs& /*inputs*/, const Table& table, Findings& findings) {
  const Row& row = table.rows.front();
  findings.push_back({.id = row.getFlag("fits") ? FindingId::weightsFit : FindingId::weightsExceedBudget,
                      .value = row.getNumber("weightGigabytes"),
                      .reference = row.getNumber("unquantizedGigabytes"),
                      .bound = row.getNumber("budgetGigabytes"),
                      .count = std::floor(row.getNumber("budgetPerWeight")),
                      .bits = row.getNumber("bits")});
}

constexpr std::array kRoundingColumns{text("token", kKey), text("label"), real("weight"),   step("scale"),
                                      real("quotient"),    count("code"), real("restored"), real("error")};

// One row: the largest weight of `token`. `quotient` is its distance from the start of the grid, in steps.
void fillRounding(const TableInputs& inputs, Table& table) {
  const auto& config = inputs.getConfig<Config>();
  const TopicRow& row = inputs.getRun<QuantizationRun>().getTokenWeights(config.token);
  const UniformGrid grid = config.createGrid(config.gridBits);
  const int topic = predictTopic(row);
  const double weight = row[topic];
  const double restored = grid.roundWeight(weight);
  table.addRow({config.token, lesson::kTopics[topic], weight, grid.step, (weight - grid.low) / grid.step,
                grid.encodeWeight(weight), restored, restored - weight});
}

void deriveRoundingFindings(const TableInputs& inputs, const Table& table, Findings& findings) {
  const auto& config = inputs.getConfig<Config>();
  const Row& row = table.rows.front();
  const double weight = row.getNumber("weight");
  const bool isInRange = config.rangeLow <= weight && weight <= config.rangeHigh;
  findings.push_back({.id = isInRange ? FindingId::weightRounded : FindingId::weightClipped,
                      .value = std::fabs(row.getNumber("error")),
                      .reference = weight,
                      .high = row.getNumber("scale") / 2,
                      .count = row.getNumber("code"),
                      .bits = config.gridBits,
                      .names = Strings{row.getString("token")}});
}

}  // namespace

void addArithmeticTables(Lab& lab) {
  lab.addTable("footprint", TableSource::records, kFootprintColumns, fillFootprint,
               {.role = TableRole::comparable, .deriveFindings = deriveFootprintFindings});
  lab.addTable("rounding", TableSource::records, kRoundingColumns, fillRounding,
               {.deriveFindings = deriveRoundingFindings});
}

}  // namespace weightlab::quantization
