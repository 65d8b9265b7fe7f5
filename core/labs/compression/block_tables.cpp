// One page of the base model's weights under per-tensor and block-wise quantization at the same bit width.
#include <algorithm>
#include <array>
#include <cmath>

#include "labs/compression/compression.hpp"
#include "labs/shared/block_view.hpp"
#include "quantization/quantizers.hpp"

namespace weightlab::compression {
namespace {

using namespace column;

constexpr int kOutlierOffset = 12;  // within the page

// The inspected matrix in row-major order, with the bounds of the displayed page.
struct WeightPage {
  std::vector<float> original;
  std::vector<float> withOutlier;
  int pageCount;
  int begin;
  int end;
  int outlierIndex;

  WeightPage(const Model& model, const Config& config)
      : original(flattenMatrix(*model.findMatrix(config.blockLayer))),
        withOutlier(original),
        pageCount((countItems(original) + kBlockPageSize - 1) / kBlockPageSize),
        begin(std::max(std::min(config.blockPage, pageCount) - 1, 0) * kBlockPageSize),
        end(std::min(begin + kBlockPageSize, countItems(original))),
        outlierIndex(std::min(begin + kOutlierOffset, end - 1)) {
    const auto factor = static_cast<float>(config.outlierFactor);
    if (factor > 0 && !original.empty()) withOutlier[outlierIndex] = factor * quantizers::getMaxAbsValue(original);
  }

  // The root mean square error over the whole matrix, excluding `outlierIndex`.
  double computeError(const std::vector<float>& dequantized) const {
    double sumOfSquares = 0;
    for (int i = 0; i < countItems(original); ++i) {
      const double error = i == outlierIndex ? 0 : dequantized[i] - original[i];
      sumOfSquares += error * error;
    }
    return std::sqrt(sumOfSquares / std::max(countItems(original) - 1, 1));
  }
};

void fillBlocks(const TableInputs& inputs, Table& table) {
  const auto& config = inputs.getConfig<Config>();
  const Trial& base = inputs.getRun<CompressionRun>().base;
  if (base.hasDiverged) return;
  const WeightPage page(base.model, config);
  for (const BlockScheme& scheme : listBlockSchemes(*config.blockFormat, config.groupSize)) {
    addBlockRows(scheme, page.withOutlier, page.begin, page.end, 0, table);
  }
}

constexpr std::array kErrorColumns{term("scheme", kNames<Granularity>, kKey),
                                   text("quantizer"),
                                   count("blockSize"),
                                   real("bitsPerWeight"),
                                   real("cleanError", kNullable),
                                   real("plantedError", kNullable),
                                   real("zeroed"),
                                   count("page", kChartOnly),
                                   count("pages", kChartOnly)};

void fillErrors(const TableInputs& inputs, Table& table) {
  const auto& config = inputs.getConfig<Config>();
  const Trial& base = inputs.getRun<CompressionRun>().base;
  if (base.hasDiverged) return;
  const WeightPage page(base.model, config);
  const int weightCount = countItems(page.original);
  if (weightCount == 0) return;
  for (const BlockScheme& scheme : listBlockSchemes(*config.blockFormat, config.groupSize)) {
    const std::vector<float> dequantized = scheme.roundTrip(page.withOutlier);
    const auto zeroCount = static_cast<double>(std::ranges::count(dequantized, 0.0F));
    table.addRow({scheme.granularity, scheme.format->name,
                  std::min<double>(scheme.format->getBlockSize(weightCount, scheme.groupSize), weightCount),
                  8 * scheme.format->countBytes(weightCount, scheme.groupSize) / weightCount,
                  page.computeError(scheme.roundTrip(page.original)), page.computeError(dequantized),
                  zeroCount / weightCount, page.begin / kBlockPageSize + 1, page.pageCount});
  }
}

void deriveErrorFindings(const TableInputs& inputs, const Table& table, Findings& findings) {
  if (inputs.getRun<CompressionRun>().base.hasDiverged) findings.push_back({.id = FindingId::baseDiverged});
  const bool hasOutlier = inputs.getConfig<Config>().outlierFactor > 0;
  for (const Row& row : table.rows) {
    const double originalError = row.getNumber("cleanError");
    const double outlierError = row.getNumber("plantedError");
    if (!std::isfinite(originalError + outlierError)) continue;
    const bool isPerTensor = row.hasTerm("scheme", Granularity::perTensor);
    findings.push_back({.id = isPerTensor ? FindingId::wholeMatrixError : FindingId::smallBlocksError,
                        .value = hasOutlier ? outlierError : originalError,
                        .reference = hasOutlier ? std::optional(originalError) : std::nullopt,
                        .share = row.getNumber("zeroed"),
                        .names = Strings{row.getString("quantizer")}});
  }
}

}  // namespace

void addBlockTables(Lab& lab) {
  lab.addTable("blocks", TableSource::firstRun, kBlockColumns, fillBlocks);
  lab.addTable("blockErrors", TableSource::firstRun, kErrorColumns, fillErrors,
               {.role = TableRole::comparable, .deriveFindings = deriveErrorFindings});
}

}  // namespace weightlab::compression
