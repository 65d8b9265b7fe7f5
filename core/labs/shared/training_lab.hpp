#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "experiment/experiment.hpp"
#include "training/training_pipeline.hpp"

// Shared by the labs that pretrain and fine-tune the network: adaptation and compression.
namespace weightlab {

inline constexpr double kMaxRank = 512;
// Findings treat two accuracies that differ by at most this as equivalent.
inline constexpr double kEquivalenceMargin = 0.05;

enum class Resampling : std::uint8_t { model, all };
constexpr auto getEnumNames(Resampling) { return std::array{"model", "all"}; }

enum class TrainingVariation : std::uint8_t { modelOnly, modelAndRecords, modelAndSplit };
constexpr auto getEnumNames(TrainingVariation) { return std::array{"modelOnly", "modelAndRecords", "modelAndSplit"}; }

enum class TrainingFindingId : std::uint8_t { adaptersForgetMore, commonestMistake, noMistakes, inspectedDiverged };
constexpr auto getEnumNames(TrainingFindingId) {
  return std::array{"adaptersForgetMore", "commonestMistake", "noMistakes", "inspectedDiverged"};
}

inline constexpr Column kTrainingVariationColumn = column::variation("varied", kNames<TrainingVariation>);

struct TrainingLabConfig : ExperimentConfig {
  TrainingConfig training;  // of run 0
  Resampling resampling = Resampling::model;
  std::vector<int> ranks;
  std::vector<Layer> adapterLayers;
  int domainCount = 0;

  Series inspectedSeries;
  Domain inspectedDomain = kField;
  std::string sentence;

  // False for a custom dataset with a single domain, on which nothing is fine-tuned.
  bool hasFieldDomain() const { return !training.datasetStats || training.datasetStats->targetRowCount > 0; }
  // none, full, frozen, then LoRA at each rank. Only none without a field domain.
  std::vector<Setup> listSetups() const;
  // The distinct LoRA setups, in descending order of rank.
  std::vector<Setup> listLoraSetups() const;
  TrainingConfig getRunConfig(Seed runIndex) const;

 protected:
  // A layout without series.
  ScoreLayout createEmptyLayout() const;
  void declareTrainingSettings(Settings& settings);
  // `inspect`, `inspectDomain` and `sentence`.
  void declareInspectionSettings(Settings& settings, std::vector<Series> preferredSeries);
  Strings listTrainingMemorySettings(const Settings& settings, const Strings& additionalNames = {}) const;
};

class TrainingRun : public Run, public TrainingPipeline {
 public:
  TrainingRun(const TrainingLabConfig& labConfig, Seed runIndex, RunContext context)
      : TrainingPipeline(labConfig.getRunConfig(runIndex), context.dataset, context.cache) {}

  // The trial of TrainingLabConfig::inspectedSeries.
  virtual const Trial& getInspectedTrial(const TrainingLabConfig& labConfig) const = 0;

 protected:
  void recordScores(const Trial& trial, const Series& series, RunScores& scores) const;
};

// The first run's model shape, for tables of TableSource::allRuns.
ModelShape getScoredShape(const TableInputs& inputs);

// Reports the LoRA series in the format `quantizer` whose general accuracy is clearly below the full update's.
void deriveForgettingFindings(const TableInputs& inputs, std::string_view quantizer, Findings& findings);

// Adds the tables that describe the corpus and its defects.
void addCorpusTables(Lab& lab);

}  // namespace weightlab
