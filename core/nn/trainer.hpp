#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "data/corpus.hpp"
#include "nn/kernel.hpp"
#include "util/random.hpp"
#include "util/task.hpp"

namespace weightlab {

// `plain` is the lesson's SGD. `stabilized` makes one learning rate suit any dataset, with input normalization,
// linear learning rate decay, gradient clipping and token dropout.
enum class Recipe : std::uint8_t { plain, stabilized };
constexpr auto getEnumNames(Recipe) { return std::array{"plain", "steady"}; }

struct TrainerOptions {
  Recipe recipe = Recipe::plain;
  bool shufflesExamples = false;
  Seed seed = 0;
  double stepWork = 0;  // from estimateStepWork()
};

struct Schedule {
  int epochCount = 0;
  double learningRate = 0;

  auto operator<=>(const Schedule& other) const = default;
};

// Nanoseconds per training step.
double estimateStepWork(ModelShape shape, Setup setup, double meanTokenCount);

// Trains and evaluates one model on one example set. Both must outlive it.
class Trainer {
 public:
  Trainer(const Model& model, const ExampleSet& exampleSet, TrainerOptions options);

  // Runs the epochs [beginEpoch, endEpoch) of `schedule`.
  Task trainEpochs(const ExampleIndices& indices, Schedule schedule, int beginEpoch, int endEpoch, WorkBudget& budget);
  // `predictions` gets one element per example of the set: the predicted label, or -1 if it is not in `indices`.
  Task predictLabels(const ExampleIndices& indices, std::vector<int>& predictions, WorkBudget& budget);
  // The mean cross-entropy.
  Task computeLoss(const ExampleIndices& indices, double& loss, WorkBudget& budget);

 private:
  bool isStabilized() const { return options_.recipe == Recipe::stabilized; }
  KernelInput createInput(int exampleIndex);
  void trainExamples(std::span<const int> indices, double learningRate);

  const ExampleSet& exampleSet_;
  TrainerOptions options_;
  RandomGenerator generator_;
  std::unique_ptr<Kernel> kernel_;
  Matrix activationCache_;  // (examples, W), or empty
  std::vector<char> isActivationCached_;
  TokenIds tokensAfterDropout_;
};

}  // namespace weightlab
