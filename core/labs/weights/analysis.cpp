#include "labs/weights/analysis.hpp"

#include <algorithm>
#include <cmath>

#include "labs/shared/block_view.hpp"
#include "labs/weights/tensor_name.hpp"

namespace weightlab::weights {
namespace {

constexpr int kLargestBlockSize = 256;

// Integers such as i32 and u8, booleans and complex numbers. ggml's iq2_xs is quantized.
bool isNonFloatType(std::string_view dtype) {
  const bool hasBitWidth = dtype.size() > 1 && dtype[1] >= '0' && dtype[1] <= '9';
  return dtype == "bool" || (hasBitWidth && std::string_view("iuc").contains(dtype[0]));
}

// The matrix that `tensor` names; otherwise the first one inside a layer; otherwise the first one.
std::optional<int> chooseInspectedTensor(const Config& config, std::span<const TensorRecord> tensors) {
  std::optional<int> first;
  std::optional<int> firstInLayer;
  for (int i = 0; i < countItems(tensors); ++i) {
    if (tensors[i].findSkipReason()) continue;
    if (tensors[i].name == config.tensorName) return i;
    if (!first) first = i;
    if (!firstInLayer && TensorName(tensors[i].name).layer) firstInLayer = i;
  }
  return firstInLayer ? firstInLayer : first;
}

}  // namespace

double TensorRecord::countWeights() const {
  // Without this, the product of the other dimensions could overflow to infinity.
  if (std::ranges::contains(shape, 0.0)) return 0;
  double count = 1;
  for (const double length : shape) count *= length;
  return count;
}

std::optional<SkipReason> TensorRecord::findSkipReason() const {
  using enum SkipReason;
  if (findIndex(kNames<FloatType>, dtype) < 0) return isNonFloatType(dtype) ? notFloat : alreadyQuantized;
  if (isInQuantizedLayer) return alreadyQuantized;
  if (countWeights() == 0) return emptyTensor;
  if (shape.size() == 2) return std::nullopt;
  return shape.size() < 2 ? notMatrix : manyDimensions;
}

bool TensorRecord::fitsFormat(const QuantizationFormat& format) const {
  return !findSkipReason() && std::fmod(shape.back(), format.getRowMultiple()) == 0;
}

MeasurementPlan planMeasurements(const Config& config, std::span<const TensorRecord> tensors) {
  MeasurementPlan plan{.inspectedIndex = chooseInspectedTensor(config, tensors)};
  for (const QuantizationFormat* format : config.formats) {
    const bool searchesScales = format->fixedBlockSize == kLargestBlockSize;
    plan.formats.push_back({format->name, format->isPerTensor(), searchesScales ? 20.0 : 3.0});
  }
  for (int i = 0; i < countItems(tensors); ++i) {
    if (tensors[i].findSkipReason()) continue;
    Indices formatIndices = createIndices(countItems(config.formats));
    std::erase_if(formatIndices, [&](int index) { return !tensors[i].fitsFormat(*config.formats[index]); });
    plan.matrices.push_back({i, std::move(formatIndices)});
  }
  return plan;
}

BlockPage::BlockPage(const Config& config, double weightCount, double maxIndex)
    : pageCount(std::ceil(weightCount / kBlockPageSize)),
      pageNumber(config.blockPage > 0 ? std::min(config.blockPage, pageCount)
                                      : std::floor(maxIndex / kBlockPageSize) + 1),
      page{(pageNumber - 1) * kBlockPageSize, std::min(pageNumber * kBlockPageSize, weightCount)},
      window{std::floor(page.begin / kLargestBlockSize) * kLargestBlockSize,
             std::min(std::ceil(page.end / kLargestBlockSize) * kLargestBlockSize, weightCount)} {}

Analysis::Analysis(const Config& labConfig, const ModelRecord& modelRecord) : config(labConfig), model(modelRecord) {
  const std::optional<int> index = chooseInspectedTensor(config, model.tensors);
  if (!index || !model.inspection) return;
  inspectedTensor = &model.tensors[*index];
  inspectedStats = inspectedTensor->stats.value_or(WeightStats());
  for (const Distribution& slice : model.inspection->distributions) distribution.mergeDistribution(slice);
  window = model.inspection->window.decodeAllWeights();
}

}  // namespace weightlab::weights
