#pragma once

#include <array>
#include <cstdint>

#include "labs/sizing/transformer.hpp"

// GPU memory of one step of transformers' Trainer with bf16=True, PEFT and bitsandbytes. docs/sizing.md derives it.
namespace weightlab::sizing {

enum class TrainingMethod : std::uint8_t { full, lora, qlora };
constexpr auto getEnumNames(TrainingMethod) { return std::array{"full", "lora", "qlora"}; }

enum class Optimizer : std::uint8_t { adamw, adamw8bit };
constexpr auto getEnumNames(Optimizer) { return std::array{"adamw", "adamw_8bit"}; }

// The moments of a step at which memory can peak, in order.
enum class Phase : std::uint8_t { forwardEnd, loss, outputMatrix, lastLayer, firstLayer, embedding };
constexpr auto getEnumNames(Phase) {
  return std::array{"forwardEnd",        "lossBackward",       "outputBackward",
                    "lastLayerBackward", "firstLayerBackward", "embeddingBackward"};
}

inline constexpr double kBfloat16Bytes = 2;
inline constexpr double kFloat32Bytes = 4;

struct TrainingSetup : LoraConfig {
  int batchSize = 0;
  int sequenceLength = 0;
  Toggle checkpointing = Toggle::on;
  Optimizer optimizer = Optimizer::adamw;
};

// The bytes that are live in one phase, beside the weights and the optimizer state.
struct PhaseMemory {
  double gradients = 0;
  double activations = 0;  // tensors saved for the backward pass, and temporaries
  double logits = 0;

  double sumBytes() const { return gradients + activations + logits; }
};

// The allocator's slack and the CUDA context.
double computeMargin(double liveBytes);

struct TrainingMemory {
  double weights = 0;
  double gradients = 0;  // of all trainable parameters
  double optimizer = 0;
  std::array<PhaseMemory, kNames<Phase>.size()> phases;

  const PhaseMemory& findPeakPhase() const;
  // The peak of live tensors.
  double computeTotal() const { return weights + optimizer + findPeakPhase().sumBytes(); }
  double computeRequired() const { return computeTotal() + computeMargin(computeTotal()); }
};

// `model` must have no experts: their activations depend on routing and on the kernel.
TrainingMemory estimateTrainingMemory(const Transformer& model, TrainingMethod method, const TrainingSetup& setup);

}  // namespace weightlab::sizing
