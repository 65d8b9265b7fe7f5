#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "labs/shared/training_lab.hpp"
#include "labs/sizing/real_model.hpp"
#include "nn/svd.hpp"

// The adaptation lab compares fine-tuning methods: a full update, frozen layers and LoRA.
namespace weightlab::adaptation {

enum class LabError : std::uint8_t { singleDomain };
constexpr auto getEnumNames(LabError) { return std::array{"oneDomain"}; }

struct Config final : TrainingLabConfig {
  int storageRank = 0;
  std::vector<int> scaleWidths;
  int truncationRank = 0;
  Method liveMethod = Method::none;
  int liveRank = 0;
  int liveRecordIndex = 0;
  double rateFactor = 0;
  const sizing::Preset* realModel = nullptr;

  void declareSettings(Settings& settings) override;
  ValidationResult validateSettings(const Settings& settings) const override;
  Cost estimateCost() const override;
  Strings listMemorySettings(const Settings& settings) const override;
  ScoreLayout getLayout() const override;
  std::unique_ptr<Run> createRun(Seed runIndex, RunContext context) const override;
};

// The SVD of the full update's weight deltas. Empty if the full update diverged.
struct LowRankAnalysis {
  std::array<Matrix, kBackboneLayers.size()> deltas;
  std::array<Svd, kBackboneLayers.size()> svds;
  std::vector<int> ranks;
  PerDomain<Numbers> accuracy;  // with the deltas truncated to each of `ranks`
};

// Field accuracies, one per run.
struct RateComparison {
  double rateFactor = 0;
  Resampling resampling = Resampling::model;
  Numbers full;
  Numbers originalRate;  // of rank 1
  Numbers scaledRate;    // of rank 1 at `rateFactor` times the learning rate; empty if that factor is 1
};

class AdaptationRun final : public TrainingRun {
 public:
  using TrainingRun::TrainingRun;

  Task computeScores(const LabConfig& labConfig, TableSource source, RunScores& scores, WorkBudget& budget) override;
  const Trial& getTrial(Setup setup) const;
  const Trial& getInspectedTrial(const TrainingLabConfig& labConfig) const override;

  std::vector<Trial> trials;  // one per setup, the base model first
  // Each is computed by a Prerequisite.
  std::optional<LowRankAnalysis> lowRankAnalysis;
  std::optional<Trial> liveTrial;
  std::optional<RateComparison> rateComparison;
};

void addLessonTables(Lab& lab);
void addDetailTables(Lab& lab);
void addWeightDeltaTables(Lab& lab);
void addLowRankTables(Lab& lab);
void addLiveTables(Lab& lab);
void addFormulaTables(Lab& lab, const Prerequisite& liveTraining);
void addRateTables(Lab& lab);

// The peak memory of the low-rank tables and of the live tables.
double estimateLowRankBytes(const CostModel& costModel);
double estimateLiveBytes(const Config& config);

}  // namespace weightlab::adaptation
