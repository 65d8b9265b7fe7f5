#include "labs/sizing/training_memory.hpp"

#include <algorithm>
#include <cmath>

#include "util/assertion.hpp"

namespace weightlab::sizing {
namespace {

// NF4 with double quantization: an 8-bit scale per 64 weights, and a float32 scale per 256 of those.
constexpr double kNf4Bytes = 0.5 + (1 + kFloat32Bytes / 256) / 64;
// bitsandbytes' 8-bit moments have a float32 scale per 256 values. Smaller tensors than this stay in float32.
constexpr double kQuantizedMomentBytes = 1 + kFloat32Bytes / 256;
constexpr double kMinQuantizedMomentCount = 4096;
constexpr double kAdamMomentCount = 2;

// Margins for what a trace of live tensors cannot see; docs/sizing.md compares them with measured runs.
constexpr double kAllocatorSlack = 0.1;
constexpr double kCudaContextBytes = 1e9;

class MemoryEstimator {
 public:
  MemoryEstimator(const Transformer& model, TrainingMethod method, const TrainingSetup& setup)
      : model_(model),
        setup_(setup),
        linears_(model.listLinears(0)),
        isFull_(method == TrainingMethod::full),
        isQuantized_(method == TrainingMethod::qlora),
        isCheckpointed_(setup.checkpointing == Toggle::on),
        tokenCount_(static_cast<double>(setup.batchSize) * setup.sequenceLength),
        streamBytes_(isQuantized_ ? kFloat32Bytes : kBfloat16Bytes),
        adapterCount_(isFull_ ? 0 : setup.countParameters(model)) {}

  TrainingMemory estimateStep() const {
    const double layerCount = model_.layerCount;
    const double embeddingBytes = kBfloat16Bytes * model_.countEmbeddingParameters();
    const double hiddenStateBytes = tokenCount_ * streamBytes_ * model_.hiddenSize;
    const double gradients = isFull_ ? kBfloat16Bytes * model_.countParameters() : kFloat32Bytes * adapterCount_;
    const double outputGradient = isFull_ ? embeddingBytes : 0;
    const double layerGradients =
        isFull_ ? kBfloat16Bytes * (model_.countLinearWeights() + model_.countAuxiliaryParameters()) : gradients;

    // A checkpointed layer keeps only its input. Otherwise the first one saves less if its input needs no gradient.
    const double layerSaved = computeLayerSavedBytes(true);
    const double keptPerLayer = isCheckpointed_ ? hiddenStateBytes : layerSaved;
    const double keptByFirstLayer = isCheckpointed_ ? hiddenStateBytes : computeLayerSavedBytes(isFull_);
    const double keptByLayers = keptByFirstLayer + (layerCount - 1) * keptPerLayer;
    // The final norm; then the output matrix's input if it trains, or autocast's bfloat16 copy of it if it is float32.
    const double keptByForward = keptByLayers + tokenCount_ * computeNormSavedBytes(model_.hiddenSize) +
                                 (isFull_ ? hiddenStateBytes : 0) + (isQuantized_ ? embeddingBytes : 0);
    // Autocast caches its copies of the adapters until the forward pass ends, even across checkpoints.
    const double autocastCache = isCheckpointed_ ? kBfloat16Bytes * adapterCount_ : 0;
    // A float32 input is itself the tensor that the first norm saves.
    const double layerBackward = layerSaved + (isCheckpointed_ && !isQuantized_ ? hiddenStateBytes : 0) +
                                 hiddenStateBytes + computeMlpBackwardBytes();

    const double logitCount = tokenCount_ * model_.vocabularySize;
    const double softcapBytes = model_.logitSoftcap == Toggle::on ? kBfloat16Bytes : 0;
    // Tied weights: the output matrix's gradient and the embedding's are both live beside their sum.
    const double embeddingTemporaries = model_.embeddings == Embeddings::tied ? 2 * embeddingBytes : hiddenStateBytes;

    return {computeWeightBytes(),
            gradients,
            kAdamMomentCount * (setup_.optimizer == Optimizer::adamw ? gradients : computeQuantizedMomentBytes()),
            {{
                // The logits, their float32 copy and their log-softmax.
                {0, keptByForward + autocastCache, logitCount * (kBfloat16Bytes + 2 * kFloat32Bytes + softcapBytes)},
                // The log-softmax, its gradient and the logits' gradient.
                {0, keptByForward, logitCount * (3 * kFloat32Bytes + softcapBytes)},
                {outputGradient, keptByForward, logitCount * kBfloat16Bytes},
                {outputGradient, keptByLayers - keptPerLayer + layerBackward},
                {outputGradient + layerGradients * (layerCount - 1) / layerCount, layerBackward},
                {gradients, isFull_ ? embeddingTemporaries : 0},
            }}};
  }

 private:
  bool hasAdapter(Projection projection) const {
    return !isFull_ && std::ranges::any_of(linears_, [&](const Linear& linear) {
      return linear.containsProjection(projection) && setup_.isTarget(linear);
    });
  }

  // prepare_model_for_kbit_training casts whatever is not quantized to float32, and PEFT keeps adapters in float32.
  double computeWeightBytes() const {
    const double quantizedCount = isQuantized_ ? model_.countLinearWeights() : 0;
    return kNf4Bytes * quantizedCount + streamBytes_ * (model_.countParameters() - quantizedCount) +
           kFloat32Bytes * adapterCount_;
  }

  // One 8-bit Adam moment of every trainable tensor. Trainer keeps the embedding's in float32.
  double computeQuantizedMomentBytes() const {
    const auto computeTensorBytes = [](double count) {
      return count * (count < kMinQuantizedMomentCount ? kFloat32Bytes : kQuantizedMomentBytes);
    };
    double layerBytes = 0;
    for (const Linear& linear : linears_) {
      if (isFull_) {
        layerBytes += computeTensorBytes(linear.countWeights());
      } else if (setup_.isTarget(linear)) {
        layerBytes +=
            computeTensorBytes(setup_.rank * linear.inputSize) + computeTensorBytes(setup_.rank * linear.outputSize);
      }
    }
    if (!isFull_) return model_.layerCount * layerBytes;
    const double embeddingCount = model_.countEmbeddingParameters();
    return model_.layerCount * layerBytes + kFloat32Bytes * (embeddingCount + model_.countAuxiliaryParameters()) +
           (model_.embeddings == Embeddings::separate ? computeTensorBytes(embeddingCount) : 0);
  }

  // Per token. RMSNorm saves its input in float32, and the normalized values too if its weight trains.
  double computeNormSavedBytes(double size) const {
    const double normalizedBytes = model_.architecture->hasGemmaNorms ? kFloat32Bytes : kBfloat16Bytes;
    return size * (kFloat32Bytes + (isFull_ ? normalizedBytes : 0));
  }

  // Per token. A trained matrix saves its input; q, k and v share one, gate and up another, and o's is attention's
  // output. An adapter saves its own bfloat16 copy of the input, and the output of LoRA A.
  double computeLinearSavedBytes() const {
    const bool isFused = model_.architecture->hasFusedProjections;
    // With fused projections, o receives a transposed copy of attention's output.
    const double transposedSize = isFused ? model_.getQuerySize() : 0;
    if (isFull_) return kBfloat16Bytes * (2.0 * model_.hiddenSize + model_.intermediateSize + transposedSize);
    double size = 0;
    for (const Linear& linear : linears_) {
      const bool needsCopy = !isQuantized_ || linear.first != Projection::o;
      if (setup_.isTarget(linear)) size += (needsCopy ? linear.inputSize : transposedSize) + setup_.rank;
    }
    return kBfloat16Bytes * size;
  }

  // Per token. Flash attention saves q, k, v, its output and one log-sum-exp per head, but no score matrix.
  double computeAttentionSavedBytes() const {
    const double querySize = model_.getQuerySize();
    const double keySize = model_.getKeySize();
    // Unless it is cast, v is a view that keeps the whole fused output alive.
    const bool keepsFusedOutput = model_.architecture->hasFusedProjections && !isQuantized_;
    return kBfloat16Bytes * (2 * querySize + 2 * keySize + (keepsFusedOutput ? querySize + keySize : 0)) +
           kFloat32Bytes * model_.headCount +
           (model_.architecture->hasQkNorm ? computeNormSavedBytes(querySize + keySize) : 0);
  }

  // Autograd saves nothing upstream of the first tensor that requires a gradient.
  double computeLayerSavedBytes(bool inputRequiresGradient) const {
    using enum Projection;
    const bool savesAttention = inputRequiresGradient || hasAdapter(q) || hasAdapter(k) || hasAdapter(v);
    const bool savesMiddleNorms = savesAttention || hasAdapter(o);
    const bool savesMlp = savesMiddleNorms || hasAdapter(gate) || hasAdapter(up);
    const int postNormCount = model_.architecture->hasGemmaNorms ? 1 : 0;
    const int normCount = (inputRequiresGradient ? 1 : 0) + (savesMiddleNorms ? 1 + postNormCount : 0) + postNormCount;
    // The MLP saves the outputs of gate, of the activation function and of up.
    const double bytesPerToken = normCount * computeNormSavedBytes(model_.hiddenSize) + computeLinearSavedBytes() +
                                 (savesAttention ? computeAttentionSavedBytes() : 0) +
                                 (savesMlp ? 3 * streamBytes_ * model_.intermediateSize : 0);
    return tokenCount_ * bytesPerToken + kBfloat16Bytes * adapterCount_ / model_.layerCount;
  }

  // The gradients of the gated product and of its two factors, less the saved input of down where that is freed
  // first. They are live beside down's gradient, but not beside its dequantized weight.
  double computeMlpBackwardBytes() const {
    const bool freesInput = isFull_ || (isQuantized_ && hasAdapter(Projection::down));
    const double gradientBytes =
        tokenCount_ * model_.intermediateSize * (3 * streamBytes_ - (freesInput ? kBfloat16Bytes : 0));
    const double matrixBytes = kBfloat16Bytes * linears_.back().countWeights();
    return isFull_ ? gradientBytes + matrixBytes : std::max(gradientBytes, isQuantized_ ? matrixBytes : 0);
  }

  const Transformer& model_;
  const TrainingSetup& setup_;
  std::vector<Linear> linears_;
  bool isFull_;
  bool isQuantized_;
  bool isCheckpointed_;
  double tokenCount_;
  double streamBytes_;  // per element of the hidden states and of the unquantized weights
  double adapterCount_;
};

}  // namespace

const PhaseMemory& TrainingMemory::findPeakPhase() const {
  return *std::ranges::max_element(phases, {}, &PhaseMemory::sumBytes);
}

double computeMargin(double liveBytes) { return std::ceil(liveBytes * kAllocatorSlack) + kCudaContextBytes; }

TrainingMemory estimateTrainingMemory(const Transformer& model, TrainingMethod method, const TrainingSetup& setup) {
  WEIGHTLAB_ASSERT(!model.hasExperts(), model.expertCount);
  TrainingMemory memory = MemoryEstimator(model, method, setup).estimateStep();
  memory.weights = std::ceil(memory.weights);
  memory.optimizer = std::ceil(memory.optimizer);
  for (PhaseMemory& phase : memory.phases) phase.gradients = std::ceil(phase.gradients);
  return memory;
}

}  // namespace weightlab::sizing
