// The singular values of each LoRA module's scaled update, and the energy that a lower rank keeps.
#include <algorithm>
#include <array>
#include <cmath>

#include "labs/weights/analysis.hpp"

namespace weightlab::weights {
namespace {

using namespace column;

constexpr double kTargetEnergy = 0.9;

// Empty until `module` is decomposed. An unknown scale counts as 1.
Numbers listScaledValues(const ModuleRecord& module) {
  Numbers values = module.singularValues.value_or(Numbers());
  for (double& value : values) value *= std::fabs(module.scale.value_or(1));
  return values;
}

// Item r is the sum of the first r squared values.
Numbers accumulateEnergy(const ModuleRecord& module) {
  Numbers energies{0};
  for (const double value : listScaledValues(module)) energies.push_back(energies.back() + value * value);
  return energies;
}

constexpr std::array kSpectrumColumns{text("module", kKey), id("index", kKey), step("value")};

void fillSpectra(const TableInputs& inputs, Table& table) {
  for (const ModuleRecord& module : inputs.analysis->model.modules) {
    for (int index = 1; const double value : listScaledValues(module)) table.addRow({module.name, index++, value});
  }
}

constexpr std::array kModuleColumns{text("module", kKey), count("rank"), real("scale", kNullable), step("norm"),
                                    count("effectiveRank")};

void fillModules(const TableInputs& inputs, Table& table) {
  for (const ModuleRecord& module : inputs.analysis->model.modules) {
    if (!module.singularValues) continue;
    const Numbers energies = accumulateEnergy(module);
    const auto sufficient = std::ranges::lower_bound(energies, kTargetEnergy * energies.back());
    table.addRow({module.name, module.rank, module.scale.value_or(kMissing), std::sqrt(energies.back()),
                  sufficient - energies.begin()});
  }
}

void deriveModuleFindings(const TableInputs& inputs, const Table& table, Findings& findings) {
  const std::vector<ModuleRecord>& modules = inputs.analysis->model.modules;
  if (!modules.empty() && !modules.front().scale) findings.push_back({.id = FindingId::unknownScale});
  if (modules.empty() || table.rows.size() < modules.size()) return;
  Numbers effectiveRanks;
  for (const Row& row : table.rows) {
    if (row.getNumber("effectiveRank") > 0) effectiveRanks.push_back(row.getNumber("effectiveRank"));
  }
  if (const std::size_t zeroCount = modules.size() - effectiveRanks.size(); zeroCount > 0) {
    findings.push_back({.id = FindingId::zeroUpdate, .count = zeroCount, .outOf = modules.size()});
  }
  if (effectiveRanks.empty()) return;
  const double median = effectiveRanks[sortIndicesDescending(effectiveRanks)[effectiveRanks.size() / 2]];
  findings.push_back({.id = FindingId::typicalRank,
                      .value = median,
                      .bound = kTargetEnergy,
                      .count = std::ranges::count_if(effectiveRanks, [&](double rank) { return rank <= median; }),
                      .outOf = effectiveRanks.size()});
}

constexpr std::array kTruncationColumns{count("rank", kKey), byteSize("bytes"), real("energy", kNullable)};

// A module of a lower rank keeps its own. A share of only some modules would mislead, so the rows wait for all.
void fillTruncation(const TableInputs& inputs, Table& table) {
  const std::vector<ModuleRecord>& modules = inputs.analysis->model.modules;
  if (modules.empty() || std::ranges::any_of(modules, [](const auto& module) { return !module.singularValues; }))
    return;
  const int maxRank = std::ranges::max_element(modules, {}, &ModuleRecord::rank)->rank;
  Numbers byteCounts(maxRank + 1);
  Numbers keptEnergies(maxRank + 1);
  for (const ModuleRecord& module : modules) {
    const Numbers energies = accumulateEnergy(module);
    for (int rank = 1; rank <= maxRank; ++rank) {
      byteCounts[rank] += module.byteCount / module.rank * std::min(rank, module.rank);
      keptEnergies[rank] += energies[std::min(rank, module.rank)];
    }
  }
  for (int rank = 1; rank <= maxRank; ++rank) {
    table.addRow({rank, byteCounts[rank], keptEnergies[rank] / keptEnergies.back()});
  }
}

void deriveTruncationFindings(const TableInputs& /*inputs*/, const Table& table, Findings& findings) {
  const auto row =
      std::ranges::find_if(table.rows, [](const Row& each) { return each.getNumber("energy") >= kTargetEnergy; });
  if (row == table.rows.end()) return;
  findings.push_back({.id = FindingId::rankForEnergy,
                      .value = row->getNumber("bytes"),
                      .reference = table.rows.back().getNumber("bytes"),
                      .share = row->getNumber("energy"),
                      .bound = kTargetEnergy,
                      .count = row->getNumber("rank"),
                      .outOf = table.rows.size()});
}

}  // namespace

void addAdapterTables(Lab& lab) {
  constexpr TableSource kSource = TableSource::spectra;
  constexpr TableListing kStandard = TableListing::standard;
  lab.addTable("spectra", kSource, kSpectrumColumns, fillSpectra, {.listing = kStandard});
  lab.addTable("modules", kSource, kModuleColumns, fillModules, {.deriveFindings = deriveModuleFindings});
  lab.addTable("truncation", kSource, kTruncationColumns, fillTruncation,
               {.listing = kStandard, .deriveFindings = deriveTruncationFindings});
}

}  // namespace weightlab::weights
