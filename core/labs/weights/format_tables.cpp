// The size and error of each format, over the matrices that have been measured so far.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "labs/weights/analysis.hpp"
#include "labs/weights/tensor_name.hpp"

namespace weightlab::weights {
namespace {

using namespace column;

// Sums over some matrices in one format.
struct FormatTotal {
  int matrixCount = 0;
  double weightCount = 0;
  double byteCount = 0;
  double squaredError = 0;
  double squaredNorm = 0;
  std::string worstTensorName;
  double worstError = -1;

  // Does nothing unless `tensor` has been measured in that format.
  void addMatrix(const TensorRecord& tensor, const Config& config, int formatIndex) {
    const QuantizationFormat& format = *config.formats[formatIndex];
    if (!tensor.stats || !tensor.squaredErrors || !tensor.fitsFormat(format)) return;
    const ErrorSums sums{(*tensor.squaredErrors)[formatIndex], tensor.stats->squaredNorm};
    ++matrixCount;
    weightCount += tensor.countWeights();
    byteCount += format.countBytes(tensor.countWeights(), 0);
    squaredError += sums.squaredError;
    squaredNorm += sums.squaredNorm;
    if (sums.computeRelativeError() <= worstError) return;
    worstTensorName = tensor.name;
    worstError = sums.computeRelativeError();
  }
  double computeRelativeError() const { return ErrorSums{squaredError, squaredNorm}.computeRelativeError(); }
};

using TensorList = std::vector<const TensorRecord*>;

TensorList listMatrices(const Analysis& analysis) {
  TensorList matrices;
  for (const TensorRecord& tensor : analysis.model.tensors) {
    if (!tensor.findSkipReason()) matrices.push_back(&tensor);
  }
  return matrices;
}

bool fitsAnyMatrix(const QuantizationFormat& format, const TensorList& matrices) {
  return std::ranges::any_of(matrices, [&](const TensorRecord* matrix) { return matrix->fitsFormat(format); });
}

// The matrices that fit every format that fits any. Each block size divides the larger ones, so there is at least one.
TensorList listCommonMatrices(const Analysis& analysis) {
  const TensorList allMatrices = listMatrices(analysis);
  TensorList matrices = allMatrices;
  for (const QuantizationFormat* format : analysis.config.formats) {
    if (!fitsAnyMatrix(*format, allMatrices)) continue;
    std::erase_if(matrices, [&](const TensorRecord* matrix) { return !matrix->fitsFormat(*format); });
  }
  return matrices;
}

// Calls `visitTotal` for each format in which any of `matrices` has been measured.
void forEachTotal(const Config& config, const TensorList& matrices, const auto& visitTotal) {
  for (int formatIndex = 0; formatIndex < countItems(config.formats); ++formatIndex) {
    FormatTotal total;
    for (const TensorRecord* matrix : matrices) total.addMatrix(*matrix, config, formatIndex);
    if (total.matrixCount > 0) visitTotal(config.formats[formatIndex]->name, total);
  }
}

constexpr Column kFormatName = text("quantizer", kKey);
constexpr Column kRelativeError = real("relativeError", kNullable);

constexpr std::array kErrorColumns{text("tensor", kKey), kFormatName, byteSize("bytes"), kRelativeError};

void fillErrors(const TableInputs& inputs, Table& table) {
  for (const TensorRecord* matrix : listMatrices(*inputs.analysis)) {
    forEachTotal(inputs.analysis->config, {matrix}, [&](const char* name, const FormatTotal& total) {
      table.addRow({matrix->name, name, total.byteCount, total.computeRelativeError()});
    });
  }
}

// The largest error is reported for q4_0, or else for the first format.
void deriveErrorFindings(const TableInputs& inputs, const Table& /*table*/, Findings& findings) {
  std::optional<Finding> largest;
  forEachTotal(inputs.analysis->config, listMatrices(*inputs.analysis),
               [&](const char* name, const FormatTotal& total) {
                 const Strings names{total.worstTensorName, name};
                 const bool hasError = total.worstError > 0 && std::isfinite(total.worstError);
                 if (total.matrixCount > 1 && hasError && (!largest || names[1] == "q4_0")) {
                   largest = {.id = FindingId::largestError,
                              .value = total.worstError,
                              .reference = total.computeRelativeError(),
                              .names = names};
                 }
               });
  if (largest) findings.push_back(*largest);
}

constexpr std::array kTotalColumns{kFormatName, byteSize("bytes"), real("bitsPerWeight"), kRelativeError,
                                   count("matrices")};

template <TensorList (*kListMatrices)(const Analysis&)>
void fillTotals(const TableInputs& inputs, Table& table) {
  forEachTotal(inputs.analysis->config, kListMatrices(*inputs.analysis),
               [&](const char* name, const FormatTotal& total) {
                 table.addRow({name, total.byteCount, 8 * total.byteCount / total.weightCount,
                               total.computeRelativeError(), total.matrixCount});
               });
}

void deriveCoverageFindings(const TableInputs& inputs, const Table& /*table*/, Findings& findings) {
  const TensorList matrices = listMatrices(*inputs.analysis);
  const auto coveredCount = std::ranges::count_if(matrices, [&](const TensorRecord* matrix) {
    return std::ranges::any_of(inputs.analysis->config.formats,
                               [&](const QuantizationFormat* format) { return matrix->fitsFormat(*format); });
  });
  const int commonCount = countItems(listCommonMatrices(*inputs.analysis));
  if (coveredCount == 0) {
    findings.push_back({.id = FindingId::noMatrices});
  } else if (commonCount < coveredCount) {
    findings.push_back({.id = FindingId::unequalCoverage, .count = commonCount, .outOf = coveredCount});
  }
  Strings overflowNames;  // a tensor, then the formats
  forEachTotal(inputs.analysis->config, matrices, [&](const char* name, const FormatTotal& total) {
    if (std::isfinite(total.worstError)) return;
    if (overflowNames.empty()) overflowNames.push_back(total.worstTensorName);
    overflowNames.emplace_back(name);
  });
  if (!overflowNames.empty()) findings.push_back({.id = FindingId::formatOverflow, .names = overflowNames});
}

Finding compareFormats(FindingId id, const Row& subject, const Row& rival) {
  return {.id = id,
          .value = subject.getNumber("relativeError"),
          .reference = rival.getNumber("relativeError"),
          .names = Strings{subject.getString("quantizer"), rival.getString("quantizer")}};
}

// Compares a per-tensor format with the smallest block format of its bit width, and two formats of equal size.
void deriveComparisonFindings(const TableInputs& /*inputs*/, const Table& table, Findings& findings) {
  std::optional<Finding> granularity;
  std::optional<Finding> equalSize;
  double smallestBlockBytes = INFINITY;
  for (const Row& row : table.rows) {
    for (const Row& rival : table.rows) {
      const QuantizationFormat& format = getFormat(row.getString("quantizer"));
      const QuantizationFormat& rivalFormat = getFormat(rival.getString("quantizer"));
      const double errorDifference = row.getNumber("relativeError") - rival.getNumber("relativeError");
      const double byteCount = row.getNumber("bytes");
      if (!std::isfinite(errorDifference) || format.isPerTensor()) continue;
      if (rivalFormat.isPerTensor() && rivalFormat.bits == format.bits && byteCount < smallestBlockBytes) {
        smallestBlockBytes = byteCount;
        granularity = compareFormats(errorDifference < 0 ? FindingId::blocksBeatTensor : FindingId::tensorMatchesBlocks,
                                     row, rival);
      }
      if (!equalSize && byteCount == rival.getNumber("bytes") && errorDifference < 0) {
        equalSize = compareFormats(FindingId::bestAtSize, row, rival);
        equalSize->bound = row.getNumber("bitsPerWeight");
      }
    }
  }
  if (granularity) findings.push_back(*granularity);
  if (equalSize) findings.push_back(*equalSize);
}

constexpr std::array kLayerColumns{text("stack", kKey),  id("layer", kKey, kNullable),
                                   text("matrix", kKey), kFormatName,
                                   kRelativeError,       text("tensor")};

void fillLayerErrors(const TableInputs& inputs, Table& table) {
  std::map<TensorName, TensorList> groups;
  for (const TensorRecord* matrix : listMatrices(*inputs.analysis)) groups[TensorName(matrix->name)].push_back(matrix);
  for (const auto& group : groups) {
    const TensorName& name = group.first;
    forEachTotal(inputs.analysis->config, group.second, [&](const char* formatName, const FormatTotal& total) {
      table.addRow({name.stack, name.layer ? *name.layer : kMissing, name.matrix, formatName,
                    total.computeRelativeError(), total.worstTensorName});
    });
  }
}

}  // namespace

void addFormatTables(Lab& lab) {
  constexpr TableSource kSource = TableSource::formatErrors;
  constexpr TableListing kStandard = TableListing::standard;
  lab.addTable("errors", kSource, kErrorColumns, fillErrors,
               {.listing = kStandard, .deriveFindings = deriveErrorFindings});
  lab.addTable("totals", kSource, kTotalColumns, fillTotals<listMatrices>,
               {.listing = kStandard, .deriveFindings = deriveCoverageFindings});
  lab.addTable("commonTotals", kSource, kTotalColumns, fillTotals<listCommonMatrices>,
               {.deriveFindings = deriveComparisonFindings});
  lab.addTable("layerErrors", kSource, kLayerColumns, fillLayerErrors);
}

}  // namespace weightlab::weights
