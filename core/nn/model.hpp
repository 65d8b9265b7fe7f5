#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "nn/matrix.hpp"
#include "schema/series.hpp"
#include "util/random.hpp"

namespace weightlab {

enum class Layer : std::uint8_t { embedding, hidden, head };
constexpr auto getEnumNames(Layer) { return std::array{"lookup", "body", "head"}; }
// The layers below the classifier head, which LoRA can adapt.
inline constexpr std::array kBackboneLayers{Layer::embedding, Layer::hidden};

// A layer's output is input · weights, plus alpha / rank · input · A · B if it has a LoRA adapter.
enum class TensorKind : std::uint8_t { weights, loraA, loraB };
constexpr auto getEnumNames(TensorKind) { return std::array{"weights", "down", "up"}; }

// One matrix of a model. Parameter counts are doubles, because they exceed 2^32 at large widths.
struct Tensor {
  Layer layer;
  TensorKind kind;
  int rowCount;
  int columnCount;
  bool isTrainable;
  std::shared_ptr<Matrix> values;  // shared between the models that freeze it; null if only the shape is needed

  double countParameters() const { return 1.0 * rowCount * columnCount; }
};

inline constexpr int kLessonWidth = 12;

enum class HeadMode : std::uint8_t { trained, frozen };
constexpr auto getEnumNames(HeadMode) { return std::array{"trained", "kept"}; }

// The default values are the lesson's.
struct FineTuningOptions {
  double alpha = 0;  // 0 means each adapter's rank
  bool adaptsEmbedding = true;
  bool adaptsHiddenLayer = true;
  HeadMode headMode = HeadMode::trained;

  auto operator<=>(const FineTuningOptions& other) const = default;
};

// A model without values. It determines which tensors a setup has, and which of them are trainable.
struct ModelShape {
  int vocabularySize = 0;
  int width = 0;
  int classCount = 0;
  FineTuningOptions options;

  std::vector<Tensor> listTensors(Setup setup) const;
  // Both exclude adapters.
  double countParameters(Layer layer) const;
  double countParameters() const;
  double countTrainableParameters(Setup setup) const;
  double computeTrainableShare(Setup setup) const { return countTrainableParameters(setup) / countParameters(); }
};

// Copies are shallow: they share tensor values.
struct Model {
  ModelShape shape;
  Setup setup;
  std::vector<Tensor> tensors;

  // Null for an adapter that the model does not have.
  Matrix* findMatrix(Layer layer, TensorKind kind = TensorKind::weights) const;
  double getLoraScale() const {
    return shape.options.alpha > 0 && setup.rank > 0 ? shape.options.alpha / setup.rank : 1;
  }

  // A copy with its own trainable tensors, which further training of this model does not change.
  Model createSnapshot() const;
  // True if any weight is NaN or exceeds 1e6 in magnitude.
  bool hasDiverged() const;
  // Infinite if any weight is NaN.
  double getMaxAbsWeight() const;
};

// Small uniform random weights, plus the identity matrix in the hidden layer. All tensors are trainable.
Model createRandomModel(ModelShape shape, Seed seed);

// A model with the same outputs as `base` that `setup` can train without modifying `base`, which has no adapters.
Model deriveModel(const Model& base, Setup setup, FineTuningOptions options, Seed adapterSeed);

// `model` without its adapters, and with the classifier head of `base`.
Model disableAdapters(Model model, const Model& base);

}  // namespace weightlab
