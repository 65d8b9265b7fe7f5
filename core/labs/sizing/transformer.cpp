#include "labs/sizing/transformer.hpp"

#include <algorithm>

namespace weightlab::sizing {
namespace {

double sumOverLinears(const Transformer& model, auto getCount) {
  double sum = 0;
  for (int layer = 0; layer < model.layerCount; ++layer) {
    for (const Linear& linear : model.listLinears(layer)) sum += getCount(linear);
  }
  return sum;
}

}  // namespace

std::vector<Linear> Transformer::listLinears(int layer) const {
  using enum Projection;
  const int experts = hasExpertsInLayer(layer) ? expertCount : 0;
  const double hidden = hiddenSize;
  const double mlp = experts > 0 && architecture->hasSeparateExpertSize ? expertIntermediateSize : intermediateSize;
  if (architecture->hasFusedProjections) {
    return {{"qkv", q, v, hidden, getQuerySize() + 2 * getKeySize()},
            {"o", o, o, getQuerySize(), hidden},
            {"gate_up", gate, up, hidden, 2 * mlp},
            {"down", down, down, mlp, hidden}};
  }
  const bool hasOutputBias = attentionBias == Toggle::on;
  const bool hasQkvBias = hasOutputBias || architecture->hasQkvBias;
  const bool hasMlpBias = mlpBias == Toggle::on;
  return {{"q", q, q, hidden, getQuerySize(), hasQkvBias},        {"k", k, k, hidden, getKeySize(), hasQkvBias},
          {"v", v, v, hidden, getKeySize(), hasQkvBias},          {"o", o, o, getQuerySize(), hidden, hasOutputBias},
          {"gate", gate, gate, hidden, mlp, hasMlpBias, experts}, {"up", up, up, hidden, mlp, hasMlpBias, experts},
          {"down", down, down, mlp, hidden, hasMlpBias, experts}};
}

double Transformer::countLinearWeights() const {
  return sumOverLinears(*this, [](const Linear& linear) { return linear.countWeights(); });
}

double Transformer::countAuxiliaryParameters() const {
  const double layerNorms =
      (architecture->hasGemmaNorms ? 4.0 : 2.0) * hiddenSize + (architecture->hasQkNorm ? 2 * headDim : 0);
  const double routers = static_cast<double>(layerCount - denseLayerCount) * expertCount * hiddenSize;
  const double biases =
      sumOverLinears(*this, [](const Linear& linear) { return linear.hasBias ? linear.outputSize : 0; });
  return layerCount * layerNorms + hiddenSize + routers + biases;
}

double Transformer::countParameters() const {
  const int embeddingMatrixCount = embeddings == Embeddings::tied ? 1 : 2;
  return embeddingMatrixCount * countEmbeddingParameters() + countLinearWeights() + countAuxiliaryParameters();
}

double Transformer::countKvCacheElements(int tokenCount) const {
  const double windowedTokens = slidingWindow > 0 ? std::min(tokenCount, slidingWindow) : tokenCount;
  const double fullLayerCount = layerCount - slidingLayerCount;
  return 2 * getKeySize() * (fullLayerCount * tokenCount + slidingLayerCount * windowedTokens);
}

bool LoraConfig::isTarget(const Linear& linear) const {
  return linear.expertCount == 0 &&
         std::ranges::any_of(targets, [&](Projection target) { return linear.containsProjection(target); });
}

double LoraConfig::countParameters(const Linear& linear) const {
  return isTarget(linear) ? rank * (linear.inputSize + linear.outputSize) : 0;
}

double LoraConfig::countParameters(const Transformer& model) const {
  return sumOverLinears(model, [this](const Linear& linear) { return countParameters(linear); });
}

}  // namespace weightlab::sizing
