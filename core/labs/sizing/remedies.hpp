#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "labs/sizing/training_memory.hpp"

// Searches for the training set-ups that fit a memory budget.
namespace weightlab::sizing {

inline constexpr int kMaxBatchSize = 1'000'000;

// The settings that a remedy can change, from the least to the most intrusive.
enum class Remedy : std::uint8_t { checkpointing, batchSize, optimizer, sequenceLength, rank };
constexpr auto getEnumNames(Remedy) {
  return std::array{"checkpointing", "batchSize", "optimizer", "sequenceLength", "rank"};
}

struct RemedyStep {
  Remedy remedy;
  TrainingSetup setup;  // after the change
  double savedBytes;
  double requiredBytes;
};

struct BudgetSearch {
  const Transformer& model;
  TrainingMethod method;
  double budgetBytes;

  double computeRequired(const TrainingSetup& setup) const;
  bool isWithinBudget(const TrainingSetup& setup) const { return computeRequired(setup) <= budgetBytes; }
  // 0 if not even one sequence fits.
  int findMaxBatchSize(TrainingSetup setup) const;
  // Every change to one setting that makes `setup` fit.
  std::vector<RemedyStep> listSingleRemedies(const TrainingSetup& setup) const;
  // Changes that make `setup` fit together, each applied after those before it; empty if there are none.
  std::vector<RemedyStep> listCombinedRemedies(TrainingSetup setup) const;

 private:
  // Changes one setting as little as is needed to fit, or else as far as it can go.
  RemedyStep applyRemedy(Remedy remedy, TrainingSetup setup) const;
};

}  // namespace weightlab::sizing
