#pragma once

#include <span>
#include <vector>

#include "session/plan.hpp"

// Fills tables. The summaries are pure functions, so they do not depend on which thread computed which run.
namespace weightlab {

struct TableResult {
  const char* id;
  Table table;
  Table findings;  // the rows that it contributes to the `findings` table
};

// `runCount` is 0 for a table that describes only the first run.
TableResult createTable(const Lab& lab, const TableSpec& spec, const TableInputs& inputs, int runCount = 0);

// The requested tables of TableSource::allRuns.
std::vector<TableResult> summarizeScores(const Plan& plan, const Strings& tableIds, std::span<const double> scores);
// The standard and summary tables among them, from the first run's partial scores. They have rows only for the series
// scored so far, and no findings.
std::vector<TableResult> summarizePartialScores(const Plan& plan, const Strings& tableIds,
                                                std::span<const double> scores);
// The `sweep` table, from the scores of sweep jobs.
std::vector<TableResult> summarizeSweep(const Plan& plan, std::span<const double> scores);
// The requested tables that describe a model's files.
std::vector<TableResult> summarizeWeights(const Plan& plan, const Strings& tableIds, const weights::Analysis& analysis);

}  // namespace weightlab
