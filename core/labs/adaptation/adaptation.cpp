#include "labs/adaptation/adaptation.hpp"

#include <algorithm>

#include "experiment/sweep_table.hpp"
#include "labs/adaptation/findings.hpp"
#include "labs/adaptation/step_findings.hpp"
#include "labs/shared/training_failures.hpp"

namespace weightlab::adaptation {

void Config::declareSettings(Settings& settings) {
  using enum SettingRole;
  declareTrainingSettings(settings);
  settings.declareInteger(storageRank, "storageRank", 2, 1, 4096, {.role = reporting});
  settings.declareInteger(scaleWidths, "scaleWidths", Numbers{12, 64, 256}, 1, 1'000'000, {.role = reporting});
  declareInspectionSettings(settings, {Series::fromSetup({Method::lora, 2}), getLayout().series.back()});
  settings.declareInteger(truncationRank, "cutRank", 4, 0, kTruncatedSvdRank, {.role = view});
  settings.declareEnum(liveMethod, "liveMethod", Method::lora, {.role = view});
  settings.declareInteger(liveRank, "liveRank", 2, 1, kMaxRank, {.role = view});
  settings.declareInteger(liveRecordIndex, "liveRecord", 0, 0, 999'999'999, {.role = view});
  settings.declareReal(rateFactor, "rateFactor", 1, 0.125, 4, {.role = view});
  sizing::declareRealModel(settings, realModel);

  // The default comparison is the two highest ranks, or the only rank and the full update.
  std::vector<Series> preferredSeries;
  for (const Setup setup : listLoraSetups()) preferredSeries.push_back(Series::fromSetup(setup));
  preferredSeries.push_back(Series::fromSetup({Method::full}));
  declareAnalysisSettings(settings, preferredSeries);
}

ValidationResult Config::validateSettings(const Settings& /*settings*/) const {
  if (!hasFieldDomain()) return createError(LabError::singleDomain);
  return {};
}

Cost Config::estimateCost() const {
  const CostModel costModel(training);
  Cost cost{costModel.estimatePretraining(),
            costModel.estimateCorpusBytes() + estimateLowRankBytes(costModel) + estimateLiveBytes(*this)};
  for (const Setup setup : listSetups()) {
    cost.work += costModel.estimateFineTuning(setup) + costModel.estimateEvaluation(setup);
    cost.traceWork += costModel.estimateTracing(setup);
    cost.bytes += costModel.estimateModelBytes(setup);
  }
  return cost;
}

Strings Config::listMemorySettings(const Settings& settings) const {
  const char* liveRankName = settings.getSettingName(liveRank);
  return listTrainingMemorySettings(settings, settings.findRawValue(liveRankName) ? Strings{liveRankName} : Strings());
}

ScoreLayout Config::getLayout() const {
  ScoreLayout layout = createEmptyLayout();
  for (const Setup setup : listSetups()) layout.addSeries(Series::fromSetup(setup));
  return layout;
}

std::unique_ptr<Run> Config::createRun(Seed runIndex, RunContext context) const {
  return std::make_unique<AdaptationRun>(*this, runIndex, context);
}

Task AdaptationRun::computeScores(const LabConfig& labConfig, TableSource source, RunScores& scores,
                                  WorkBudget& budget) {
  const TraceOptions trace{source == TableSource::trace ? config.getMaxCurvePoints() : 0};
  const std::vector<Series> series = static_cast<const Config&>(labConfig).getLayout().series;
  trials = std::vector<Trial>(series.size());
  Trial& base = trials.front();
  scores.setVocabularySize(shape.vocabularySize);
  co_await runPretraining(base, trace, budget);
  for (int i = 0; i < countItems(series); ++i) {
    if (!scores.needsScores(series[i])) continue;
    if (i > 0) co_await runFineTuning(trials[i], base, series[i].getSetup(), trace, budget);
    recordScores(trials[i], series[i], scores);
  }
}

const Trial& AdaptationRun::getTrial(Setup setup) const {
  return *std::ranges::find(trials, setup, [](const Trial& trial) { return trial.model.setup; });
}

const Trial& AdaptationRun::getInspectedTrial(const TrainingLabConfig& labConfig) const {
  return getTrial(labConfig.inspectedSeries.getSetup());
}

Lab declareLab() {
  Lab lab{
      .name = "adaptation",
      .mainTable = "methods",
      .createConfig = createConfig<Config>,
      .figures = {"networkFigure", "methodsFigure", "curvesFigure", "changesFigure", "lowRankFigure", "confusionFigure",
                  "storageFigure", "sentenceList", "claimsList", "sweepFigure", "distributionFigure", "narrowingFigure",
                  "mergedFigure", "matrixCountsFigure", "ratesFigure", "forgettingFigure"},
      .measures = kNames<Domain>,
      .variations = kNames<TrainingVariation>};
  lab.addFindingIds(kNames<FindingId>);
  lab.addFindingIds(kNames<StepFindingId>);
  lab.addFindingIds(kNames<TrainingFindingId>);
  lab.addFindingIds(kNames<FailureFindingId>);
  addCorpusTables(lab);
  addLessonTables(lab);
  addDetailTables(lab);
  addWeightDeltaTables(lab);
  addLowRankTables(lab);
  addLiveTables(lab);
  addRateTables(lab);
  addMultiRunTables(lab);
  addSweepTable(lab, deriveRankSweepFindings);
  return lab;
}

}  // namespace weightlab::adaptation
