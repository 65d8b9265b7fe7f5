#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "labs/sizing/architecture.hpp"

namespace weightlab::sizing {

// The projections of a decoder layer: four of attention, and three of the gated MLP.
enum class Projection : std::uint8_t { q, k, v, o, gate, up, down };
constexpr auto getEnumNames(Projection) { return std::array{"q", "k", "v", "o", "gate", "up", "down"}; }

// One weight matrix of a layer. A fused matrix holds the projections from `first` to `last`.
struct Linear {
  const char* name;  // transformers' module name without "_proj"
  Projection first;
  Projection last;
  double inputSize;
  double outputSize;
  bool hasBias = false;
  int expertCount = 0;  // 0 unless the layer has one such matrix per expert

  bool containsProjection(Projection projection) const { return first <= projection && projection <= last; }
  double countWeights() const { return inputSize * outputSize * std::max(expertCount, 1); }
};

// A decoder-only transformer, described by its shapes alone. Counts are doubles, exact below 2^53.
struct Transformer : Shape {
  const Architecture* architecture = nullptr;

  double getQuerySize() const { return static_cast<double>(headCount) * headDim; }
  double getKeySize() const { return static_cast<double>(kvHeadCount) * headDim; }
  // Only the number of dense layers affects a count, so they are taken to be the first ones.
  bool hasExpertsInLayer(int layer) const { return expertCount > 0 && layer >= denseLayerCount; }
  bool hasExperts() const { return hasExpertsInLayer(layerCount - 1); }
  std::vector<Linear> listLinears(int layer) const;

  double countEmbeddingParameters() const { return static_cast<double>(vocabularySize) * hiddenSize; }
  double countLinearWeights() const;
  // Norms, biases and routers, which no format quantizes.
  double countAuxiliaryParameters() const;
  double countParameters() const;
  // The keys and values that all layers together cache for a context of `tokenCount` tokens.
  double countKvCacheElements(int tokenCount) const;
};

struct LoraConfig {
  int rank = 0;
  std::vector<Projection> targets;

  // PEFT's `target_modules` cannot select experts, which transformers stores as three-dimensional parameters.
  bool isTarget(const Linear& linear) const;
  double countParameters(const Linear& linear) const;
  double countParameters(const Transformer& model) const;
};

}  // namespace weightlab::sizing
