#include <array>
#include <utility>

#include "labs/adaptation/adaptation.hpp"
#include "labs/weights/weight_job.hpp"

namespace weightlab::weights {
namespace {

constexpr int kWidth = 256;  // one K block
constexpr int kAdapterRank = 8;

// By Layer, and by TensorKind.
constexpr std::array kModuleNames{"embedding", "layers.0.hidden", "head"};
constexpr std::array kTensorSuffixes{".weight", ".lora_A.weight", ".lora_B.weight"};

// PyTorch stores every matrix but an embedding with one row per output.
EncodedMatrix exportTensor(const Tensor& tensor) {
  const bool isTransposed = tensor.layer != Layer::embedding || tensor.kind != TensorKind::weights;
  EncodedMatrix matrix{
      std::string(kModuleNames[std::to_underlying(tensor.layer)]) + kTensorSuffixes[std::to_underlying(tensor.kind)],
      isTransposed ? tensor.columnCount : tensor.rowCount, isTransposed ? tensor.rowCount : tensor.columnCount};
  const Matrix& values = *tensor.values;
  std::vector<float> weights;
  for (int i = 0; i < matrix.rowCount; ++i) {
    for (int j = 0; j < matrix.columnCount; ++j) {
      weights.push_back(static_cast<float>(isTransposed ? values[j][i] : values[i][j]));
    }
  }
  matrix.weights = EncodedWeights::encodeWeights(FloatType::f32, weights);
  return matrix;
}

}  // namespace

Task trainLessonNetwork(WeightJobResult& result, WorkBudget& budget) {
  Settings settings({{"width", kWidth}}, std::nullopt);
  adaptation::Config config;
  config.declareSettings(settings);
  TrainingCache cache;
  const TrainingPipeline pipeline(config.training, nullptr, cache);
  Trial base;
  Trial adapted;
  co_await pipeline.runPretraining(base, {}, budget);
  co_await pipeline.runFineTuning(adapted, base, {Method::lora, kAdapterRank}, {}, budget);
  for (const Tensor& tensor : adapted.model.tensors) result.matrices.push_back(exportTensor(tensor));
}

}  // namespace weightlab::weights
