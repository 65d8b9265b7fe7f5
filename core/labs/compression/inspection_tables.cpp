// The errors of the inspected series, and its prediction for the user's sentence.
#include <array>

#include "labs/compression/compression.hpp"
#include "labs/shared/inspection.hpp"

namespace weightlab::compression {
namespace {

using namespace column;

Task prepareInspection(const TableInputs& inputs, WorkBudget& budget) {
  return inputs.getRun<CompressionRun>().prepareInspectedTrial(inputs.getConfig<Config>(), budget);
}

// Scoring the run has already built the trial, or cached its training.
double estimateInspectionWork(const LabConfig& /*config*/) { return 0; }

constexpr Prerequisite kInspection{prepareInspection, estimateInspectionWork};

constexpr std::array kSentenceColumns{kQuantizer, kMethod, kRank, text("labels", kList), real("scores", kList)};

void fillSentence(const TableInputs& inputs, Table& table) {
  const auto& config = inputs.getConfig<Config>();
  const Series& series = config.inspectedSeries;
  if (const auto prediction = predictSentence(inputs.getRun<CompressionRun>().getInspectedTrial(config), inputs)) {
    table.addRow({series.quantizer, series.method, series.rank, prediction->labels, prediction->probabilities});
  }
}

}  // namespace

void addInspectionTables(Lab& lab) {
  addErrorTables(lab, &kInspection);
  lab.addTable("sentence", TableSource::firstRun, kSentenceColumns, fillSentence, {.prerequisite = &kInspection});
  addSentenceTokenTable(lab);
}

}  // namespace weightlab::compression
