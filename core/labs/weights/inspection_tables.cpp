// The histogram, the outliers and one page of blocks of the inspected matrix.
#include <array>
#include <cmath>

#include "labs/shared/block_view.hpp"
#include "labs/weights/analysis.hpp"

namespace weightlab::weights {
namespace {

using namespace column;

double computeRms(const Analysis& analysis) {
  return std::sqrt(analysis.inspectedStats.squaredNorm / analysis.inspectedTensor->countWeights());
}

constexpr std::array kInspectedColumns{text("tensor", kKey), step("rms"), step("maxAbs"), count("outlierCount")};

void fillInspected(const Analysis& analysis, Table& table) {
  table.addRow({analysis.inspectedTensor->name, computeRms(analysis), analysis.inspectedStats.maxAbs,
                analysis.distribution.outlierCount});
}

void deriveInspectedFindings(const TableInputs& inputs, const Table& table, Findings& findings) {
  const Analysis& analysis = *inputs.analysis;
  if (table.rows.empty()) return;
  const std::string& requestedName = analysis.config.tensorName;
  const std::string& name = analysis.inspectedTensor->name;
  if (!requestedName.empty() && requestedName != name) {
    findings.push_back({.id = FindingId::tensorNotFound, .names = Strings{requestedName, name}});
  }
  if (analysis.inspectedStats.maxAbs == 0) return;
  findings.push_back({.id = FindingId::largestWeight,
                      .value = analysis.inspectedStats.maxAbs / computeRms(analysis),
                      .bound = kOutlierRmsMultiple,
                      .count = analysis.distribution.outlierCount,
                      .outOf = analysis.inspectedTensor->countWeights()});
}

constexpr std::array kHistogramColumns{real("binStart", kKey), real("binEnd"), count("weightCount")};

// An all-zero matrix has one bin, of zero width.
void fillHistogram(const Analysis& analysis, Table& table) {
  const double maxAbs = analysis.inspectedStats.maxAbs;
  if (maxAbs == 0) return table.addRow({0, 0, analysis.inspectedTensor->countWeights()});
  const auto getEdge = [&](int bin) { return maxAbs * (2.0 * bin / kHistogramBinCount - 1); };
  for (int bin = 0; bin < kHistogramBinCount; ++bin) {
    table.addRow({getEdge(bin), getEdge(bin + 1), analysis.distribution.binCounts[bin]});
  }
}

constexpr std::array kOutlierColumns{id("row", kKey), id("column", kKey), real("value"), real("rmsMultiple"),
                                     id("page")};

void fillOutliers(const Analysis& analysis, Table& table) {
  const double columnCount = analysis.inspectedTensor->shape.back();
  for (const auto [index, value] : analysis.distribution.outliers) {
    if (value == 0) continue;
    table.addRow({std::floor(index / columnCount), std::fmod(index, columnCount), value,
                  std::fabs(value) / computeRms(analysis), std::floor(index / kBlockPageSize) + 1});
  }
}

// The window of the displayed page as `scheme` quantizes it.
struct SchemeWindow {
  BlockPage page;
  std::vector<float> weights;
  int begin = static_cast<int>(page.page.begin - page.window.begin);
  int end = static_cast<int>(page.page.end - page.window.begin);

  SchemeWindow(const Analysis& analysis, const BlockScheme& scheme)
      : page(analysis.config, analysis.inspectedTensor->countWeights(), analysis.inspectedStats.maxIndex),
        weights(analysis.window) {
    // This weight gives the window the scale of the matrix, and is not displayed.
    if (scheme.granularity == Granularity::perTensor)
      weights.push_back(static_cast<float>(analysis.inspectedStats.maxAbs));
  }
};

void fillBlocks(const Analysis& analysis, Table& table) {
  for (const BlockScheme& scheme : listBlockSchemes(*analysis.config.blockFormat, 0)) {
    const SchemeWindow window(analysis, scheme);
    addBlockRows(scheme, window.weights, window.begin, window.end, window.page.window.begin, table);
  }
}

constexpr std::array kBlockErrorColumns{term("scheme", kNames<Granularity>, kKey),
                                        text("quantizer"),
                                        count("blockSize"),
                                        real("bitsPerWeight"),
                                        real("relativeError", kNullable),
                                        real("zeroed"),
                                        count("page", kChartOnly),
                                        count("pages", kChartOnly)};

void fillBlockErrors(const Analysis& analysis, Table& table) {
  const double weightCount = analysis.inspectedTensor->countWeights();
  for (const BlockScheme& scheme : listBlockSchemes(*analysis.config.blockFormat, 0)) {
    const SchemeWindow window(analysis, scheme);
    const std::vector<float> restored = scheme.roundTrip(window.weights);
    ErrorSums sums;
    double zeroCount = 0;
    for (int i = window.begin; i < window.end; ++i) {
      const double weight = window.weights[i];
      sums.squaredError += (restored[i] - weight) * (restored[i] - weight);
      sums.squaredNorm += weight * weight;
      zeroCount += restored[i] == 0 ? 1 : 0;
    }
    const QuantizationFormat& format = *scheme.format;
    table.addRow({scheme.granularity, format.name,
                  std::min(format.getBlockSize(weightCount, scheme.groupSize), weightCount),
                  8 * format.countBytes(weightCount, scheme.groupSize) / weightCount, sums.computeRelativeError(),
                  zeroCount / (window.end - window.begin), window.page.pageNumber, window.page.pageCount});
  }
}

void deriveBlockFindings(const TableInputs& /*inputs*/, const Table& table, Findings& findings) {
  if (table.rows.empty()) return;
  const Row& perTensor = table.rows.front();
  const Row& perBlock = table.rows.back();
  if (!std::isfinite(perTensor.getNumber("relativeError") + perBlock.getNumber("relativeError"))) return;
  findings.push_back({.id = FindingId::pageErrors,
                      .value = perBlock.getNumber("relativeError"),
                      .reference = perTensor.getNumber("relativeError"),
                      .names = Strings{perBlock.getString("quantizer")}});
}

template <void (*kFillTable)(const Analysis&, Table&)>
void fillIfInspected(const TableInputs& inputs, Table& table) {
  if (inputs.analysis->inspectedTensor != nullptr) kFillTable(*inputs.analysis, table);
}

}  // namespace

void addInspectionTables(Lab& lab) {
  constexpr TableSource kSource = TableSource::inspectedMatrix;
  lab.addTable("inspected", kSource, kInspectedColumns, fillIfInspected<fillInspected>,
               {.deriveFindings = deriveInspectedFindings});
  lab.addTable("weightHistogram", kSource, kHistogramColumns, fillIfInspected<fillHistogram>);
  lab.addTable("outliers", kSource, kOutlierColumns, fillIfInspected<fillOutliers>);
  lab.addTable("blocks", kSource, kBlockColumns, fillIfInspected<fillBlocks>);
  lab.addTable("blockErrors", kSource, kBlockErrorColumns, fillIfInspected<fillBlockErrors>,
               {.deriveFindings = deriveBlockFindings});
}

}  // namespace weightlab::weights
