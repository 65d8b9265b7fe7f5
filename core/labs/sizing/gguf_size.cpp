// The tensor types that llama-quantize selects when it has no importance matrix.
#include "labs/sizing/gguf_size.hpp"

#include <cmath>
#include <utility>

namespace weightlab::sizing {
namespace {

struct TensorType {
  double blockSize;
  double blockBytes;
  const TensorType* fallback;  // for a row length that is not a multiple of blockSize
};

constexpr TensorType kF32{1, 4, nullptr};
constexpr TensorType kF16{1, 2, nullptr};
constexpr TensorType kQ8_0{32, 34, &kF16};
constexpr TensorType kQ5_1{32, 24, &kF16};
constexpr TensorType kQ5_0{32, 22, &kF16};
constexpr TensorType kQ4_0{32, 18, &kF16};
constexpr TensorType kQ6_K{256, 210, &kQ8_0};
constexpr TensorType kQ5_K{256, 176, &kQ5_1};
constexpr TensorType kQ4_K{256, 144, &kQ5_0};

const TensorType* getDefaultType(FileType fileType) {
  return std::array{&kF16, &kQ8_0, &kQ4_0, &kQ4_K}[std::to_underlying(fileType)];
}

// The first and last eighth of the layers, and every third layer between them.
bool isHighPrecisionLayer(int layer, int layerCount) {
  const int eighth = layerCount / 8;
  return layer < eighth || layer >= 7 * layerCount / 8 || (layer - eighth) % 3 == 2;
}

// Whether llama.cpp classifies the model as 70B. It converts Mistral and Mixtral to its Llama architecture.
bool is70bModel(const Transformer& model) {
  const std::string_view name = model.architecture->name;
  const bool isLlama = name == "llama" || name == "mistral" || name == "mixtral";
  return model.layerCount == 80 && (name == "qwen2" || (isLlama && model.headCount != model.kvHeadCount));
}

const TensorType* selectTensorType(const Transformer& model, FileType fileType, const Linear& linear, int layer) {
  using enum Projection;
  const bool hasEightExperts = model.expertCount == 8;
  const bool isValue = linear.containsProjection(v);
  if (fileType != FileType::f16 && hasEightExperts && (isValue || linear.first == k)) return &kQ8_0;
  if (fileType != FileType::q4_k_m) return getDefaultType(fileType);
  if ((isValue || linear.first == down) && isHighPrecisionLayer(layer, model.layerCount)) return &kQ6_K;
  return (isValue && is70bModel(model)) || (linear.first == o && hasEightExperts) ? &kQ5_K : &kQ4_K;
}

void addTensor(GgufSize& size, const TensorType* type, double rowLength, double elementCount) {
  while (type->fallback != nullptr && std::fmod(rowLength, type->blockSize) != 0) {
    type = type->fallback;
    size.isExact = false;
  }
  size.bytes += elementCount / type->blockSize * type->blockBytes;
}

}  // namespace

GgufSize computeGgufSize(const Transformer& model, FileType fileType) {
  // Older versions store a fused qkv matrix as Q5_K throughout, and none converts dense layers among experts.
  const bool isVersionDependent = fileType == FileType::q4_k_m && model.architecture->hasFusedProjections;
  GgufSize size{.isExact = !isVersionDependent && model.denseLayerCount == 0};
  addTensor(size, &kF32, 1, model.countAuxiliaryParameters());

  const TensorType* defaultType = getDefaultType(fileType);
  const TensorType* outputType = fileType >= FileType::q4_0 ? &kQ6_K : defaultType;
  const double embeddingCount = model.countEmbeddingParameters();
  addTensor(size, outputType, model.hiddenSize, embeddingCount);
  if (model.embeddings == Embeddings::separate) addTensor(size, defaultType, model.hiddenSize, embeddingCount);

  for (int layer = 0; layer < model.layerCount; ++layer) {
    for (const Linear& linear : model.listLinears(layer)) {
      addTensor(size, selectTensorType(model, fileType, linear, layer), linear.inputSize, linear.countWeights());
    }
  }
  return size;
}

}  // namespace weightlab::sizing
