// The tables that need only the files' headers.
#include <algorithm>
#include <array>

#include "labs/weights/analysis.hpp"

namespace weightlab::weights {
namespace {

using namespace column;

constexpr std::array kTensorColumns{text("tensor", kKey), count("shape", kList), text("dtype"), count("parameters"),
                                    byteSize("bytes")};

void fillTensors(const TableInputs& inputs, Table& table) {
  for (const TensorRecord& tensor : inputs.analysis->model.tensors) {
    table.addRow({tensor.name, tensor.shape, tensor.dtype, tensor.countWeights(), tensor.byteCount});
  }
}

struct TensorTotal {
  double tensorCount = 0;
  double weightCount = 0;
  double byteCount = 0;
};

TensorTotal sumTensors(const TableInputs& inputs, const auto& isIncluded) {
  TensorTotal total;
  for (const TensorRecord& tensor : inputs.analysis->model.tensors) {
    if (!isIncluded(tensor)) continue;
    total = {total.tensorCount + 1, total.weightCount + tensor.countWeights(), total.byteCount + tensor.byteCount};
  }
  return total;
}

TensorTotal sumAllTensors(const TableInputs& inputs) {
  return sumTensors(inputs, [](const TensorRecord& /*tensor*/) { return true; });
}

constexpr std::array kDtypeColumns{text("dtype", kKey), count("tensors"), count("parameters"), byteSize("bytes")};

void fillDtypes(const TableInputs& inputs, Table& table) {
  Strings dtypes;
  for (const TensorRecord& first : inputs.analysis->model.tensors) {
    if (std::ranges::contains(dtypes, first.dtype)) continue;
    dtypes.push_back(first.dtype);
    const TensorTotal total =
        sumTensors(inputs, [&](const TensorRecord& tensor) { return tensor.dtype == first.dtype; });
    table.addRow({first.dtype, total.tensorCount, total.weightCount, total.byteCount});
  }
}

void deriveSizeFindings(const TableInputs& inputs, const Table& /*table*/, Findings& findings) {
  const TensorTotal total = sumAllTensors(inputs);
  findings.push_back({.id = inputs.analysis->model.isLessonNetwork ? FindingId::lessonNetwork : FindingId::modelSize,
                      .value = total.weightCount,
                      .reference = total.byteCount,
                      .count = total.tensorCount});
}

Strings listUnfitFormats(const Config& config, const TensorRecord& matrix) {
  Strings names;
  for (const QuantizationFormat* format : config.formats) {
    if (!matrix.fitsFormat(*format)) names.emplace_back(format->name);
  }
  return names;
}

std::optional<SkipReason> findReason(const Config& config, const TensorRecord& tensor) {
  if (const auto reason = tensor.findSkipReason()) return reason;
  return listUnfitFormats(config, tensor).empty() ? std::nullopt : std::optional(SkipReason::partialBlocks);
}

constexpr std::array kSkippedColumns{text("tensor", kKey), term("reason", kNames<SkipReason>),
                                     text("quantizers", kList)};

void fillSkipped(const TableInputs& inputs, Table& table) {
  const Config& config = inputs.analysis->config;
  for (const TensorRecord& tensor : inputs.analysis->model.tensors) {
    const std::optional<SkipReason> reason = findReason(config, tensor);
    if (!reason) continue;
    table.addRow(
        {tensor.name, *reason, reason == SkipReason::partialBlocks ? listUnfitFormats(config, tensor) : Strings()});
  }
}

void deriveSkipFindings(const TableInputs& inputs, const Table& /*table*/, Findings& findings) {
  const auto addFinding = [&](FindingId id, SkipReason reason) {
    const TensorTotal skipped = sumTensors(
        inputs, [&](const TensorRecord& tensor) { return findReason(inputs.analysis->config, tensor) == reason; });
    if (skipped.weightCount == 0) return;
    findings.push_back(
        {.id = id, .share = skipped.weightCount / sumAllTensors(inputs).weightCount, .count = skipped.tensorCount});
  };
  addFinding(FindingId::skippedQuantized, SkipReason::alreadyQuantized);
  addFinding(FindingId::skippedManyDimensions, SkipReason::manyDimensions);
  addFinding(FindingId::skippedPartialBlocks, SkipReason::partialBlocks);
}

}  // namespace

void addListingTables(Lab& lab) {
  lab.addTable("tensors", TableSource::headers, kTensorColumns, fillTensors, {.listing = TableListing::standard});
  lab.addTable("dtypes", TableSource::headers, kDtypeColumns, fillDtypes, {.deriveFindings = deriveSizeFindings});
  lab.addTable("skipped", TableSource::headers, kSkippedColumns, fillSkipped, {.deriveFindings = deriveSkipFindings});
}

}  // namespace weightlab::weights
