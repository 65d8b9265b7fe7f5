#pragma once

#include <optional>

#include "data/lesson_corpus.hpp"
#include "nn/trainer.hpp"
#include "schema/dataset_stats.hpp"

namespace weightlab {

struct CorpusConfig {
  Seed seed = 0;  // samples the lesson's corpus, or splits a custom dataset
  LessonCorpusConfig lesson;
  double testShare = 0;
  int maxVocabularySize = 0;

  auto operator<=>(const CorpusConfig& other) const = default;
};

struct FineTuningConfig {
  Schedule schedule;
  FineTuningOptions options;
  int replayCount = 0;  // general-domain examples mixed into each epoch

  auto operator<=>(const FineTuningConfig& other) const = default;
};

// Everything that training depends on. Cache keys contain the whole struct and use its defaulted comparison, so a new
// member is part of them automatically. A member that does not affect pretraining belongs in `fineTuning`.
struct TrainingConfig {
  std::optional<DatasetStats> datasetStats;  // empty for the lesson's corpus
  CorpusConfig corpus;
  Seed modelSeed = 0;
  int width = 0;
  Recipe recipe = Recipe::plain;
  Schedule pretraining;
  FineTuningConfig fineTuning;

  ModelShape getShape(int vocabularySize) const;
  // Each point evaluates the model, which on a custom dataset can cost as much as an epoch.
  int getMaxCurvePoints() const { return datasetStats ? 20 : 100; }

  auto operator<=>(const TrainingConfig& other) const = default;
};

// Estimates work in nanoseconds and memory in bytes, before any corpus exists.
class CostModel {
 public:
  explicit CostModel(const TrainingConfig& config);

  ModelShape getShape() const { return shape_; }
  double estimateStep(Setup setup) const;
  double estimatePretraining() const;
  double estimateFineTuning(Setup setup) const;
  double estimateEvaluation(Setup setup) const;
  double estimateTracing(Setup setup) const;
  double estimateModelBytes(Setup setup) const;
  double estimateCorpusBytes() const;

 private:
  TrainingConfig config_;
  ModelShape shape_;
  double meanTokenCount_;
  double pretrainingStepCount_;
  double fineTuningStepCount_;
  double testExampleCount_;
  double exampleCount_;
};

}  // namespace weightlab
