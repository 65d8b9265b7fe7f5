#pragma once

#include <optional>
#include <vector>

#include "schema/table.hpp"

namespace weightlab {

// A conclusion drawn from a table, as data. docs/findings.md defines what each id asserts and which fields it sets.
struct Finding {
  Term id;                       // from an enum that was passed to Lab::addFindingIds()
  std::optional<Series> series;  // the subject
  std::optional<Series> rival;   // what `series` is compared with
  std::optional<std::vector<Series>> others;
  std::optional<double> value;
  std::optional<double> reference;  // what `value` is compared with
  std::optional<double> low;
  std::optional<double> high;
  std::optional<double> share;
  std::optional<double> bound;  // the decision threshold
  std::optional<double> count;
  std::optional<double> outOf;
  std::optional<double> bits;    // of the grid, or of a request's state
  std::optional<Strings> names;  // of labels, tokens, formats or settings
};

using Findings = std::vector<Finding>;

// The table from which findings were derived.
struct FindingSource {
  const char* tableId;
  // Both are set if that table summarizes all runs.
  std::optional<int> runCount;
  std::optional<Term> variation;
};

std::vector<Column> createFindingColumns(TermNames findingIds, TermNames variations);
// `table` must have the columns of createFindingColumns().
void addFindingRows(const Findings& findings, const FindingSource& source, Table& table);

}  // namespace weightlab
