#include "session/summaries.hpp"

#include <algorithm>

namespace weightlab {

TableResult createTable(const Lab& lab, const TableSpec& spec, const TableInputs& inputs, int runCount) {
  TableResult result{spec.id, {spec.columns}, {lab.tables.back().columns}};
  spec.fillTable(inputs, result.table);
  Findings findings;
  if (spec.deriveFindings != nullptr) spec.deriveFindings(inputs, result.table, findings);
  const FindingSource source =
      runCount > 0 ? FindingSource{spec.id, runCount, inputs.layout.variation} : FindingSource{spec.id};
  addFindingRows(findings, source, result.findings);
  return result;
}

std::vector<TableResult> summarizeScores(const Plan& plan, const Strings& tableIds, std::span<const double> scores) {
  const ScoreMatrix matrix(plan.layout, scores);
  const TableInputs inputs{*plan.config, plan.settings, plan.layout, nullptr, &matrix};
  std::vector<TableResult> results;
  for (const TableSpec& spec : plan.lab->tables) {
    if (spec.source != TableSource::allRuns || !std::ranges::contains(tableIds, spec.id)) continue;
    results.push_back(createTable(*plan.lab, spec, inputs, matrix.getRunCount()));
  }
  return results;
}

std::vector<TableResult> summarizePartialScores(const Plan& plan, const Strings& tableIds,
                                                std::span<const double> scores) {
  const ScoreLayout& layout = plan.layout;
  const auto isPending = [&](const Series& series) {
    return layout.hasSeries(series) && scores[layout.getScoreIndex(series, layout.measures.front())] == kUnscored;
  };
  if (isPending(layout.series.front())) return {};
  Numbers paddedScores(scores.begin(), scores.end());
  std::ranges::replace(paddedScores, kUnscored, kMissing);
  Strings supportedIds;
  for (const TableSpec& spec : plan.lab->tables) {
    const bool isSupported = spec.listing == TableListing::standard || spec.role == TableRole::summary;
    if (isSupported && std::ranges::contains(tableIds, spec.id)) supportedIds.emplace_back(spec.id);
  }
  std::vector<TableResult> results = summarizeScores(plan, supportedIds, paddedScores);
  for (TableResult& result : results) {
    result.findings.rows.clear();
    const auto hasRole = [&](Column::Role role) {
      return std::ranges::contains(result.table.columns, role, &Column::role);
    };
    if (!hasRole(Column::Role::accuracy) || !hasRole(Column::Role::method)) continue;
    std::erase_if(result.table.rows, [&](const Row& row) { return isPending(row.getKeySeries()); });
  }
  return results;
}

std::vector<TableResult> summarizeSweep(const Plan& plan, std::span<const double> scores) {
  const Sweep sweep(plan);
  const int runCount = countItems(scores) / sweep.scoresPerRun;
  std::vector<Numbers> scoresByVariant(sweep.variants.size());
  std::vector<SweepPoint> points;
  int offset = 0;
  for (const Sweep::Variant& variant : sweep.variants) {
    Numbers& variantScores = scoresByVariant[points.size()];
    const int length = variant.plan.layout.countScoresPerRun();
    for (int run = 0; run < std::min(runCount, variant.plan.getRunCount()); ++run) {
      variantScores.append_range(scores.subspan(run * sweep.scoresPerRun + offset, length));
    }
    offset += length;
    points.push_back({variant.value, ScoreMatrix(variant.plan.layout, variantScores), variant.plan.config.get(),
                      &variant.plan.settings});
  }
  const TableSpec& spec = *std::ranges::find(plan.lab->tables, TableSource::sweep, &TableSpec::source);
  return {createTable(*plan.lab, spec, {*plan.config, plan.settings, plan.layout, nullptr, nullptr, points}, runCount)};
}

std::vector<TableResult> summarizeWeights(const Plan& plan, const Strings& tableIds,
                                          const weights::Analysis& analysis) {
  const TableInputs inputs{*plan.config, plan.settings, plan.layout, nullptr, nullptr, {}, &analysis};
  std::vector<TableResult> results;
  for (const TableSpec& spec : plan.lab->tables) {
    if (spec.source < TableSource::headers || !std::ranges::contains(tableIds, spec.id)) continue;
    results.push_back(createTable(*plan.lab, spec, inputs));
  }
  return results;
}

}  // namespace weightlab
