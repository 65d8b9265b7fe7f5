// The first run's learning curves, errors, and predictions for the user's sentence.
#include <array>

#include "labs/adaptation/findings.hpp"
#include "labs/shared/inspection.hpp"

namespace weightlab::adaptation {
namespace {

using namespace column;

constexpr std::array kCurveColumns{kMethod,
                                   kRank,
                                   count("divergedAt", kNullable),
                                   count("epochs", kList),
                                   accuracy("field", kNullable, kList),
                                   accuracy("general", kNullable, kList),
                                   real("largest", kNullable, kList, kChartOnly)};

void fillCurves(const TableInputs& inputs, Table& table) {
  for (const Trial& trial : inputs.getRun<AdaptationRun>().trials) {
    const LearningCurve& curve = trial.curve;
    table.addRow({trial.model.setup.method, trial.model.setup.rank,
                  trial.hasDiverged ? curve.divergenceEpoch : kMissing, curve.epochs, curve.accuracy[kField],
                  curve.accuracy[kGeneral], curve.maxAbsWeight});
  }
}

constexpr std::array kSentenceColumns{kMethod, kRank, text("labels", kList), real("scores", kList)};

void fillSentence(const TableInputs& inputs, Table& table) {
  for (const Trial& trial : inputs.getRun<AdaptationRun>().trials) {
    if (const auto prediction = predictSentence(trial, inputs)) {
      table.addRow({trial.model.setup.method, trial.model.setup.rank, prediction->labels, prediction->probabilities});
    }
  }
}

}  // namespace

void addDetailTables(Lab& lab) {
  lab.addTable("curves", TableSource::trace, kCurveColumns, fillCurves, {.deriveFindings = deriveCurveFindings});
  addErrorTables(lab);
  addSentenceTokenTable(lab);
  lab.addTable("sentence", TableSource::firstRun, kSentenceColumns, fillSentence);
}

}  // namespace weightlab::adaptation
