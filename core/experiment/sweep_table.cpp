#include "experiment/sweep_table.hpp"

#include <algorithm>
#include <array>

#include "statistics/interval.hpp"

namespace weightlab {
namespace {

using namespace column;

enum class FindingId : std::uint8_t { sweepMoves, sweepClear, sweepUnsure, sweepFlat, sweepDiverged };
constexpr auto getEnumNames(FindingId) {
  return std::array{"sweepMoves", "sweepClear", "sweepUnsure", "sweepFlat", "sweepDiverged"};
}

auto createSweepColumns(const Lab& lab) {
  return std::array{settingValue("value", kKey),
                    series("series", kKey),
                    term("measure", lab.measures, kKey),
                    count("finished"),
                    count("diverged"),
                    accuracy("mean", kNullable),
                    bound("low"),
                    bound("high"),
                    variation("varied", lab.variations)};
}

void fillSweep(const TableInputs& inputs, Table& table) {
  for (const auto& [value, scores, config, settings] : inputs.sweepPoints) {
    for (const Series& series : scores.layout.series) {
      for (const Term measure : scores.layout.measures) {
        const MeanEstimator mean(scores.getAccuracies(series, measure));
        table.addRow({value, series, measure, mean.getCount(), mean.getMissingCount(), mean.getMean(),
                      mean.getLowerBound(), mean.getUpperBound(), inputs.layout.variation});
      }
    }
  }
}

// Every swept value has the same number of rows, and a line joins the rows at the same offset. In a sweep of `ranks`,
// a line therefore joins different adapters.
SweepExtrema findWidestLine(const Table& table, int valueCount, Term measure) {
  const int rowsPerValue = countItems(table.rows) / valueCount;
  SweepExtrema widest;
  for (int offset = 0; offset < rowsPerValue; ++offset) {
    if (!table.rows[offset].hasTerm("measure", measure)) continue;
    SweepExtrema line;
    for (int row = offset; row < countItems(table.rows); row += rowsPerValue) line.addRow(table.rows[row]);
    if (line.getSpread() > widest.getSpread()) widest = line;
  }
  return widest;
}

}  // namespace

void SweepExtrema::addRow(const Row& row) {
  if (row.getNumber("finished") == 0) return;
  if (best == nullptr || row.getNumber("mean") > best->getNumber("mean")) best = &row;
  if (worst == nullptr || row.getNumber("mean") < worst->getNumber("mean")) worst = &row;
}

void deriveSweepFindings(const TableInputs& inputs, const Table& table, Findings& findings) {
  if (inputs.sweepPoints.empty()) return;
  const auto& config = inputs.getConfig<ExperimentConfig>();
  const Strings names{std::string(config.sweptSetting), config.measure.name};
  const SweepExtrema line = findWidestLine(table, countItems(inputs.sweepPoints), config.measure);
  if (line.best != nullptr && line.getSpread() > config.tolerance + kTieTolerance) {
    findings.push_back({.id = FindingId::sweepMoves,
                        .series = line.best->getSeries("series"),
                        .rival = line.worst->getSeries("series"),
                        .value = line.best->getNumber("value"),
                        .reference = line.worst->getNumber("value"),
                        .low = line.worst->getNumber("mean"),
                        .high = line.best->getNumber("mean"),
                        .names = names});
    const bool isSignificant = line.best->getNumber("low") > line.worst->getNumber("high");
    findings.push_back({.id = isSignificant ? FindingId::sweepClear : FindingId::sweepUnsure});
  } else if (line.best != nullptr && inputs.sweepPoints.size() > 1) {
    findings.push_back({.id = FindingId::sweepFlat, .bound = config.tolerance, .names = names});
  }

  const auto countDiverged = [](const Row& row) { return row.getNumber("diverged"); };
  const Row& leastStable = *std::ranges::max_element(table.rows, {}, countDiverged);
  if (countDiverged(leastStable) == 0) return;
  findings.push_back({.id = FindingId::sweepDiverged,
                      .series = leastStable.getSeries("series"),
                      .value = leastStable.getNumber("value"),
                      .count = countDiverged(leastStable),
                      .outOf = countDiverged(leastStable) + leastStable.getNumber("finished"),
                      .names = names});
}

void addSweepTable(Lab& lab, DeriveFindings deriveFindings) {
  lab.addTable("sweep", TableSource::sweep, createSweepColumns(lab), fillSweep,
               {.role = TableRole::comparable, .deriveFindings = deriveFindings});
  lab.addFindingIds(kNames<FindingId>);
}

}  // namespace weightlab
