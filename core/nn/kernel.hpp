#pragma once

#include <memory>
#include <span>
#include <vector>

#include "nn/model.hpp"

namespace weightlab {

struct KernelInput {
  std::span<const int> tokenIds;  // ascending and distinct
  // Optional (W) buffer for the output of the frozen layers on this text.
  Float64x2* cachedActivation = nullptr;
  bool isActivationCached = false;
  // Optional (2, W) output: the embedding and the hidden layer before their ReLU. Excludes `cachedActivation`.
  Matrix* preActivations = nullptr;
};

// Evaluates and trains one model, which must outlive it. The network is defined in training_step.hpp.
class Kernel {
 public:
  virtual ~Kernel();

  // (C), valid until the next call.
  std::span<const double> computeLogits(const KernelInput& input) {
    runStep(input, kNoLabel, 0);
    return logits_[0];
  }

  // One SGD step on the cross-entropy, for the model's trainable tensors.
  void trainStep(const KernelInput& input, int label, double learningRate) { runStep(input, label, learningRate); }

 protected:
  static constexpr int kNoLabel = -1;

  struct LayerWeights {
    Float64x2* weights = nullptr;
    Float64x2* loraA = nullptr;  // both null without an adapter
    Float64x2* loraB = nullptr;
    bool isTrainable = false;  // applies to `weights`; A and B are always trainable
    LayerWeights(const Model& model, Layer layer);
  };

  Kernel(const Model& model, bool isStabilized);
  // The forward pass and, unless `label` is kNoLabel, the backward pass. One function, so that it is compiled once.
  virtual void runStep(const KernelInput& input, int label, double learningRate) = 0;

  LayerWeights embedding_;
  LayerWeights hiddenLayer_;
  LayerWeights classifierHead_;
  double loraScale_;
  bool isStabilized_;
  Matrix logits_;
  Matrix scratchBuffer_;
  std::vector<int> activeUnits_;
};

// A stabilized kernel normalizes its input to a constant norm, and clips its gradients.
std::unique_ptr<Kernel> createKernel(const Model& model, bool isStabilized);

// Ties go to the lowest index.
inline int findArgmax(std::span<const double> values) {
  int argmax = 0;
  for (int i = 1; i < static_cast<int>(values.size()); ++i) argmax = values[i] > values[argmax] ? i : argmax;
  return argmax;
}

std::vector<double> computeSoftmax(std::span<const double> logits);

}  // namespace weightlab
