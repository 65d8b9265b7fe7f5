#include "experiment/findings.hpp"

namespace weightlab {

std::vector<Column> createFindingColumns(TermNames findingIds, TermNames variations) {
  using namespace column;
  return {term("id", findingIds, kKey),
          text("table", kKey),
          series("series", kOptional),
          series("rival", kOptional),
          series("others", kList, kOptional),
          real("value", kOptional),
          real("reference", kOptional),
          real("low", kOptional),
          real("high", kOptional),
          real("share", kOptional),
          real("bound", kOptional),
          count("count", kOptional),
          count("outOf", kOptional),
          count("bits", kOptional),
          text("names", kList, kOptional),
          count("runs", kOptional),
          variation("varied", variations, kOptional)};
}

void addFindingRows(const Findings& findings, const FindingSource& source, Table& table) {
  for (const Finding& finding : findings) {
    table.addRow({finding.id, source.tableId, finding.series, finding.rival, finding.others, finding.value,
                  finding.reference, finding.low, finding.high, finding.share, finding.bound, finding.count,
                  finding.outOf, finding.bits, finding.names, source.runCount, source.variation});
  }
}

}  // namespace weightlab
