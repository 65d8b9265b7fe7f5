#include "training/training_config.hpp"

#include <algorithm>

#include "data/lesson_texts.hpp"

namespace weightlab {

ModelShape TrainingConfig::getShape(int vocabularySize) const {
  return {vocabularySize, width, datasetStats ? datasetStats->labelCount : lesson::kTopicCount, fineTuning.options};
}

CostModel::CostModel(const TrainingConfig& config) : config_(config) {
  const CorpusConfig& corpus = config.corpus;
  double pretrainingSize = corpus.lesson.pretrainingSize;
  double fineTuningSize = corpus.lesson.fineTuningSize;
  if (const auto& stats = config.datasetStats) {
    shape_ = config.getShape(std::min(stats->vocabularySize, corpus.maxVocabularySize));
    meanTokenCount_ = stats->meanTokenCount;
    exampleCount_ = stats->baseRowCount + stats->targetRowCount;
    testExampleCount_ = exampleCount_ * corpus.testShare;
    pretrainingSize = stats->baseRowCount * (1 - corpus.testShare);
    fineTuningSize = stats->targetRowCount * (1 - corpus.testShare);
  } else {
    shape_ = config.getShape(getLessonExamples().vocabulary.size());
    meanTokenCount_ = 9;
    exampleCount_ = 2 * pretrainingSize + fineTuningSize + corpus.lesson.testSize;
    testExampleCount_ = countItems(getLessonExamples().examples);
  }
  pretrainingStepCount_ = pretrainingSize * config.pretraining.epochCount;
  fineTuningStepCount_ = (fineTuningSize + config.fineTuning.replayCount) * config.fineTuning.schedule.epochCount;
}

double CostModel::estimateStep(Setup setup) const { return estimateStepWork(shape_, setup, meanTokenCount_); }

double CostModel::estimatePretraining() const {
  return pretrainingStepCount_ * estimateStep({Method::full}) + 20 * exampleCount_;
}

double CostModel::estimateFineTuning(Setup setup) const {
  return setup.method == Method::none ? 0 : fineTuningStepCount_ * estimateStep(setup);
}

double CostModel::estimateEvaluation(Setup setup) const {
  return testExampleCount_ * estimateStep(setup) / 3 +
         2 * (shape_.countParameters() + shape_.countTrainableParameters(setup));
}

double CostModel::estimateTracing(Setup setup) const {
  const Schedule schedule = setup.method == Method::none ? config_.pretraining : config_.fineTuning.schedule;
  const int pointCount = std::min(schedule.epochCount, config_.getMaxCurvePoints());
  return pointCount * 2 * estimateEvaluation(setup);  // each point also scans for the maximum weight
}

double CostModel::estimateModelBytes(Setup setup) const {
  const double parameterCount =
      setup.method == Method::none ? shape_.countParameters() : shape_.countTrainableParameters(setup);
  return sizeof(double) * parameterCount + (config_.datasetStats ? 8 * exampleCount_ : 0);
}

double CostModel::estimateCorpusBytes() const {
  return exampleCount_ * (config_.datasetStats ? 160 + 30 * meanTokenCount_ : 8) + 8.0 * config_.fineTuning.replayCount;
}

}  // namespace weightlab
