#include "labs/sizing/remedies.hpp"

#include <algorithm>
#include <bit>
#include <ranges>

namespace weightlab::sizing {
namespace {

// Lower values would fit more often, but are of little use for fine-tuning.
constexpr int kMinSuggestedSequenceLength = 128;
constexpr int kMinSuggestedRank = 4;

}  // namespace

double BudgetSearch::computeRequired(const TrainingSetup& setup) const {
  return estimateTrainingMemory(model, method, setup).computeRequired();
}

int BudgetSearch::findMaxBatchSize(TrainingSetup setup) const {
  const auto batchSizes = std::views::iota(1, kMaxBatchSize + 1);
  const auto firstTooLarge = std::ranges::partition_point(batchSizes, [&](int batchSize) {
    setup.batchSize = batchSize;
    return isWithinBudget(setup);
  });
  return static_cast<int>(firstTooLarge - batchSizes.begin());
}

RemedyStep BudgetSearch::applyRemedy(Remedy remedy, TrainingSetup setup) const {
  const double requiredBefore = computeRequired(setup);
  const auto reduceByPowersOfTwo = [&](int& value, int min) {
    while (value > min && !isWithinBudget(setup)) value = static_cast<int>(std::bit_floor(value - 1U));
  };
  switch (remedy) {
    case Remedy::checkpointing:
      setup.checkpointing = Toggle::on;
      break;
    case Remedy::batchSize:
      setup.batchSize = std::max(1, findMaxBatchSize(setup));
      break;
    case Remedy::optimizer:
      setup.optimizer = Optimizer::adamw8bit;
      break;
    case Remedy::sequenceLength:
      reduceByPowersOfTwo(setup.sequenceLength, kMinSuggestedSequenceLength);
      break;
    case Remedy::rank:
      reduceByPowersOfTwo(setup.rank, kMinSuggestedRank);
      break;
  }
  const double required = computeRequired(setup);
  return {remedy, setup, requiredBefore - required, required};
}

std::vector<RemedyStep> BudgetSearch::listSingleRemedies(const TrainingSetup& setup) const {
  std::vector<RemedyStep> steps;
  for (const Remedy remedy : listEnumerators<Remedy>()) {
    const RemedyStep step = applyRemedy(remedy, setup);
    if (step.requiredBytes <= budgetBytes) steps.push_back(step);
  }
  return steps;
}

std::vector<RemedyStep> BudgetSearch::listCombinedRemedies(TrainingSetup setup) const {
  std::vector<RemedyStep> steps;
  for (const Remedy remedy : listEnumerators<Remedy>()) {
    const RemedyStep step = applyRemedy(remedy, setup);
    if (step.savedBytes <= 0) continue;
    steps.push_back(step);
    setup = step.setup;
    if (step.requiredBytes <= budgetBytes) return steps;
  }
  return {};
}

}  // namespace weightlab::sizing
