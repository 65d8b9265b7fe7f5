#include "labs/shared/training_lab.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "labs/shared/text_tables.hpp"
#include "statistics/interval.hpp"

namespace weightlab {
namespace {

constexpr double kMaxExampleCount = 1'000'000;
constexpr double kMaxEpochCount = 10'000;
constexpr double kMaxLearningRate = 100;
constexpr double kCustomDatasetLearningRate = 0.03;

// Small datasets need many epochs to learn at all; large ones gain little after a few.
double getDefaultEpochCount(double stepCount, int rowCount) {
  return std::clamp(std::ceil(stepCount / std::max(rowCount, 1)), 8.0, 60.0);
}

}  // namespace

void TrainingLabConfig::declareTrainingSettings(Settings& settings) {
  using enum Requirement;
  constexpr SettingOptions kDatasetDefault{.dependency = Dependency::dataset};
  constexpr SettingOptions kLessonOnly{.requirement = lessonCorpus};
  constexpr SettingOptions kFineTuning{.requirement = fieldDomain};
  constexpr SettingOptions kFineTuningDatasetDefault{.requirement = fieldDomain, .dependency = Dependency::dataset};
  const std::optional<DatasetStats>& stats = training.datasetStats = settings.datasetStats;
  CorpusConfig& corpus = training.corpus;
  FineTuningConfig& fineTuning = training.fineTuning;

  declareRunSettings(settings, 2);
  training.modelSeed = seed;
  settings.declareInteger(corpus.seed, "dataSeed", seed, 0, kMaxSeed,
                          {.requirement = seededRecords, .dependency = Term(settings.getSettingName(seed))});
  settings.declareEnum(resampling, "vary", Resampling::model,
                       {.role = SettingRole::sampling, .requirement = seededRecords});
  const int defaultWidth = !stats ? kLessonWidth : stats->labelCount > 200 ? 128 : 64;
  settings.declareInteger(training.width, "width", defaultWidth, 1, 2048, kDatasetDefault);
  settings.declareInteger(ranks, "ranks", stats ? Numbers{2, 4, 8, 16} : Numbers{1, 2, 3, 4}, 1, kMaxRank,
                          kFineTuningDatasetDefault);

  settings.declareInteger(corpus.lesson.pretrainingSize, "pretrainSize", 150, 1, kMaxExampleCount, kLessonOnly);
  settings.declareInteger(corpus.lesson.fineTuningSize, "adaptSize", 48, 1, kMaxExampleCount, kLessonOnly);
  settings.declareInteger(corpus.lesson.testSize, "testSize", 72, 1, kMaxExampleCount, kLessonOnly);
  settings.declareReal(corpus.lesson.misleadingShare, "misleadingShare", 0.30, 0, 1, kLessonOnly);
  settings.declareReal(corpus.testShare, "testShare", 0.2, 0.01, 0.9, {.requirement = seededSplit});
  settings.declareInteger(corpus.maxVocabularySize, "maxVocabulary", 100'000, 1, 10'000'000,
                          {.requirement = customDataset});

  settings.declareEnum(training.recipe, "recipe", stats ? Recipe::stabilized : Recipe::plain, kDatasetDefault);
  settings.declareInteger(training.pretraining.epochCount, "pretrainEpochs",
                          stats ? getDefaultEpochCount(200'000, stats->baseRowCount) : 30, 0, kMaxEpochCount,
                          kDatasetDefault);
  settings.declareReal(training.pretraining.learningRate, "pretrainRate", stats ? kCustomDatasetLearningRate : 0.10, 0,
                       kMaxLearningRate, kDatasetDefault);

  settings.declareInteger(fineTuning.schedule.epochCount, "adaptEpochs",
                          stats ? getDefaultEpochCount(80'000, stats->targetRowCount) : 25, 0, kMaxEpochCount,
                          kFineTuningDatasetDefault);
  settings.declareReal(fineTuning.schedule.learningRate, "adaptRate", stats ? kCustomDatasetLearningRate : 0.08, 0,
                       kMaxLearningRate, kFineTuningDatasetDefault);
  settings.declareReal(fineTuning.options.alpha, "alpha", 0, 0, 1024, kFineTuning);
  const std::vector<Layer> backbone(std::from_range, kBackboneLayers);
  settings.declareChoiceList(adapterLayers, "adapterLayers", backbone, backbone, kFineTuning);
  fineTuning.options.adaptsEmbedding = std::ranges::contains(adapterLayers, Layer::embedding);
  fineTuning.options.adaptsHiddenLayer = std::ranges::contains(adapterLayers, Layer::hidden);
  settings.declareEnum(fineTuning.options.headMode, "head", HeadMode::trained, kFineTuning);
  settings.declareInteger(fineTuning.replayCount, "replay", 0, 0, kMaxExampleCount, kFineTuning);
  settings.declareInteger(domainCount, "domains", 8, 1, 1'000'000,
                          {.role = SettingRole::reporting, .requirement = fieldDomain});
}

void TrainingLabConfig::declareInspectionSettings(Settings& settings, std::vector<Series> preferredSeries) {
  declareSeries(settings, inspectedSeries, "inspect", std::move(preferredSeries));
  settings.declareEnum(inspectedDomain, "inspectDomain", kField,
                       {.role = SettingRole::view, .requirement = Requirement::fieldDomain});
  if (!hasFieldDomain()) inspectedDomain = kGeneral;
  declareSentence(settings, sentence);
}

Strings TrainingLabConfig::listTrainingMemorySettings(const Settings& settings, const Strings& additionalNames) const {
  Strings names{settings.getSettingName(training.width), settings.getSettingName(ranks),
                settings.getSettingName(runCount)};
  names.append_range(additionalNames);
  if (training.datasetStats) names.emplace(names.end() - 1, settings.getSettingName(training.corpus.maxVocabularySize));
  return names;
}

ScoreLayout TrainingLabConfig::createEmptyLayout() const {
  using enum TrainingVariation;
  ScoreLayout layout{{}, {kField, kGeneral}, modelOnly};
  if (!hasFieldDomain()) layout.measures = {kGeneral};
  if (resampling == Resampling::model) return layout;
  layout.variation = !training.datasetStats            ? modelAndRecords
                     : training.datasetStats->hasSplit ? modelOnly
                                                       : modelAndSplit;
  return layout;
}

std::vector<Setup> TrainingLabConfig::listSetups() const {
  if (!hasFieldDomain()) return {{Method::none}};
  std::vector<Setup> setups{{Method::none}, {Method::full}, {Method::frozen}};
  for (const int rank : ranks) setups.push_back({Method::lora, rank});
  return setups;
}

std::vector<Setup> TrainingLabConfig::listLoraSetups() const {
  Indices distinctRanks = hasFieldDomain() ? ranks : Indices();
  sortUnique(distinctRanks);
  std::vector<Setup> setups;
  for (const int rank : std::views::reverse(distinctRanks)) setups.push_back({Method::lora, rank});
  return setups;
}

TrainingConfig TrainingLabConfig::getRunConfig(Seed runIndex) const {
  TrainingConfig config = training;
  config.modelSeed += runIndex;
  if (resampling == Resampling::all) config.corpus.seed += kRunStride * runIndex;
  return config;
}

void TrainingRun::recordScores(const Trial& trial, const Series& series, RunScores& scores) const {
  scores.setVocabularySize(shape.vocabularySize);
  for (const Domain domain : {kField, kGeneral}) {
    if (!corpus.test[domain].empty()) scores.setAccuracy(series, domain, trial.accuracy[domain]);
  }
}

ModelShape getScoredShape(const TableInputs& inputs) {
  return inputs.getConfig<TrainingLabConfig>().training.getShape(inputs.scores->getVocabularySize());
}

void deriveForgettingFindings(const TableInputs& inputs, std::string_view quantizer, Findings& findings) {
  const auto getGeneralMean = [&](const Series& series) {
    return computeMean(inputs.scores->getAccuracies(series, kGeneral));
  };
  const Series full = Series::fromSetup({Method::full}, quantizer);
  std::vector<Series> degraded;
  for (const Series& series : inputs.layout.series) {
    if (series.method != Method::lora || series.quantizer != quantizer) continue;
    if (getGeneralMean(full) - getGeneralMean(series) > kEquivalenceMargin + kTieTolerance) degraded.push_back(series);
  }
  if (degraded.empty()) return;
  findings.push_back(
      {.id = TrainingFindingId::adaptersForgetMore, .rival = full, .others = degraded, .bound = kEquivalenceMargin});
}

}  // namespace weightlab
