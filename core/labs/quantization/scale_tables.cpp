// Real 4-bit formats on trained weights: a per-tensor scale against a scale per block, and NF4's levels.
// The lesson's own weights are all positive and mostly equal, so these tables use the adaptation lab's network.
#include <algorithm>
#include <cmath>
#include <ranges>

#include "labs/adaptation/adaptation.hpp"
#include "labs/quantization/findings.hpp"
#include "labs/shared/block_view.hpp"
#include "quantization/quantizers.hpp"

namespace weightlab::quantization {
namespace {

using namespace column;
using Weights = std::vector<float>;

constexpr int kBlockSize = 32;
constexpr int kShownBlockCount = 3;
constexpr int kOutlierIndex = 44;  // in the second block
constexpr std::array kComparedBlockSizes{2, 4, 8, 16, 32, 64, 128, 256};
constexpr int kBinCount = 40;
constexpr double kCentralLimit = 0.5;  // the central half of [-1, 1]

// The adaptation lab's default settings under this lab's seed.
TrainingConfig createTrainingConfig(const Config& config) {
  Settings settings({{"seed", config.seed}}, std::nullopt);
  adaptation::Config adaptationConfig;
  adaptationConfig.declareSettings(settings);
  return adaptationConfig.getRunConfig(config.firstRun);
}

// Keeps the embedding rows of the tokens that pretraining saw. The other rows still hold their random initial values.
Task trainWeights(const TableInputs& inputs, WorkBudget& budget) {
  Weights& weights = inputs.getRun<QuantizationRun>().trainedWeights;
  if (!weights.empty()) co_return;
  TrainingCache cache;
  const TrainingPipeline pipeline(createTrainingConfig(inputs.getConfig<Config>()), nullptr, cache);
  Trial base;
  co_await pipeline.runPretraining(base, {}, budget);
  TokenIds tokenIds;
  for (const int index : pipeline.corpus.train[kGeneral]) {
    tokenIds.append_range(pipeline.getExampleSet().examples[index].tokenIds);
  }
  sortUnique(tokenIds);
  const Matrix& embedding = *base.model.findMatrix(Layer::embedding);
  for (const int tokenId : tokenIds) {
    for (const double weight : embedding[tokenId]) weights.push_back(static_cast<float>(weight));
  }
}

double estimateTrainingWork(const LabConfig& config) {
  return CostModel(createTrainingConfig(static_cast<const Config&>(config))).estimatePretraining();
}

constexpr Prerequisite kTraining{trainWeights, estimateTrainingWork};

const Weights& getTrainedWeights(const TableInputs& inputs) { return inputs.getRun<QuantizationRun>().trainedWeights; }

Weights insertOutlier(const TableInputs& inputs) {
  Weights weights = getTrainedWeights(inputs);
  const auto factor = static_cast<float>(inputs.getConfig<Config>().outlierFactor);
  if (factor > 0) weights[kOutlierIndex] = factor * quantizers::getMaxAbsValue(weights);
  return weights;
}

// ‖restored − weights‖ / ‖weights‖ without `excludedIndex`. An outlier is restored almost exactly, and would dominate
// the norm.
double computeRelativeError(const Weights& weights, const Weights& restored, int excludedIndex = -1) {
  ErrorSums sums;
  for (int i = 0; i < countItems(weights); ++i) {
    if (i == excludedIndex) continue;
    const double weight = weights[i];
    sums.squaredError += (restored[i] - weight) * (restored[i] - weight);
    sums.squaredNorm += weight * weight;
  }
  return std::sqrt(sums.squaredError / sums.squaredNorm);
}

// The same quantizer in both schemes, so that they differ only in which weights share a scale.
std::array<BlockScheme, 2> listSchemes(int blockSize = kBlockSize) {
  return listBlockSchemes(getSymmetricFormat(kLessonBits), blockSize);
}

double computeZeroedShare(const Weights& restored) {
  return static_cast<double>(std::ranges::count(restored, 0.0F)) / countItems(restored);
}

void fillBlocks(const TableInputs& inputs, Table& table) {
  const Weights weights = insertOutlier(inputs);
  for (const BlockScheme& scheme : listSchemes()) {
    addBlockRows(scheme, weights, 0, kShownBlockCount * kBlockSize, 0, table);
  }
}

constexpr std::array kScaleColumns{term("scheme", kNames<Granularity>, kKey),
                                   count("blockSize"),
                                   real("maxAbs"),
                                   count("maxCode"),
                                   real("scale"),
                                   real("zeroed"),
                                   real("relativeError"),
                                   count("outlierIndex", kOptional, kChartOnly)};

// `maxAbs` and `scale` are those of the first block, which has no outlier unless it is the whole tensor.
void fillScales(const TableInputs& inputs, Table& table) {
  const Weights weights = insertOutlier(inputs);
  const bool hasOutlier = inputs.getConfig<Config>().outlierFactor > 0;
  for (const BlockScheme& scheme : listSchemes()) {
    const Weights restored = scheme.roundTrip(weights);
    const auto firstBlock = std::span(weights).first(scheme.format->getBlockSize(weights.size(), scheme.groupSize));
    const Numbers levels = scheme.format->listGrids(weights, scheme.groupSize, 0, 1).front().levels;
    const int maxCode = countItems(levels) / 2;
    table.addRow({scheme.granularity, firstBlock.size(), quantizers::getMaxAbsValue(firstBlock), maxCode,
                  levels[maxCode + 1], computeZeroedShare(restored),
                  computeRelativeError(weights, restored, kOutlierIndex),
                  hasOutlier ? Cell(kOutlierIndex) : Cell(Absent{})});
  }
}

void deriveScaleFindings(const TableInputs& inputs, const Table& table, Findings& findings) {
  const Row& perTensor = table.rows.front();
  const Row& perBlock = table.rows.back();
  const BlockScheme eightBits{Granularity::perTensor, &getSymmetricFormat(8), 0};
  findings.push_back({.id = FindingId::scalesCompared,
                      .reference = computeZeroedShare(eightBits.roundTrip(insertOutlier(inputs))),
                      .low = perBlock.getNumber("zeroed"),
                      .high = perTensor.getNumber("zeroed"),
                      .count = kBlockSize});
  const double factor = inputs.getConfig<Config>().outlierFactor;
  if (factor <= 1) return;
  const int blockCount = (countItems(getTrainedWeights(inputs)) + kBlockSize - 1) / kBlockSize;
  findings.push_back({.id = FindingId::outlierConfined, .value = factor, .count = blockCount - 1, .outOf = blockCount});
}

constexpr std::array kBlockSizeColumns{count("blockSize", kKey), count("codeBits"),       count("scaleBits"),
                                       real("bitsPerWeight"),    real("weightGigabytes"), real("relativeError")};

// In ascending order of block size. The last row is the whole tensor.
void fillBlockSizes(const TableInputs& inputs, Table& table) {
  const auto& config = inputs.getConfig<Config>();
  const Weights weights = insertOutlier(inputs);
  Indices blockSizes(std::from_range, kComparedBlockSizes);
  blockSizes.append_range(std::array{config.blockSize, countItems(weights)});
  sortUnique(blockSizes);
  for (const int blockSize : blockSizes) {
    const BlockScheme scheme = listSchemes(blockSize).back();
    const double scaleBits = 8.0 * scheme.format->metadataBytes;
    const double bitsPerWeight = scheme.format->bits + scaleBits / blockSize;
    table.addRow({blockSize, scheme.format->bits, scaleBits, bitsPerWeight,
                  config.countWeightBits(1) * bitsPerWeight / kBitsPerGigabyte,
                  computeRelativeError(weights, scheme.roundTrip(weights), kOutlierIndex)});
  }
}

void deriveBlockSizeFindings(const TableInputs& inputs, const Table& table, Findings& findings) {
  const int blockSize = inputs.getConfig<Config>().blockSize;
  const Row& selected =
      *std::ranges::find(table.rows, blockSize, [](const Row& row) { return row.getNumber("blockSize"); });
  findings.push_back({.id = FindingId::blockCost,
                      .value = selected.getNumber("relativeError"),
                      .reference = table.rows.back().getNumber("relativeError"),
                      .share = selected.getNumber("bitsPerWeight") / selected.getNumber("codeBits") - 1,
                      .count = blockSize});
}

// int4 gets NF4's block size, so that the two formats differ only in their levels.
int getLevelBlockSize() { return getFormat("nf4").fixedBlockSize; }

// Each weight divided by the largest magnitude in its block.
Numbers normalizeWeights(const Weights& weights) {
  Numbers normalized;
  for (int start = 0; start < countItems(weights); start += getLevelBlockSize()) {
    const auto block = std::span(weights).subspan(start, std::min(getLevelBlockSize(), countItems(weights) - start));
    const double maxAbs = quantizers::getMaxAbsValue(block);
    for (const float weight : block) normalized.push_back(weight / maxAbs);
  }
  return normalized;
}

constexpr std::array kHistogramColumns{real("binStart", kKey), real("binEnd"), count("weightCount")};

void fillHistogram(const TableInputs& inputs, Table& table) {
  std::array<int, kBinCount> counts{};
  for (const double value : normalizeWeights(getTrainedWeights(inputs))) {
    ++counts[std::min(static_cast<int>((value + 1) / 2 * kBinCount), kBinCount - 1)];
  }
  const auto getEdge = [](int bin) { return (2.0 * bin - kBinCount) / kBinCount; };
  for (int bin = 0; bin < kBinCount; ++bin) table.addRow({getEdge(bin), getEdge(bin + 1), counts[bin]});
}

constexpr std::array kLevelColumns{text("quantizer", kKey), count("blockSize"), real("relativeError"),
                                   real("levels", kList)};

// `levels` are those of a block whose largest magnitude is 1.
void fillLevels(const TableInputs& inputs, Table& table) {
  const Weights& weights = getTrainedWeights(inputs);
  for (const QuantizationFormat* format : listLevelFormats()) {
    const BlockScheme scheme{Granularity::perBlock, format, getLevelBlockSize()};
    Numbers levels = format->listGrids(std::array{1.0F}, scheme.groupSize, 0, 1).front().levels;
    // This removes the rounding error of int4's binary16 scale.
    const double maxLevel = levels.back();
    for (double& level : levels) level /= maxLevel;
    table.addRow({format->name, scheme.groupSize, computeRelativeError(weights, scheme.roundTrip(weights)), levels});
  }
}

double countCentralValues(const Numbers& values) {
  return static_cast<double>(std::ranges::count_if(values, [](double x) { return std::fabs(x) <= kCentralLimit; }));
}

void deriveLevelFindings(const TableInputs& inputs, const Table& table, Findings& findings) {
  const Numbers normalized = normalizeWeights(getTrainedWeights(inputs));
  const bool isFirstSelected =
      table.rows.front().getString("quantizer") == inputs.getConfig<Config>().levelFormat->name;
  const Row& selected = table.rows[isFirstSelected ? 0 : 1];
  const Row& other = table.rows[isFirstSelected ? 1 : 0];
  findings.push_back({.id = FindingId::centralLevels,
                      .value = selected.getNumber("relativeError"),
                      .reference = other.getNumber("relativeError"),
                      .share = countCentralValues(normalized) / countItems(normalized),
                      .bound = kCentralLimit,
                      .count = countCentralValues(selected.getNumbers("levels")),
                      .outOf = selected.getNumbers("levels").size(),
                      .names = Strings{selected.getString("quantizer"), other.getString("quantizer")}});
}

}  // namespace

std::vector<const QuantizationFormat*> listLevelFormats() { return {&getFormat("nf4"), &getFormat("int4")}; }

void addScaleTables(Lab& lab) {
  const auto addTable = [&](const char* id, std::span<const Column> columns, FillTable fillTable,
                            DeriveFindings deriveFindings = nullptr) {
    lab.addTable(id, TableSource::records, columns, fillTable,
                 {.deriveFindings = deriveFindings, .prerequisite = &kTraining});
  };
  addTable("blocks", kBlockColumns, fillBlocks);
  addTable("blockScales", kScaleColumns, fillScales, deriveScaleFindings);
  addTable("blockSizes", kBlockSizeColumns, fillBlockSizes, deriveBlockSizeFindings);
  addTable("scaledHistogram", kHistogramColumns, fillHistogram);
  addTable("formatLevels", kLevelColumns, fillLevels, deriveLevelFindings);
}

}  // namespace weightlab::quantization
