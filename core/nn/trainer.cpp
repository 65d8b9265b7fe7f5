#include "nn/trainer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace weightlab {
namespace {

constexpr double kTokenDropoutRate = 0.3;
// Caching activations is worthwhile only if a few examples repeat often, and the cache must stay small.
constexpr int kMaxCachedActivations = 1024;
constexpr double kWorkPerChunk = 50'000;

}  // namespace

double estimateStepWork(ModelShape shape, Setup setup, double meanTokenCount) {
  const double visitedRowCount = shape.width / 2.0 + meanTokenCount + shape.classCount / 2.0 + 3.0 * setup.rank;
  return 100 + 10.0 * shape.classCount + 0.8 * shape.width * visitedRowCount;
}

Trainer::Trainer(const Model& model, const ExampleSet& exampleSet, TrainerOptions options)
    : exampleSet_(exampleSet),
      options_(options),
      generator_(options.seed),
      kernel_(createKernel(model, isStabilized())) {
  const bool hasFrozenLayer = model.setup.method == Method::frozen || model.setup.method == Method::lora;
  if (hasFrozenLayer && !isStabilized() && countItems(exampleSet.examples) <= kMaxCachedActivations) {
    activationCache_ = Matrix(countItems(exampleSet.examples), model.shape.width);
    isActivationCached_.resize(exampleSet.examples.size());
  }
}

KernelInput Trainer::createInput(int exampleIndex) {
  KernelInput input{exampleSet_.examples[exampleIndex].tokenIds};
  if (!isActivationCached_.empty()) {
    input.cachedActivation = activationCache_.getPairs(exampleIndex);
    input.isActivationCached = std::exchange(isActivationCached_[exampleIndex], 1) != 0;
  }
  return input;
}

[[gnu::noinline]] void Trainer::trainExamples(std::span<const int> indices, double learningRate) {
  for (const int index : indices) {
    const Example& example = exampleSet_.examples[index];
    if (isStabilized()) {
      tokensAfterDropout_.clear();
      for (const int tokenId : example.tokenIds) {
        if (generator_.nextUniform() >= kTokenDropoutRate) tokensAfterDropout_.push_back(tokenId);
      }
      kernel_->trainStep({tokensAfterDropout_}, example.label, learningRate);
    } else {
      kernel_->trainStep(createInput(index), example.label, learningRate);
    }
  }
}

Task Trainer::trainEpochs(const ExampleIndices& indices, Schedule schedule, int beginEpoch, int endEpoch,
                          WorkBudget& budget) {
  const int exampleCount = countItems(indices);
  // The learning rate decays once per chunk, so with decay the chunk size must not depend on a work estimate.
  const int chunkSize = isStabilized() ? 8 : 1 + static_cast<int>(kWorkPerChunk / options_.stepWork);
  ExampleIndices shuffled;
  for (int epoch = beginEpoch; epoch < endEpoch; ++epoch) {
    if (options_.shufflesExamples) generator_.shuffleItems(shuffled = indices);
    const std::span<const int> order = options_.shufflesExamples ? shuffled : indices;
    for (int offset = 0; offset < exampleCount; offset += chunkSize) {
      const double decay = isStabilized() ? 1 - (epoch + 1.0 * offset / exampleCount) / schedule.epochCount : 1;
      const int length = std::min(chunkSize, exampleCount - offset);
      trainExamples(order.subspan(offset, length), schedule.learningRate * decay);
      co_await budget.consumeWork(length * options_.stepWork);
    }
  }
}

Task Trainer::predictLabels(const ExampleIndices& indices, std::vector<int>& predictions, WorkBudget& budget) {
  predictions.assign(exampleSet_.examples.size(), -1);
  for (const int index : indices) {
    predictions[index] = findArgmax(kernel_->computeLogits(createInput(index)));
    co_await budget.consumeWork(options_.stepWork / 3);
  }
}

Task Trainer::computeLoss(const ExampleIndices& indices, double& loss, WorkBudget& budget) {
  loss = 0;
  for (const int index : indices) {
    // Log-sum-exp of the logits, because a probability may underflow to zero.
    const std::span<const double> logits = kernel_->computeLogits(createInput(index));
    const double maxLogit = logits[findArgmax(logits)];
    double sum = 0;
    for (const double logit : logits) sum += std::exp(logit - maxLogit);
    loss += (std::log(sum) + maxLogit - logits[exampleSet_.examples[index].label]) / countItems(indices);
    co_await budget.consumeWork(options_.stepWork / 2);
  }
}

}  // namespace weightlab
