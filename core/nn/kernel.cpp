#include "nn/kernel.hpp"

#include "nn/training_step.hpp"

namespace weightlab {
namespace {

using ops::FixedSize;

template <class Width, class ClassCount>
[[gnu::cold]] std::unique_ptr<Kernel> selectKernel(const Model& model, bool isStabilized) {
  const auto createStep = [&]<Method kMethod, class Rank>() -> std::unique_ptr<Kernel> {
    return std::make_unique<ops::TrainingStep<kMethod, Width, ClassCount, Rank>>(model, isStabilized);
  };
  if (model.setup.method == Method::frozen) return createStep.template operator()<Method::frozen, FixedSize<0>>();
  if (model.setup.method != Method::lora) return createStep.template operator()<Method::full, FixedSize<0>>();
  if constexpr (ops::kIsFixed<ClassCount>) {
    if (model.setup.rank == 1) return createStep.template operator()<Method::lora, FixedSize<1>>();
    if (model.setup.rank == 2) return createStep.template operator()<Method::lora, FixedSize<2>>();
    if (model.setup.rank == 3) return createStep.template operator()<Method::lora, FixedSize<3>>();
    if (model.setup.rank == 4) return createStep.template operator()<Method::lora, FixedSize<4>>();
    if constexpr (ops::kIsFixed<Width>) {
      // An odd rank runs as the next even one, because its matrices are padded with zeros.
      if (model.setup.rank <= 6) return createStep.template operator()<Method::lora, FixedSize<6>>();
      if (model.setup.rank <= 8) return createStep.template operator()<Method::lora, FixedSize<8>>();
    }
    return selectKernel<int, int>(model, isStabilized);
  } else {
    return createStep.template operator()<Method::lora, int>();
  }
}

}  // namespace

[[gnu::cold, gnu::noinline]] Kernel::LayerWeights::LayerWeights(const Model& model, Layer layer) {
  for (const Tensor& tensor : model.tensors) {
    if (tensor.layer != layer) continue;
    Float64x2* values = tensor.values->getPairs();
    if (tensor.kind == TensorKind::loraA) loraA = values;
    if (tensor.kind == TensorKind::loraB) loraB = values;
    if (tensor.kind != TensorKind::weights) continue;
    weights = values;
    isTrainable = tensor.isTrainable;
  }
}

[[gnu::cold, gnu::noinline]] Kernel::Kernel(const Model& model, bool isStabilized)
    : embedding_(model, Layer::embedding),
      hiddenLayer_(model, Layer::hidden),
      classifierHead_(model, Layer::head),
      loraScale_(model.getLoraScale()),
      isStabilized_(isStabilized),
      logits_(1, model.shape.classCount),
      scratchBuffer_(ops::Arena::kVectorCount, std::max({model.shape.width, model.shape.classCount, model.setup.rank})),
      activeUnits_(2 * static_cast<std::size_t>(ops::countUnitListLength(model.shape.width))) {}

[[gnu::cold, gnu::noinline]] Kernel::~Kernel() = default;

[[gnu::cold]] std::unique_ptr<Kernel> createKernel(const Model& model, bool isStabilized) {
  if (isStabilized || model.shape.classCount != 5) return selectKernel<int, int>(model, isStabilized);
  if (model.shape.width != kLessonWidth) return selectKernel<int, FixedSize<5>>(model, isStabilized);
  return selectKernel<FixedSize<kLessonWidth>, FixedSize<5>>(model, isStabilized);
}

[[gnu::cold]] std::vector<double> computeSoftmax(std::span<const double> logits) {
  Matrix row(1, static_cast<int>(logits.size()));
  std::ranges::copy(logits, row[0].begin());
  ops::applySoftmax(row.getPairs(), row.getColumnCount());
  return {row[0].begin(), row[0].end()};
}

}  // namespace weightlab
