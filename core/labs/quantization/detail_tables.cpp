// The first run's weights and predictions, at the bit width `gridBits`.
#include <algorithm>
#include <cmath>
#include <ranges>

#include "labs/quantization/findings.hpp"
#include "labs/shared/text_tables.hpp"

namespace weightlab::quantization {
namespace {

using namespace column;

constexpr int kMaxListedLevels = 256;
constexpr int kFitResolution = 20;  // the fitted range is rounded outward to multiples of 1 / kFitResolution
constexpr int kMarginBinCount = 25;
constexpr double kMarginBinWidth = 0.02;
constexpr auto kListByTopic = Column::ListAxis::topic;

UniformGrid createInspectedGrid(const TableInputs& inputs) {
  const auto& config = inputs.getConfig<Config>();
  return config.createGrid(config.gridBits);
}

Numbers toNumbers(const TopicRow& row) { return {row.begin(), row.end()}; }

constexpr std::array kGridColumns{kBits,
                                  step("step"),
                                  count("values"),
                                  count("distinct"),
                                  count("rows"),
                                  count("erased"),
                                  accuracy("topic"),
                                  real("weightGigabytes"),
                                  count("concurrent"),
                                  real("fitLow"),
                                  real("fitHigh"),
                                  real("levels", kList, kChartOnly)};

void fillGrid(const TableInputs& inputs, Table& table) {
  const auto& config = inputs.getConfig<Config>();
  const auto& run = inputs.getRun<QuantizationRun>();
  const UniformGrid grid = createInspectedGrid(inputs);
  const auto [minWeight, maxWeight] = std::ranges::minmax(std::views::join(run.weights));
  Numbers levels;
  for (int i = 0; grid.stepCount < kMaxListedLevels && i <= grid.stepCount; ++i)
    levels.push_back(grid.low + i * grid.step);
  table.addRow({config.gridBits, grid.step, grid.stepCount + 1, run.countDistinctValues(grid), run.weights.size(),
                run.countErasedRows(grid), run.computeAccuracies(grid)[kTopic],
                config.countWeightBits(config.gridBits) / kBitsPerGigabyte,
                config.countConcurrentRequests(config.gridBits, config.stateBits),
                std::floor(minWeight * kFitResolution) / kFitResolution,
                std::ceil(maxWeight * kFitResolution) / kFitResolution, levels});
}

constexpr std::array kWeightColumns{text("token", kKey), real("exact", kListByTopic, kChartOnly),
                                    real("rounded", kListByTopic), flag("erased")};

void fillWeights(const TableInputs& inputs, Table& table) {
  const UniformGrid grid = createInspectedGrid(inputs);
  int tokenId = 0;
  for (const TopicRow& row : inputs.getRun<QuantizationRun>().weights) {
    const TopicRow rounded = roundRow(row, grid);
    table.addRow({getVocabulary()[tokenId++], toNumbers(row), toNumbers(rounded), isErased(rounded)});
  }
}

constexpr std::array kHistogramColumns{term("task", kNames<ClassificationTask>, kKey),
                                       step("step"),
                                       real("fragile"),
                                       real("binWidth", kChartOnly),
                                       real("low", kList),
                                       count("counts", kList),
                                       count("fragileCounts", kList)};

// A request is fragile if its margin is less than the grid's step.
void fillHistogram(const TableInputs& inputs, Table& table) {
  const auto& run = inputs.getRun<QuantizationRun>();
  const double gridStep = createInspectedGrid(inputs).step;
  Numbers binStarts(kMarginBinCount);
  for (int bin = 0; bin < kMarginBinCount; ++bin) binStarts[bin] = bin * kMarginBinWidth;
  for (const ClassificationTask task : kTasks) {
    Numbers counts(kMarginBinCount);
    Numbers fragileCounts(kMarginBinCount);
    double fragileTotal = 0;
    for (const QuantizationRun::Request& request : run.distinctRequests) {
      const double margin = computeMargin(request, task, inputs.getConfig<Config>());
      const int bin = std::min(static_cast<int>(margin / kMarginBinWidth), kMarginBinCount - 1);
      counts[bin] += request.copyCount;
      if (margin >= gridStep) continue;
      fragileCounts[bin] += request.copyCount;
      fragileTotal += request.copyCount;
    }
    table.addRow({task, gridStep, fragileTotal / run.requestCount, kMarginBinWidth, binStarts, counts, fragileCounts});
  }
}

// One row per distinct request, the misclassified ones first.
void fillRecords(const TableInputs& inputs, Table& table) {
  const UniformGrid grid = createInspectedGrid(inputs);
  for (const bool isCorrect : {false, true}) {
    for (const auto& [requestText, scores, topic, copyCount] : inputs.getRun<QuantizationRun>().distinctRequests) {
      const int prediction = predictTopic(roundRow(scores, grid));
      if ((prediction == topic) != isCorrect) continue;
      table.addRow({requestText, lesson::kTopics[topic], lesson::kTopics[prediction], copyCount, isCorrect});
    }
  }
}

void fillSentenceTokens(const TableInputs& inputs, Table& table) {
  addSentenceTokens(inputs.getConfig<Config>().sentence, getVocabulary(), table);
}

constexpr std::array kSentenceColumns{kBits, text("answer"), flag("tied"), real("scores", kListByTopic)};

// Empty if every token is out of vocabulary, because all topics would tie.
void fillSentence(const TableInputs& inputs, Table& table) {
  const auto& config = inputs.getConfig<Config>();
  const TokenIds tokenIds = getVocabulary().encodeText(config.sentence);
  if (tokenIds.empty()) return;
  for (const int bits : config.bitWidths) {
    const TopicRow scores = roundRow(inputs.getRun<QuantizationRun>().scoreText(tokenIds), config.createGrid(bits));
    const int prediction = predictTopic(scores);
    const bool isTied = std::ranges::count(scores, scores[prediction]) > 1;
    table.addRow({bits, lesson::kTopics[prediction], isTied, toNumbers(scores)});
  }
}

}  // namespace

void addDetailTables(Lab& lab) {
  using enum TableRole;
  using enum TableSource;
  lab.addTable("grid", records, kGridColumns, fillGrid, {.role = comparable, .deriveFindings = deriveGridFindings});
  lab.addTable("weights", records, kWeightColumns, fillWeights);
  lab.addTable("histogram", records, kHistogramColumns, fillHistogram,
               {.role = comparable, .deriveFindings = deriveHistogramFindings});
  lab.addTable("records", records, kRecordColumns, fillRecords);
  lab.addTable("pieces", records, kSentenceTokenColumns, fillSentenceTokens);
  lab.addTable("sentence", records, kSentenceColumns, fillSentence);
}

}  // namespace weightlab::quantization
